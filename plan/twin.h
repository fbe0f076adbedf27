/* The scenario that stands for a measured system: its inputs and its machine, and nothing of what
 * was measured on it. */
#pragma once

#include "measure/result.h"

typedef struct {
    ModelScenario *scenario;
    bool was_calibrated; /* one of its profiles was fitted to this cluster */
} PlanTwin;

/* `rest` gives what the measurement does not say, and `flags`, of ModelOverride, have the last
 * word. Errors call the measurement `name`. */
bool plan_twin_init(PlanTwin *twin, const MeasureResult *result, const char *name,
                    const BaseSource *rest, const GArray *flags, GError **error);
void plan_twin_clear(PlanTwin *twin);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanTwin, plan_twin_clear)

/* Whether both have the same twin. */
bool plan_are_repeats(const MeasureResult *one, const MeasureResult *other);
