/* Every candidate of a plan, with its price. */
#pragma once

#include "plan/purchase/trial.h"

/* Of PlanCandidate, by rising price, with the impossible ones last. Fails if all are impossible, or
 * if the index or the log cannot be opened. NULL without an error if it is interrupted. */
GArray *plan_list_candidates(PlanBench *bench, GError **error);
