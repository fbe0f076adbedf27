#include "models/scale/pages.h"

#include <stdlib.h>

static int by_length(const void *first, const void *second)
{
    const EngineExtent *a = first, *b = second;
    if (a->pages != b->pages)
        return a->pages < b->pages ? -1 : 1;
    return (a->list > b->list) - (a->list < b->list);
}

/* A window at a random place of the list, which wraps round, shares as many pages with another
 * query's, on average, as pages picked at random would. */
static void add_window(GArray *extents, EngineExtent whole, uint64_t pages, SimRandom random)
{
    if (pages == whole.pages) {
        g_array_append_val(extents, whole);
        return;
    }
    double run_pages = (double)whole.pages / (double)(whole.pages - pages + 1);
    uint64_t first = (uint64_t)(sim_random_uniform(&random) * (double)whole.pages) % whole.pages;
    uint64_t to_end = MIN(pages, whole.pages - first);
    EngineExtent parts[] = {{whole.list, first, to_end, run_pages},
                            {whole.list, 0, pages - to_end, run_pages}};
    g_array_append_vals(extents, parts, pages > to_end ? 2 : 1);
}

/* The short lists lead a search that skips, so they are read whole, and the long ones share what
 * is left equally. */
void model_prediction_list_pages(const ModelPrediction *prediction, uint32_t partition,
                                 uint64_t pages)
{
    size_t count = prediction->count;
    g_autofree EngineExtent *lists = g_new(EngineExtent, count);
    for (size_t i = 0; i < count; i++)
        lists[i] =
            (EngineExtent){.list = prediction->terms[i].list,
                           .pages = (uint64_t)ceil(prediction->lists[i].bytes / ENGINE_PAGE_BYTES)};
    qsort(lists, count, sizeof *lists, by_length);
    for (size_t i = 0; i < count; i++) {
        uint64_t share = MIN(lists[i].pages, (pages + count - i - 1) / (count - i));
        int64_t keys[] = {partition, (int64_t)lists[i].list};
        if (share > 0)
            add_window(prediction->extents, lists[i], share,
                       sim_random_keyed(&prediction->rounding, keys, G_N_ELEMENTS(keys)));
        pages -= share;
    }
}
