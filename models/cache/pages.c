#include "models/cache/pages.h"

#include "models/cache/lru.h"
#include "models/cache/storage.h"
#include "models/limits.h"

#include <math.h>

struct ModelPageCaches {
    ModelFacts *facts;
    GArray *storage;
    ModelLru **lrus; /* by machine; NULL while it has all its lists in memory */
    size_t spans;    /* in all of them */
};

static ModelSpan span_of(const EngineExtent *extent, uint32_t partition)
{
    return (ModelSpan){partition, extent->list, extent->first_page, extent->pages};
}

static void read_earlier(ModelLru *lru, const ModelTable *table, uint32_t partition, ModelUse use)
{
    for (uint32_t round = model_table_busy_rounds(table, partition); round-- > 0;) {
        size_t count = 0;
        const EngineExtent *extents = model_table_extents(table, partition, round, &count);
        while (count-- > 0)
            model_lru_touch_earlier(lru, span_of(&extents[count], partition), use);
    }
}

/* Keeps in `filling` the machines that still have room. */
static void warm_with(ModelPageCaches *caches, GArray *filling, ModelUse use)
{
    const ModelFactsOptions *options = model_facts_options(caches->facts);
    const ModelTable *table = model_work_acquire(options->work, use.position);
    for (unsigned i = filling->len; i-- > 0;) {
        uint32_t machine = g_array_index(filling, uint32_t, i);
        ModelLru *lru = caches->lrus[machine];
        const GArray *partitions = g_array_index(caches->storage, ModelStorage, machine).partitions;
        caches->spans -= model_lru_spans(lru);
        for (unsigned j = partitions->len; j-- > 0;)
            read_earlier(lru, table, g_array_index(partitions, uint32_t, j), use);
        caches->spans += model_lru_spans(lru);
        if (model_lru_is_full(lru))
            g_array_remove_index_fast(filling, i);
    }
    model_work_release(options->work, table);
}

ModelPageCaches *model_page_caches_new(ModelFacts *facts)
{
    const ModelFactsOptions *options = model_facts_options(facts);
    GArray *storage =
        model_storage_new(options->scenario, model_work_partition_size(options->work));
    ModelPageCaches *caches = g_new(ModelPageCaches, 1);
    *caches = (ModelPageCaches){facts, storage, .lrus = g_new0(ModelLru *, storage->len)};

    g_autoptr(GArray) filling = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t machine = 0; machine < storage->len; machine++) {
        const ModelStorage *each = &g_array_index(storage, ModelStorage, machine);
        if (each->list_bytes <= each->cache_bytes)
            continue;
        caches->lrus[machine] =
            model_lru_new((uint64_t)(fmax(each->cache_bytes, 0) / ENGINE_PAGE_BYTES));
        g_array_append_val(filling, machine);
    }
    for (int64_t turn = -1; filling->len > 0 && turn >= -(int64_t)options->log_length; turn--) {
        warm_with(caches, filling, model_facts_use_at(facts, turn));
        if (caches->spans > MODEL_MAX_SPANS) {
            model_page_caches_free(caches);
            return NULL;
        }
    }
    return caches;
}

void model_page_caches_free(ModelPageCaches *caches)
{
    for (unsigned machine = 0; machine < caches->storage->len; machine++)
        g_clear_pointer(&caches->lrus[machine], model_lru_free);
    g_array_unref(caches->storage);
    g_free(caches->lrus);
    g_free(caches);
}

bool model_page_caches_read(ModelPageCaches *caches, uint32_t machine, int64_t id,
                            EngineReply request, ModelPaging *paging)
{
    size_t count = 0;
    const EngineExtent *extents = model_table_extents(model_facts_table(caches->facts, id),
                                                      request.partition, request.round, &count);
    ModelLru *lru = caches->lrus[machine];
    *paging = (ModelPaging){0};
    for (size_t i = 0; i < count; i++) {
        paging->touched += extents[i].pages;
        if (!lru)
            continue;
        caches->spans -= model_lru_spans(lru);
        ModelTouch touch = model_lru_touch(lru, span_of(&extents[i], request.partition),
                                           model_facts_use(caches->facts, id));
        caches->spans += model_lru_spans(lru);
        double scattered =
            extents[i].run_pages > 0 ? (double)touch.missed / extents[i].run_pages : 0;
        paging->reads += fmax((double)touch.gaps, scattered);
        paging->missed += touch.missed;
        paging->replayed += touch.replayed;
    }
    return caches->spans <= MODEL_MAX_SPANS;
}

/* Lists that all fit never push each other out, though here each starts on a page of its own. */
void model_page_caches_empty(ModelPageCaches *caches, uint32_t machine)
{
    if (!caches->lrus[machine])
        caches->lrus[machine] = model_lru_new(UINT64_MAX);
    caches->spans -= model_lru_spans(caches->lrus[machine]);
    model_lru_empty(caches->lrus[machine]);
}
