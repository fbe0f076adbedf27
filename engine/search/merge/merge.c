#include "engine/search/merge/merge.h"

#include "engine/search/merge/algorithm.h"

static void (*const algorithms[ENGINE_ALGORITHMS])(EngineScan *scan) = {
    [ENGINE_ALGORITHM_EXHAUSTIVE] = engine_rank_exhaustive,
    [ENGINE_ALGORITHM_SKIPPING] = engine_rank_skipping,
    [ENGINE_ALGORITHM_BLOCK_MAX] = engine_rank_block_max,
    [ENGINE_ALGORITHM_BLOCK_MAX_WAND] = engine_rank_block_max_wand,
};

static EngineAlgorithm algorithm_for(const EngineQuery *query)
{
    if (query->count <= ENGINE_MAX_PRUNED_TERMS || query->options.match == ENGINE_MATCH_ALL)
        return query->options.algorithm;
    return ENGINE_ALGORITHM_EXHAUSTIVE;
}

EngineWork engine_merge_rank(EngineSearcher *searcher, uint32_t partition, EngineHits *reply)
{
    const EngineQuery *query = engine_searcher_query(searcher);
    g_assert(query->options.protocol == ENGINE_PROTOCOL_MERGE);
    g_array_set_size(reply, 0);
    const EngineList *lists = engine_searcher_lists(searcher, partition);
    if (!lists)
        return (EngineWork){0};

    g_autofree EngineReader *readers = g_new(EngineReader, query->count);
    for (uint32_t i = 0; i < query->count; i++)
        engine_reader_open(&readers[i], &lists[i], query, i,
                           engine_searcher_footprint(searcher, i));
    EngineScan scan = {query, {partition, query->options.p}, readers, reply, .to_beat = -1};
    algorithms[algorithm_for(query)](&scan);
    engine_top_sort(reply);

    EngineWork work = {.ranked = scan.ranked, .words = 2 * (uint64_t)reply->len};
    for (uint32_t i = 0; i < query->count; i++)
        engine_work_add(&work, engine_reader_close(&readers[i]));
    return work;
}

void engine_merge_take(const EngineQuery *query, EngineHits *heap, const EngineHits *reply)
{
    for (unsigned rank = 0; rank < reply->len; rank++) {
        if (!engine_top_offer(heap, query->options.top, engine_hits_at(reply, rank)))
            break;
    }
}
