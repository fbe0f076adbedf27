/* Replays a log of queries at a server, in order and round again, as an open or a closed load. */
#pragma once

#include "engine/log/query_log.h"
#include "measure/http/client.h"

typedef struct {
    bool is_warm_up;
    double done; /* a share of the warm-up and the run together */
    uint64_t answers, backlog;
} MeasureLoadProgress;

typedef struct {
    const MeasureTarget *target;
    const EngineQueryLog *queries; /* not empty */
    MeasureClientOptions client;
    double rate_per_s; /* or 0, for a closed load with a user on each connection */
    double duration_s, warm_up_s;
    uint64_t seed;
    int pid; /* the server's, or 0 */
    /* Is called often, and soon after a signal. False stops the run at once. May be NULL. */
    bool (*goes_on)(MeasureLoadProgress progress, void *data);
    void *data;
} MeasureLoad;

/* Fails only before anything is sent. If the server stops answering, the result has a `failure`. */
MeasureResult *measure_load_run(const MeasureLoad *load, GError **error);
