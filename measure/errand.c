#include "measure/errand.h"

#include "engine/search/merge/merge.h"

EngineWork measure_errand_run(MeasureErrand errand, const EngineIndex *index,
                              const EngineSearchOptions *options, EngineShards *shards)
{
    g_autoptr(EngineQuery) query = engine_query_new(index, options, errand.text);
    g_autoptr(EngineSearcher) searcher = engine_searcher_new(shards, query);
    return options->protocol == ENGINE_PROTOCOL_MERGE
               ? engine_merge_rank(searcher, errand.partition, errand.hits)
               : engine_fetch(searcher, errand.partition, errand.round, errand.pieces);
}
