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
SimSummary *model_runs_summary(ModelRuns runs, const char *monitor);
SimEstimate model_runs_mean(ModelRuns runs, const char *monitor);

/* These are sums over the replications, with the warm-up. */
double model_runs_duration(ModelRuns runs);
double model_runs_charged(ModelRuns runs, const char *counter);
/* Doubles, by key. The caller frees them. */
GArray *model_runs_charges(ModelRuns runs, const char *counter);
