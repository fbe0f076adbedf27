/* What a workflow came to. */
#pragma once

#include "models/cluster/result.h"
#include "models/workflow/course.h"

typedef enum {
    MODEL_DURATION,    /* until the last shard is searchable */
    MODEL_FIRST_SHARD, /* until the first is */
    MODEL_PEAK_STORAGE,
    MODEL_STORAGE_FULL, /* the share of the time */
    MODEL_JOBS,
    MODEL_EXPIRED_JOBS,
    MODEL_FAILED_JOBS,
    MODEL_LOST_FILES, /* that had to be built again */
    MODEL_LOST_WORK,  /* the builders' time that had gone into them */
    MODEL_QUEUED,     /* the share of the builders' time in the batch queue */
    MODEL_UNATTENDED, /* and that in waiting for a poll or an operator */
    MODEL_CRAMPED,    /* the share of the fat nodes' time in waiting for scratch space */
    MODEL_DATABASE_RATE,
    MODEL_WORKFLOW_FIGURES
} ModelWorkflowFigure;

typedef struct {
    const char *key, *label;
    ModelFigureKind kind;
} ModelFigureName;

extern const ModelFigureName model_workflow_figures[MODEL_WORKFLOW_FIGURES];

typedef enum {
    MODEL_STAGE_ARRIVAL,
    MODEL_STAGE_PARSERS,
    MODEL_STAGE_NETWORK,
    MODEL_STAGE_BUILDERS,
    MODEL_STAGE_DATABASE,
    MODEL_STAGE_STORAGE,
    MODEL_STAGE_FAT_NODES,
    MODEL_STAGE_SHIPPING,
    MODEL_STAGES,
    /* These waits can be the bottleneck too, but have no utilisation. */
    MODEL_WAIT_IN_QUEUE = MODEL_STAGES,
    MODEL_WAIT_UNATTENDED,
    MODEL_WAIT_FOR_SCRATCH,
    MODEL_BOTTLENECKS
} ModelStage;

/* As in JSON. */
extern const char *const model_stage_names[MODEL_BOTTLENECKS];

typedef struct {
    SimOutcome outcome; /* COMPLETE; ENDED if it got stuck; or UNFINISHED */
    char *stuck;        /* what waits for what, or NULL */
    uint32_t replications;
    uint64_t files, firings;
    uint64_t shards;     /* the most of any replication */
    uint64_t duplicates; /* the same of files that were indexed once too often */
    bool is_random;

    /* All NAN unless it is complete. A workflow without chance has intervals of no width. */
    SimEstimate of[MODEL_WORKFLOW_FIGURES];
    double utilisation[MODEL_STAGES]; /* NAN for a stage that takes no time */
    ModelStage bottleneck;

    GArray *course; /* the first replication's ModelMilestones, in order */
    GPtrArray *warnings;
} ModelWorkflowResult;

void model_workflow_result_free(ModelWorkflowResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelWorkflowResult, model_workflow_result_free)

/* "finished", "stuck" or "unfinished". */
const char *model_workflow_verdict(const ModelWorkflowResult *result);

/* For simulate.c: */

/* One replication that has finished. */
typedef struct {
    double of[MODEL_WORKFLOW_FIGURES], utilisation[MODEL_STAGES];
    uint64_t shards, indexed;
} ModelWorkflowRun;

ModelWorkflowRun model_workflow_read(const ModelWorkflow *workflow, ModelCounters counters);
/* Sets the figures, and the warnings that follow from them. `count` may be 0. */
void model_workflow_sum_up(ModelWorkflowResult *result, const ModelWorkflow *workflow,
                           const ModelWorkflowRun *runs, uint32_t count);
