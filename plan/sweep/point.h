/* One point of a sweep: reading it, naming it and simulating it. Any thread may call these. */
#pragma once

#include "models/stock.h"
#include "plan/sweep/sweep.h"

#include <stdatomic.h>

typedef struct {
    size_t number;
    ModelScenario *scenario; /* NULL for a net */
    PetriNet *net;           /* NULL for a scenario with the built-in one */
    GPtrArray *settings;     /* of the net, ending with NULL */
} PlanSweepPoint;

/* Fills in a `point` that is all zero. */
bool plan_point_read(const PlanSweep *sweep, size_t number, PlanSweepPoint *point, GError **error);
void plan_point_clear(PlanSweepPoint *point);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanSweepPoint, plan_point_clear)

/* The digest of the program, the point's meaning and its files. It fails if a file cannot be read,
 * or has changed since the sweep first read it. */
bool plan_point_id(const PlanSweep *sweep, const PlanSweepPoint *point, PlanDigest *id,
                   GError **error);

/* The row of a point that `cause` makes impossible. */
PlanRow *plan_point_impossible(const PlanSweep *sweep, size_t number, const GError *cause);

typedef struct {
    ModelStock *stock;
    unsigned threads;
    const atomic_bool *is_stopped;
} PlanPointMeans;

/* NULL if it was stopped; or, with an error, if a file has changed and the sweep cannot go on. */
PlanRow *plan_point_run(const PlanSweep *sweep, size_t number, PlanPointMeans means,
                        GError **error);
