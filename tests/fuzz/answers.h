/* Searches in every way, for the harnesses of queries and of the index. */
#pragma once

#include "engine/search/search.h"

static inline EngineHits *fuzz_answer(const EngineIndex *index, EngineSearchOptions options,
                                      const char *text)
{
    g_assert(engine_search_options_check(&options, NULL));
    g_autoptr(EngineShards) shards = engine_shards_new(index, &options, 0);
    g_autoptr(EngineQuery) query = engine_query_new(index, &options, text);
    return engine_search(shards, query, NULL);
}

/* Whether each algorithm on one partition and on three, and the ranker, gives the same answer. */
static inline bool fuzz_answers_agree(const EngineIndex *index, EngineMatch match,
                                      EngineRanking ranking, const char *text)
{
    EngineSearchOptions options = {.p = 1, .top = 5, .match = match, .ranking = ranking};
    g_autoptr(EngineHits) wanted = fuzz_answer(index, options, text);
    bool agree = true;
    for (unsigned way = 1; way <= ENGINE_ALGORITHMS; way++) {
        options.protocol = way < ENGINE_ALGORITHMS ? ENGINE_PROTOCOL_MERGE : ENGINE_PROTOCOL_RANKER;
        options.algorithm = way % ENGINE_ALGORITHMS;
        for (options.p = 1; options.p <= 3; options.p += 2) {
            g_autoptr(EngineHits) hits = fuzz_answer(index, options, text);
            agree &= hits->len == wanted->len;
            for (unsigned i = 0; agree && i < hits->len; i++)
                agree = engine_hits_at(hits, i).document == engine_hits_at(wanted, i).document &&
                        engine_hits_at(hits, i).score == engine_hits_at(wanted, i).score;
        }
    }
    return agree;
}
