/* What the planner and the calibration must know of what changes a request's time. */
#pragma once

#include "models/cluster/facts.h"

/* The chance that one of `p` partitions is asked for documents, when each of a query's best
 * `fetch_size` results is as likely to be in one as in another. A lone partition sends its
 * documents with its results. */
double model_fetched_share(double p, double fetch_size);

/* Whether it is asked, by that chance. */
bool model_holds_a_result(const ModelFacts *facts, int64_t id, int64_t partition);

/* The part of costs.crowding that a ranker suffers with so many other queries under way. */
double model_crowded_share(double others);

/* The greatest factor by which machine.drift raises a machine's speed. */
double model_top_drift(const ModelScenario *scenario);
