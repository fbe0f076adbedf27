/* All that a searcher does for one request, so that the real cluster and the rehearsal time the
 * same code. It is sent the query's text, and looks the words up for itself each time. */
#pragma once

#include "engine/search/ranker/fetch.h"

typedef struct {
    const char *text;
    uint32_t partition;
    EngineRequest round;  /* of the ranker protocol */
    EnginePieces *pieces; /* gets that protocol's reply */
    EngineHits *hits;     /* gets that of merge */
} MeasureErrand;

/* In the protocol of `options`, with which `shards` were made of `index`. */
EngineWork measure_errand_run(MeasureErrand errand, const EngineIndex *index,
                              const EngineSearchOptions *options, EngineShards *shards);
