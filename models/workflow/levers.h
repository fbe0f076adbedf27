/* What to add to a workflow: the time to finish with twice as much of each thing in turn. */
#pragma once

#include "models/workflow/simulate.h"

typedef struct {
    const char *key;    /* of the scenario */
    const char *change; /* "twice the builders" */
    double saving;      /* as a share of the time to finish; NAN if it then gets stuck */
} ModelLever;

/* A ModelLever for each thing that the workflow describes, the greatest saving first. They are
 * found on a coarse copy. Empty if that gets stuck, or if it is interrupted. */
GArray *model_workflow_levers(const ModelScenario *scenario, ModelWorkflowOptions options,
                              GError **error);
