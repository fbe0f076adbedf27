/* What a plan is asked: the scenario, its target, the catalogue and the values to vary.
 * Once it is read, any thread may use it. */
#pragma once

#include "models/stock.h"
#include "plan/catalogue.h"
#include "plan/grid.h"
#include "plan/purchase/candidate.h"

enum { PLAN_MAX_CANDIDATES = 250000, PLAN_ASSUMED_YEARS = 3 };

typedef struct {
    BaseSource *source;
    const GArray *flags;   /* of ModelOverride */
    ModelScenario *values; /* as model_scenario_read_values gives them */
    PlanTarget target;     /* as it is given; each candidate's is completed by itself */
    struct {
        double duration_s, first_shard_s; /* 0 if it is not given */
    } deadline;                           /* in place of that, for a workflow */
    PlanCatalogue *catalogue;             /* NULL for a workflow */
    PlanGrid *grid;                       /* without the keys that a flag sets */
    GArray *axis_places;                  /* a BasePosition for each axis */
    uint32_t survive;
    double traffic, data; /* the factors by which they grow */
    double years;         /* 0 if nothing depends on them */
    ModelStock *stock;
} PlanBrief;

/* Borrows `flags`, which have the last word on any key. Refuses a value that is wrong in itself,
 * whether in the scenario, among those that it varies or in the catalogue. */
PlanBrief *plan_brief_read(const char *path, const GArray *flags, GError **error);
/* The same, but it may lack its target or its catalogue, so it is only for finding mistakes. */
PlanBrief *plan_brief_read_draft(const BaseSource *source, const GArray *flags, GError **error);
void plan_brief_free(PlanBrief *brief);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanBrief, plan_brief_free)

const PlanMachine *plan_brief_machine(const PlanBrief *brief, PlanChoice choice);

/* Of one machine over the years: its price, its monthly price and its electricity. */
typedef struct {
    double purchase, rent, power;
} PlanCost;

PlanCost plan_brief_cost(const PlanBrief *brief, PlanChoice choice);

/* Whether the scenario says how its work follows the size of the collection. */
bool plan_work_can_grow(const ModelScenario *scenario, GError **error);
