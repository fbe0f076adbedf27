/* Either protocol from start to end in one thread, made of the steps that a cluster spreads out. */
#pragma once

#include "engine/search/shards.h"

/* Names one reply. The merge protocol has only round 0. */
typedef struct {
    uint32_t partition, round;
} EngineReply;

/* The work of making a reply and, in the ranker protocol, of ranking it. */
typedef struct {
    EngineReply reply;
    EngineWork work;
    uint32_t extents; /* how many hold its pages, if those are listed */
} EngineStep;

/* The answer, best first. Appends to `steps` (of EngineStep), unless it is NULL, each reply for
 * which something was fetched, by round and then by partition. A partition that is asked again
 * always has something to fetch. */
EngineHits *engine_search(EngineShards *shards, const EngineQuery *query, GArray *steps);

/* The same, which also appends each step's pages to `extents` (of EngineExtent), step by step. */
EngineHits *engine_search_paged(EngineShards *shards, const EngineQuery *query, GArray *steps,
                                GArray *extents);

/* The answer when only `replies` arrive. Their order and any repeats make no difference, and one
 * that no partition has anything for is empty. */
EngineHits *engine_search_from(EngineShards *shards, const EngineQuery *query,
                               const EngineReply *replies, size_t count);
