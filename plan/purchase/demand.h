/* The least processor time that a scenario's queries need, from the same facts that its net is
 * given. It holds for any number of replicas and machines, so it is worked out once for all. */
#pragma once

#include "models/stock.h"

typedef enum {
    PLAN_WHOLE_WORK,   /* of a query, on all its partitions */
    PLAN_LONGEST_PATH, /* through that work, with a processor for every request */
    PLAN_WORK_KINDS,
} PlanWorkKind;

typedef struct PlanDemand PlanDemand;
typedef struct PlanDemands PlanDemands;

PlanDemands *plan_demands_new(void);
void plan_demands_free(PlanDemands *demands);

/* It lasts as long as `demands`. Any thread may call it. */
const PlanDemand *plan_demand_of(PlanDemands *demands, const ModelScenario *scenario,
                                 const ModelSupply *supply);

/* Both are times at a machine.speed of 1. They are of what is left if the costliest `lost` share of
 * the queries is never answered. Unless they come from the whole log, they are lowered by four
 * standard errors of the sample. */
double plan_demand_mean(const PlanDemand *demand, PlanWorkKind kind, double lost);
double plan_demand_quantile(const PlanDemand *demand, PlanWorkKind kind, double share, double lost);
