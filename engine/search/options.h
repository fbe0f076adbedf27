/* How a query is answered, and the measure of what that took. */
#pragma once

#include "engine/index/weights.h"
#include "engine/limits.h"

#include <stdbool.h>

typedef enum { ENGINE_PROTOCOL_MERGE, ENGINE_PROTOCOL_RANKER } EngineProtocol;
typedef enum { ENGINE_MATCH_ANY, ENGINE_MATCH_ALL, ENGINE_MATCH_BOOLEAN } EngineMatch;

/* How a searcher of the merge protocol finds its top results. All find the same ones. */
typedef enum {
    ENGINE_ALGORITHM_EXHAUSTIVE,
    ENGINE_ALGORITHM_SKIPPING,
    ENGINE_ALGORITHM_BLOCK_MAX,
    ENGINE_ALGORITHM_BLOCK_MAX_WAND,
    ENGINE_ALGORITHMS,
} EngineAlgorithm;

/* As users type them, by value, ending with NULL. */
extern const char *const engine_match_names[];
extern const char *const engine_algorithm_names[];

/* Persin's two thresholds, as shares of the best partial score so far: a posting under `insert`
 * starts no accumulator, and one under `add` is not fetched. 0 <= add <= insert <= 1, and zeros
 * filter nothing. */
typedef struct {
    double insert, add;
} EngineFilter;

/* Apart from `p` and `top`, zero is the default of every field. */
typedef struct {
    EngineProtocol protocol;
    uint32_t p, top;
    EngineRanking ranking;
    EngineMatch match;
    /* For the ranker protocol only: */
    uint32_t K;        /* the first piece of a list holds ceil(K / p) postings; 0 means 2 x top */
    bool fixed_pieces; /* or else each round doubles the piece */
    EngineFilter filter;
    /* For the merge protocol only: */
    EngineAlgorithm algorithm;
} EngineSearchOptions;

/* Everything that takes options expects them to have passed this. */
bool engine_search_options_check(const EngineSearchOptions *options, GError **error);

/* What one step did. */
typedef struct {
    uint64_t fetched; /* postings decoded from a shard's lists */
    uint64_t ranked;  /* postings scored */
    uint64_t bytes;   /* the size of those fetched, and of the skip entries that were read */
    uint64_t pages;   /* the pages that hold those bytes, each list starting on a page of its own */
    uint64_t words;   /* in the reply: two for each result or posting, and none for its envelope */
} EngineWork;

static inline void engine_work_add(EngineWork *total, EngineWork work)
{
    total->fetched += work.fetched;
    total->ranked += work.ranked;
    total->bytes += work.bytes;
    total->pages += work.pages;
    total->words += work.words;
}
