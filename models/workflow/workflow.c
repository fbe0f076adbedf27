#include "models/workflow/workflow.h"

#include <math.h>

/* So that 1 TB holds exactly 100,000 indexes of 10 MB. */
static const double rounding = 1e-12;

static guint64 count_up(double amount, double each)
{
    return (guint64)fmin(ceil(amount / each * (1 - rounding)), 0x1p62);
}

static guint64 count_down(double amount, double each)
{
    return (guint64)fmin(floor(amount / each * (1 + rounding)), 0x1p62);
}

/* A shard takes the file that brings it to its limit. Storage of just that size has room. */
ModelWorkflowCounts model_workflow_counts(const ModelWorkflow *workflow)
{
    ModelWorkflowCounts counts = {.files = count_up(workflow->size, workflow->file)};
    counts.file_bytes = workflow->size / (double)counts.files;
    counts.index_bytes = counts.file_bytes * workflow->index_share;
    counts.shard = workflow->shard > 0 ? count_up(workflow->shard, counts.index_bytes) : 0;
    if (workflow->storage > 0)
        counts.storage =
            MAX(count_down(workflow->storage, counts.index_bytes), MAX(counts.shard, 1));
    if (workflow->scratch > 0)
        counts.scratch = MAX(count_down(workflow->scratch, counts.index_bytes), 1);
    return counts;
}

static bool is_random(ModelDelay delay)
{
    return delay.family && delay.family != sim_family_find("constant");
}

bool model_workflow_is_random(const ModelWorkflow *workflow)
{
    return is_random(workflow->job.wait) || is_random(workflow->job.failure) ||
           is_random(workflow->job.repair);
}

/* A file must stay small beside a drive's share, a builder's, a shard and the life of a job. The
 * shard stays a whole number of files, so that its limit is met as exactly as before. Without a
 * cache the database's work grows faster than the files, so no copy can stand for them. */
ModelWorkflow model_workflow_coarsen(const ModelWorkflow *workflow, guint64 files)
{
    const double parts = 200;
    if (workflow->database.cache == MODEL_NO && workflow->database.operation > 0)
        return *workflow;
    ModelWorkflowCounts counts = model_workflow_counts(workflow);
    double sharers = (double)MAX(workflow->drives, workflow->builders);
    double grain = (double)counts.files / fmax((double)files, parts * sharers);
    const double lives[] = {workflow->job.limit, workflow->job.failure.mean};
    for (size_t i = 0; i < G_N_ELEMENTS(lives); i++) {
        if (lives[i] > 0 && workflow->build > 0)
            grain = fmin(grain, lives[i] * workflow->build / counts.file_bytes / parts);
    }
    if (counts.shard > 0 && counts.shard < counts.files)
        grain = (double)counts.shard / ceil(fmax((double)counts.shard / grain, parts));
    ModelWorkflow coarse = *workflow;
    if (grain > 1) {
        coarse.file = counts.file_bytes * grain;
        coarse.database.operation *= grain;
    }
    return coarse;
}
