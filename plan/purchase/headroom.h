/* How far traffic and data can grow before a cluster misses its target, and what gives way. Both
 * start from the plan's own growth, with its machines down. */
#pragma once

#include "plan/loads.h"
#include "plan/purchase/trial.h"

/* With points over the lighter loads too. NULL without an error if it is interrupted. */
PlanCapacity *plan_traffic_headroom(PlanBench *bench, const PlanCandidate *candidate,
                                    const ModelScenario *scenario, GError **error);

typedef struct {
    double meets;     /* the largest factor on the data that was seen to meet the target */
    double misses;    /* the least that was seen not to, or 0 */
    PlanCandidate at; /* what was found there */
} PlanDataHeadroom;

/* For a candidate that meets the target and whose work can grow. */
PlanDataHeadroom plan_data_headroom(PlanBench *bench, const PlanCandidate *candidate);
