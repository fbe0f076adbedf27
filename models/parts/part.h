/* An optional part of a cluster, such as its machines or its faults. Its behaviour is a module in
 * models/nets. This is all that it adds in C: its keys, the parameters and facts that its module
 * needs, and its figures. */
#pragma once

#include "models/cluster/facts.h"
#include "models/cluster/result.h"
#include "models/scenario/keys.h"

typedef struct ModelPart {
    const ModelKey *keys; /* ends with a row without a name */

    /* Any of the rest may be NULL. */

    /* What must hold between its values and the others, once all are read. It may add warnings. */
    bool (*check)(ModelScenario *scenario, GError **error);
    /* With the functions of models/cluster/nets.h, and only those of modules that are included. */
    void (*set_parameters)(const ModelScenario *scenario, GPtrArray *settings);

    const PetriExtern *externs; /* ends with an entry whose name is NULL */
    /* For one replication's externs, which get it from model_facts_state. */
    void *(*new_state)(const ModelFactsOptions *options);
    void (*free_state)(void *state);

    /* Adds its figures and utilisations, before the bottleneck is chosen. */
    void (*account)(ModelResult *result, const ModelScenario *scenario, ModelRuns runs);
} ModelPart;

/* Ends with NULL. A part's defaults may depend on those of the parts before it. */
extern const ModelPart *const model_parts[];

extern const ModelPart model_machines_part;
extern const ModelPart model_pace_part;
extern const ModelPart model_varying_part;
extern const ModelPart model_replay_part;
extern const ModelPart model_classes_part;
extern const ModelPart model_tally_part;
extern const ModelPart model_indexing_part;
extern const ModelPart model_disks_part;
extern const ModelPart model_results_part;
extern const ModelPart model_policies_part;
extern const ModelPart model_faults_part;
extern const ModelPart model_workflow_part; /* which stands in place of a cluster */
extern const ModelPart model_plan_part;
