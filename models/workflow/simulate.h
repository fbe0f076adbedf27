/* Simulates a workflow to its end. */
#pragma once

#include "models/workflow/result.h"
#include "petri/follower.h"

typedef struct {
    unsigned threads;            /* 0 for one per processor; it changes no result */
    const char *const *settings; /* as for model_net_load */
    /* May be NULL. Counts files. Called on the caller's thread; false stops the run. */
    bool (*progress)(SimProgress progress, void *data);
    void *data;
    const PetriFollower *follower; /* of the first replication, or NULL */
} ModelWorkflowOptions;

/* To get stuck is a result, and no error. */
ModelWorkflowResult *model_workflow_simulate(const ModelScenario *scenario,
                                             ModelWorkflowOptions options, GError **error);

/* The same on a coarse copy: much sooner, and right only in its times and shares. */
ModelWorkflowResult *model_workflow_estimate(const ModelScenario *scenario,
                                             ModelWorkflowOptions options, GError **error);
