/* What a cluster's replications observed and charged, by the names in its net. A name that the net
 * lacks counts as nothing observed and nothing charged. */
#pragma once

#include "models/cluster/replication.h"
#include "sim/summary.h"

/* A record that is all zero is one that never started. */
typedef struct {
    const ModelRecord *records;
    uint32_t count;
} ModelRuns;

/* Without the warm-up. */
SimEstimate model_runs_mean(ModelRuns runs, const char *monitor);

/* The mean of ones and zeros. If all N are alike, the interval reaches as far as the share that
 * would leave them so in 5% of runs, which is about 3 / N. */
SimEstimate model_chance_of(const SimSummary *summary);

/* These are sums over the replications, with the warm-up. */
double model_runs_duration(ModelRuns runs);
double model_runs_charged(ModelRuns runs, const char *counter);
/* Doubles, by key. The caller frees them. */
GArray *model_runs_charges(ModelRuns runs, const char *counter);
