/* The ranker's steps of the ranker protocol. In each round it sends its request to the partitions
 * that it asks, ranks their replies, and ends the round; round 0 asks all p.
 *
 * The filter follows Persin, Zobel and Sacks-Davis, "Filtered document retrieval with
 * frequency-sorted indexes", with two changes. Its thresholds move only between rounds, so the
 * order in which a round's replies arrive changes nothing. And they stay at zero until `top`
 * documents match, so a filtered answer is as long as an unfiltered one. */
#pragma once

#include "engine/search/ranker/fetch.h"

/* One query's accumulators. One thread per ranker. */
typedef struct EngineRanker EngineRanker;

/* Borrows `query`. */
EngineRanker *engine_ranker_new(const EngineQuery *query);
void engine_ranker_free(EngineRanker *ranker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineRanker, engine_ranker_free)

EngineRequest engine_ranker_request(const EngineRanker *ranker);

/* Adds a reply of this round to the accumulators. Returns the number of postings ranked. */
uint64_t engine_ranker_rank(EngineRanker *ranker, const EnginePieces *reply);

/* Starts the next round, and sets `asked` (of uint32_t) to its partitions, in the order in which
 * they last replied. When there are none, the answer is ready. */
void engine_ranker_end_round(EngineRanker *ranker, GArray *asked);

/* The top results among what has been ranked, best first. */
EngineHits *engine_ranker_answer(const EngineRanker *ranker);
