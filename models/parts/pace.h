/* What the planner and the calibration must know of a second phase and of a drifting speed. */
#pragma once

#include "models/cluster/facts.h"

/* The chance that one of `p` partitions is asked for documents, when each of a query's best
 * `fetch_size` results is as likely to be in one as in another. A lone partition sends its
 * documents with its results. */
double model_fetched_share(double p, double fetch_size);

/* Whether it is asked, by that chance. */
bool model_holds_a_result(const ModelFacts *facts, int64_t id, int64_t partition);

/* The greatest factor by which machine.drift raises a machine's speed. */
double model_top_drift(const ModelScenario *scenario);
