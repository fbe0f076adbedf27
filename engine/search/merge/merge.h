/* The steps of the merge protocol. See Orlando, Perego and Silvestri, "Design of a parallel and
 * distributed web search engine". */
#pragma once

#include "engine/search/shards.h"

/* At a searcher: replaces `reply` with the partition's top results, best first, found by the
 * query's algorithm. */
EngineWork engine_merge_rank(EngineSearcher *searcher, uint32_t partition, EngineHits *reply);

/* At the broker: merges a reply into `heap`, which starts empty. Replies may come in any order,
 * and engine_top_sort then makes the heap the answer. */
void engine_merge_take(const EngineQuery *query, EngineHits *heap, const EngineHits *reply);
