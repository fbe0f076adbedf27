/* The cheapest way to finish a workflow in time. docs/workflows.md gives the method. */
#pragma once

#include "models/workflow/levers.h"
#include "plan/purchase/brief.h"

typedef enum {
    PLAN_IN_TIME,
    PLAN_LATE,
    PLAN_BOUND_TO_BE_LATE, /* by the speed of one stage, so it was not simulated */
    PLAN_STUCK,
    PLAN_UNREADABLE, /* its scenario is refused */
} PlanPunctuality;

typedef struct {
    double mean_s;   /* or the bound; NAN if there is neither */
    double latest_s; /* that 39 of 40 runs would keep to, if it was simulated */
} PlanTime;

typedef struct {
    size_t point; /* of the brief's grid */
    double price;
    PlanPunctuality punctuality;
    PlanTime duration, first_shard;
    ModelStage bottleneck;
    char *note; /* why it is stuck or impossible */
} PlanAttempt;

typedef struct {
    GArray *attempts;           /* of PlanAttempt, by price, up to the last at the answer's */
    const PlanAttempt *best;    /* the soonest of the cheapest that are in time, or NULL */
    const PlanAttempt *closest; /* or else the soonest of all, or NULL */
    bool is_interrupted;
    /* Of whichever of those two there is: */
    ModelScenario *scenario;
    ModelWorkflowResult *result;
    GArray *levers;
} PlanDeadline;

PlanDeadline *plan_deadline(const PlanBrief *brief, ModelWorkflowOptions options, GError **error);
void plan_deadline_free(PlanDeadline *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanDeadline, plan_deadline_free)

/* Whether the scenario gives any price. Otherwise a price is a number of machines. */
bool plan_deadline_has_prices(const PlanBrief *brief);
