#include "engine/search/shards.h"

#include "engine/search/memo.h"
#include "engine/search/split.h"

struct EngineShards {
    const EngineIndex *index;
    uint32_t p;
    EngineProtocol protocol;
    EngineMemo *splits; /* by term number */
};

struct EngineSearcher {
    EngineShards *shards;
    const EngineQuery *query;
    const EngineSplit **splits; /* NULL when the index itself is the one shard */
    EngineList *lists;
    GArray *extents;
};

EngineShards *engine_shards_new(const EngineIndex *index, const EngineSearchOptions *options,
                                size_t budget_bytes)
{
    EngineShards *shards = g_new(EngineShards, 1);
    *shards = (EngineShards){
        .index = index,
        .p = options->p,
        .protocol = options->protocol,
        .splits = engine_memo_new(engine_index_summary(index)->terms, budget_bytes),
    };
    return shards;
}

void engine_shards_free(EngineShards *shards)
{
    engine_memo_free(shards->splits);
    g_free(shards);
}

size_t engine_shards_kept_bytes(const EngineShards *shards)
{
    return engine_memo_kept_bytes(shards->splits);
}

static const EngineSplit *acquire_split(EngineShards *shards, const EngineTerm *term)
{
    const EngineSplit *kept = engine_memo_find(shards->splits, term->number);
    if (kept)
        return kept;
    EngineSplit *split = engine_split_new(shards->index, term, shards->p, shards->protocol);
    engine_memo_offer(shards->splits, term->number, split, engine_split_size_bytes(split));
    return split;
}

EngineSearcher *engine_searcher_new(EngineShards *shards, const EngineQuery *query)
{
    g_assert(shards->p == query->options.p && shards->protocol == query->options.protocol);
    EngineSearcher *searcher = g_new(EngineSearcher, 1);
    *searcher = (EngineSearcher){
        .shards = shards,
        .query = query,
        .lists = g_new(EngineList, query->count),
    };
    if (shards->p > 1 || shards->protocol != ENGINE_PROTOCOL_MERGE) {
        searcher->splits = g_new(const EngineSplit *, query->count);
        for (uint32_t i = 0; i < query->count; i++)
            searcher->splits[i] = acquire_split(shards, &query->terms[i].term);
    }
    return searcher;
}

void engine_searcher_free(EngineSearcher *searcher)
{
    for (uint32_t i = 0; searcher->splits && i < searcher->query->count; i++)
        engine_memo_release(searcher->shards->splits, searcher->query->terms[i].term.number,
                            searcher->splits[i]);
    g_free(searcher->splits);
    g_free(searcher->lists);
    g_free(searcher);
}

const EngineQuery *engine_searcher_query(const EngineSearcher *searcher)
{
    return searcher->query;
}

void engine_searcher_list_pages(EngineSearcher *searcher, GArray *extents)
{
    searcher->extents = extents;
}

EngineFootprint engine_searcher_footprint(const EngineSearcher *searcher, uint32_t term)
{
    return (EngineFootprint){.extents = searcher->extents,
                             .list = searcher->query->terms[term].term.number};
}

const EngineList *engine_searcher_lists(EngineSearcher *searcher, uint32_t partition)
{
    const EngineQuery *query = searcher->query;
    g_assert(partition < query->options.p);
    bool can_score = false;
    for (uint32_t i = 0; i < query->count; i++) {
        searcher->lists[i] =
            searcher->splits ? engine_split_list(searcher->splits[i], partition)
                             : engine_index_list(searcher->shards->index, &query->terms[i].term);
        if (searcher->lists[i].count == 0 && query->terms[i].needed)
            return NULL;
        can_score |= searcher->lists[i].count > 0 && i < query->scoring;
    }
    return can_score ? searcher->lists : NULL;
}
