/* One index seen as p shards. A term's lists are derived when a query first needs them. */
#pragma once

#include "engine/search/footprint.h"
#include "engine/search/query.h"

/* Threads may share the shards. */
typedef struct EngineShards EngineShards;

/* Takes `p` and `protocol` from the options, and keeps up to `budget_bytes` of derived lists.
 * Borrows `index`. */
EngineShards *engine_shards_new(const EngineIndex *index, const EngineSearchOptions *options,
                                size_t budget_bytes);
void engine_shards_free(EngineShards *shards);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineShards, engine_shards_free)

size_t engine_shards_kept_bytes(const EngineShards *shards);

/* One query's hold on its terms' lists, for the searchers' side of either protocol. It serves any
 * partition and any round, in any order. One thread per searcher. */
typedef struct EngineSearcher EngineSearcher;

/* Borrows both, which have the same `p` and `protocol`. */
EngineSearcher *engine_searcher_new(EngineShards *shards, const EngineQuery *query);
void engine_searcher_free(EngineSearcher *searcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineSearcher, engine_searcher_free)

const EngineQuery *engine_searcher_query(const EngineSearcher *searcher);

/* From now on the pages that its requests touch are appended to `extents`, unless that is NULL. */
void engine_searcher_list_pages(EngineSearcher *searcher, GArray *extents);
/* An empty one, for a request's reading of the list of the query's `term`. */
EngineFootprint engine_searcher_footprint(const EngineSearcher *searcher, uint32_t term);

/* The partition's list for each of the query's terms, valid until the next call. NULL if it has
 * too few of the terms for any document to match, which its lexicon would show. */
const EngineList *engine_searcher_lists(EngineSearcher *searcher, uint32_t partition);
