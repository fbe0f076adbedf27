/* The scenario of each candidate of a plan. Any thread may call these. */
#pragma once

#include "plan/purchase/brief.h"

/* How a trial departs from the plan. All zero, it does not. */
typedef struct {
    bool is_all_up;
    bool is_other_loss; /* than plan_likely_loss */
    double more_data;   /* a factor, beyond the plan's growth */
    const char *key;    /* if this has an assumed value, it is multiplied by `factor` */
    double factor;
} PlanConditions;

/* Before any growth, and with no machine down. */
ModelScenario *plan_plain_scenario(const PlanBrief *brief, PlanChoice choice, GError **error);

/* The ModelOverride that make the scenario's file into the one that is judged, flags included. */
GArray *plan_candidate_overrides(const PlanBrief *brief, PlanChoice choice,
                                 PlanConditions conditions, GError **error);

/* With those. A guess that has grown is still marked as assumed. */
ModelScenario *plan_candidate_scenario(const PlanBrief *brief, PlanChoice choice,
                                       PlanConditions conditions, GError **error);
