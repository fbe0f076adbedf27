/* Which assumed inputs would change the purchase if they were off. Each is moved down and up by
 * itself, and the choice is made again among the winner, the cheaper candidates that came nearest
 * and, if it must be, the dearer ones. */
#pragma once

#include "plan/purchase/trial.h"

#define PLAN_DOUBT 0.2

typedef enum {
    PLAN_SAME_PURCHASE,
    PLAN_CHEAPER_WILL_DO,
    PLAN_TOO_CLOSE_TO_SAY, /* the winner is no longer sure to meet the target */
    PLAN_NEEDS_ANOTHER,
} PlanChange;

typedef struct {
    const ModelInput *input; /* in the winner's scenario */
    double factor;
    PlanChange change;
    const PlanCandidate *instead; /* NULL if there is no other, or none was found near its price */
} PlanSensitivity;

/* Two PlanSensitivity for each assumed amount in the `scenario` of `winner`. The `candidates` rise
 * in price, and are left as they are. A value that its key would refuse changes nothing. */
GArray *plan_sensitivities(PlanBench *bench, const GPtrArray *candidates,
                           const PlanCandidate *winner, const ModelScenario *scenario);
