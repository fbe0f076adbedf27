/* One model at every point of a grid. A point's row depends on nothing but its id and the build, so
 * it is the same whichever thread, rank or earlier run made it. docs/sweeps.md is the manual. */
#pragma once

#include "plan/grid.h"
#include "plan/sweep/inputs.h"
#include "plan/sweep/row.h"

/* The sweep borrows all of it. */
typedef struct {
    const char *path;
    const PlanGrid *grid;
    bool is_net;
    const char *const *settings; /* NAME=VALUE for the net, or for a scenario's own; or NULL */
    const GArray *overrides;     /* a scenario's ModelOverrides */
    PetriExperiment experiment;  /* a net's */

    /* The caller's part, each of which may be NULL. The first two can refuse the whole sweep while
     * it is checked; `has_new_files` if no earlier point named one of the scenario's. */
    bool (*admits_scenario)(const ModelScenario *scenario, bool has_new_files, void *data,
                            GError **error);
    bool (*admits_net)(const PetriNet *net, void *data, GError **error);
    void *data;
} PlanSweepModel;

typedef struct {
    PlanSweepModel model;
    BaseSource *source; /* a scenario's text */
    PlanInputs *inputs;
    PlanDigest build; /* of this program */

    size_t points;
    PlanDigest *ids; /* of each point's values and files; empty if it is impossible as read */
    PlanRow **rows;  /* NULL until it is known */
} PlanSweep;

/* Called often, on the caller's thread; false stops the work. */
typedef struct {
    bool (*report)(size_t done, size_t goal, void *data);
    void *data;
} PlanWatch;

/* Reads every point and simulates none. It refuses a mistake that all points share, and a value
 * that its key cannot take. Any other point that cannot be read gets its row at once. Being stopped
 * is a BASE_ERROR_LIMIT. */
PlanSweep *plan_sweep_new(PlanSweepModel model, PlanWatch watch, GError **error);
void plan_sweep_free(PlanSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanSweep, plan_sweep_free)

/* How many points have a row in this state, and how many have none. */
size_t plan_sweep_count(const PlanSweep *sweep, PlanRowState state);
size_t plan_sweep_left(const PlanSweep *sweep);

/* "cluster.p=8, load.rate=100/s". The caller frees it. */
char *plan_sweep_describe(const PlanSweep *sweep, size_t point);
