/* What comes nearest to a target that nothing meets. */
#pragma once

#include "plan/purchase/trial.h"

/* For `candidates` that rise in price and have all been searched. A bound or a glance gives no
 * figures, so some get a full run, which changes no judgement. NULL if none could come close. */
const PlanCandidate *plan_find_closest(PlanBench *bench, const GPtrArray *candidates);
