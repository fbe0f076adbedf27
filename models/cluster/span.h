/* Whether a run lasts long enough for its clients' back-offs, and for its restart. */
#pragma once

#include "models/cluster/result.h"

/* A restart has no steady state, so its intervals need this many independent replications. */
enum { MODEL_RESTART_REPLICATIONS = 5 };

/* The time for which a replication needs arrivals, if clients retry up to so many times. */
double model_span_for_backoffs(const ModelScenario *scenario, double retries);
/* The same for a restart, unless run.queries says otherwise. 0 without one. */
double model_span_for_restart(const ModelScenario *scenario);

/* The time of the last arrival so far, in the replication where it is earliest. */
double model_runs_span(ModelRuns runs);

/* How many times as long the run must be for the back-offs that it met; up to 1 if it will do. */
double model_backoff_shortfall(const ModelScenario *scenario, ModelRuns runs);

/* The verdict on the backlog of an open load, which a restart disturbs. */
SimVerdict model_verdict_after_restart(const ModelScenario *scenario, SimSeries *const *backlogs,
                                       ModelRuns runs);

/* Takes back a `stable` that the run is too short for, and says why. */
void model_result_check_span(ModelResult *result, const ModelScenario *scenario, ModelRuns runs);
