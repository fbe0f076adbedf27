/* Which way a changed input moves a candidate. Two very short runs on the same queries, with and
 * without the change, tell that far sooner than runs that must each be held to the target. */
#pragma once

#include "plan/purchase/trial.h"

typedef struct PlanEffects PlanEffects;

/* Makes the runs without a change, of the `winner` and of those `others` that were simulated. */
PlanEffects *plan_effects_new(PlanBench *bench, const PlanCandidate *winner,
                              const GPtrArray *others);
void plan_effects_free(PlanEffects *effects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanEffects, plan_effects_free)

typedef struct {
    bool may_help, may_harm; /* both, where it cannot tell */
} PlanEffect;

/* Any thread may call it. */
PlanEffect plan_effect_of(const PlanEffects *effects, const PlanCandidate *candidate,
                          PlanConditions conditions);
