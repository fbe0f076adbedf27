/* Simulates one scenario at the rates that a search for its capacity asks for. Every run has the
 * scenario's seed and log, and the engine does each query's work once for all of them. */
#pragma once

#include "models/cluster/simulate.h"
#include "plan/capacity.h"

typedef struct {
    PlanTarget target; /* as it is to be judged */
    bool fills;        /* as in PlanCapacitySearch */
    uint64_t longest;  /* if not 0, it lowers the limit on a run's queries */
    /* For every run. With `explains`, one short run more explains the deciding rate. */
    ModelRunOptions run;
    /* May be NULL. It is called with `run.data` before each run. */
    void (*announce)(double rate, uint64_t queries, void *data);
} PlanLoadOptions;

typedef struct {
    PlanCapacity *capacity;
    /* At the highest rate that meets the target or, if none does, at the lowest. May be NULL. */
    ModelResult *explained;
} PlanLoads;

/* An open load takes the place of the scenario's users. Its run.queries, if any, bounds each run,
 * and its run.precision is that of the search. */
bool plan_loads_search(PlanLoads *loads, const ModelScenario *scenario,
                       const ModelCollection *collection, PlanLoadOptions options, GError **error);
void plan_loads_clear(PlanLoads *loads);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanLoads, plan_loads_clear)
