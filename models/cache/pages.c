#include "models/cache/pages.h"

#include "models/cache/lru.h"
#include "models/cache/storage.h"
#include "models/limits.h"

#include <math.h>

/* What indexing writes is one endless list, which no query reads. A run's writes go up from its
 * middle, and those that warm the cache go down. */
#define WRITTEN_PARTITION UINT32_MAX
#define MIDDLE_PAGE ((uint64_t)1 << 62)
static const ModelUse by_indexing = {INT64_MIN, SIZE_MAX};

typedef struct {
    const ModelStorage *storage;
    ModelLru *lru; /* NULL while it has all its lists in memory */
    double written_bytes, written_earlier_bytes;
} Cache;

struct ModelPageCaches {
    ModelFacts *facts;
    GArray *storage;
    Cache *each;  /* by machine */
    size_t spans; /* in all of them */
};

static bool holds_all(const Cache *cache)
{
    return cache->storage->list_bytes <= cache->storage->cache_bytes;
}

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

/* Adds to a total, and returns the pages that this completes, counted from the total's start. */
static ModelSpan add_written(double *total_bytes, double bytes)
{
    uint64_t before = (uint64_t)(*total_bytes / ENGINE_PAGE_BYTES);
    *total_bytes += bytes;
    return (ModelSpan){WRITTEN_PARTITION, .first_page = before,
                       .pages = (uint64_t)(*total_bytes / ENGINE_PAGE_BYTES) - before};
}

static void write_earlier(Cache *cache, double bytes)
{
    ModelSpan span = add_written(&cache->written_earlier_bytes, bytes);
    span.first_page = MIDDLE_PAGE - span.first_page - span.pages;
    if (span.pages > 0)
        model_lru_touch_earlier(cache->lru, span, by_indexing);
}

/* By one searcher, for each request that it gets. The rate of a closed load is not known. */
static double written_per_request(const ModelScenario *scenario)
{
    const ModelIndexing *indexing = &scenario->load.indexing;
    double requests = scenario->load.rate / (double)scenario->cluster.n;
    double documents = indexing->rate / (double)scenario->cluster.p;
    return requests > 0 ? documents * indexing->written / requests : 0;
}

/* Keeps in `filling` the caches that still have room. */
static void warm_with(ModelPageCaches *caches, GPtrArray *filling, ModelUse use)
{
    const ModelFactsOptions *options = model_facts_options(caches->facts);
    const ModelTable *table = model_work_acquire(options->work, use.position);
    for (unsigned i = filling->len; i-- > 0;) {
        Cache *cache = filling->pdata[i];
        const GArray *partitions = cache->storage->partitions;
        caches->spans -= model_lru_spans(cache->lru);
        write_earlier(cache, partitions->len * written_per_request(options->scenario));
        for (unsigned j = partitions->len; j-- > 0;)
            read_earlier(cache->lru, table, g_array_index(partitions, uint32_t, j), use);
        caches->spans += model_lru_spans(cache->lru);
        if (model_lru_is_full(cache->lru))
            g_ptr_array_remove_index_fast(filling, i);
    }
    model_work_release(options->work, table);
}

ModelPageCaches *model_page_caches_new(ModelFacts *facts)
{
    const ModelFactsOptions *options = model_facts_options(facts);
    GArray *storage =
        model_storage_new(options->scenario, model_work_partition_size(options->work));
    ModelPageCaches *caches = g_new(ModelPageCaches, 1);
    *caches = (ModelPageCaches){facts, storage, .each = g_new0(Cache, storage->len)};

    g_autoptr(GPtrArray) filling = g_ptr_array_new();
    for (uint32_t machine = 0; machine < storage->len; machine++) {
        Cache *cache = &caches->each[machine];
        cache->storage = &g_array_index(storage, ModelStorage, machine);
        if (holds_all(cache))
            continue;
        cache->lru =
            model_lru_new((uint64_t)(fmax(cache->storage->cache_bytes, 0) / ENGINE_PAGE_BYTES));
        g_ptr_array_add(filling, cache);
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
        g_clear_pointer(&caches->each[machine].lru, model_lru_free);
    g_array_unref(caches->storage);
    g_free(caches->each);
    g_free(caches);
}

static ModelTouch touch(ModelPageCaches *caches, ModelLru *lru, ModelSpan span, ModelUse use)
{
    caches->spans -= model_lru_spans(lru);
    ModelTouch found = model_lru_touch(lru, span, use);
    caches->spans += model_lru_spans(lru);
    return found;
}

bool model_page_caches_read(ModelPageCaches *caches, uint32_t machine, int64_t id,
                            EngineReply request, ModelPaging *paging)
{
    size_t count = 0;
    const EngineExtent *extents = model_table_extents(model_facts_table(caches->facts, id),
                                                      request.partition, request.round, &count);
    ModelLru *lru = caches->each[machine].lru;
    *paging = (ModelPaging){0};
    for (size_t i = 0; i < count; i++) {
        paging->touched += extents[i].pages;
        if (!lru)
            continue;
        ModelTouch found = touch(caches, lru, span_of(&extents[i], request.partition),
                                 model_facts_use(caches->facts, id));
        double scattered =
            extents[i].run_pages > 0 ? (double)found.missed / extents[i].run_pages : 0;
        paging->reads += fmax((double)found.gaps, scattered);
        paging->missed += found.missed;
        paging->replayed += found.replayed;
    }
    return caches->spans <= MODEL_MAX_SPANS;
}

/* The index does not grow, so where it fits, what is written takes the room of what it replaces. */
void model_page_caches_write(ModelPageCaches *caches, uint32_t machine, double bytes)
{
    Cache *cache = &caches->each[machine];
    ModelSpan span = add_written(&cache->written_bytes, bytes);
    span.first_page += MIDDLE_PAGE;
    if (span.pages > 0 && !holds_all(cache))
        touch(caches, cache->lru, span, by_indexing);
}

/* Lists that all fit never push each other out, though here each starts on a page of its own. */
void model_page_caches_empty(ModelPageCaches *caches, uint32_t machine)
{
    Cache *cache = &caches->each[machine];
    if (!cache->lru)
        cache->lru = model_lru_new(UINT64_MAX);
    caches->spans -= model_lru_spans(cache->lru);
    model_lru_empty(cache->lru);
}
