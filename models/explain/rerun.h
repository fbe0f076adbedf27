/* Explains a run that is over, by running it again with a tracker on each replication. So the run
 * itself is neither slowed nor changed, and its warm-up and its p99 are known beforehand. */
#pragma once

#include "models/cluster/result.h"

typedef struct {
    const ModelScenario *scenario;
    ModelRuns runs;
    const SimRun *plan; /* that made them */
    /* As the plan's `start`, and with its data. */
    ModelReplication *(*start)(SimShare share, const PetriFollower *follower, void *data,
                               GError **error);
} ModelRerun;

/* Fills in the result's explanation, unless the run has no latency or was cut short, or the plan's
 * `progress` interrupts. A sample is the whole of a short run, and the start of any other. */
bool model_explain(ModelResult *result, const ModelRerun *rerun, ModelExplaining explaining,
                   GError **error);
