#include "models/workflow/settings.h"

#include "models/parameters.h"

static void set_files(const ModelWorkflow *workflow, ModelWorkflowCounts counts,
                      GPtrArray *settings)
{
    double bytes = counts.file_bytes;
    model_set_whole(settings, "files", (int64_t)counts.files);
    model_set_whole(settings, "drives", (int64_t)workflow->drives);
    model_set_real(
        settings, "appearing",
        model_time_at(workflow->arrival, bytes * (double)MIN(workflow->drives, counts.files)));
    model_set_real(settings, "rescanning", workflow->rescan);
    model_set_real(settings, "parsing", model_time_at(workflow->parse, bytes));
    model_set_real(settings, "sending",
                   model_time_at(workflow->network, bytes * workflow->text_share));
    model_set_real(settings, "building", model_time_at(workflow->build, bytes));
    model_set_bool(settings, "tracked", workflow->database.tracks == MODEL_YES);
    model_set_bool(settings, "cached", workflow->database.cache == MODEL_YES);
    model_set_real(settings, "operating",
                   workflow->database.tracks == MODEL_YES ? workflow->database.operation : 0);
}

static void set_shards(const ModelWorkflow *workflow, ModelWorkflowCounts counts,
                       GPtrArray *settings)
{
    model_set_whole(settings, "builders", (int64_t)workflow->builders);
    model_set_real(settings, "time_limit", workflow->job.limit);
    model_set_real(settings, "polling", workflow->job.poll);
    model_set_bool(settings, "failing", workflow->job.failure.family != NULL);
    model_set_whole(settings, "shard_limit", counts.shard ? (int64_t)counts.shard : G_MAXINT64);
    model_set_whole(settings, "storage", (int64_t)counts.storage);
    model_set_whole(settings, "fat_nodes", (int64_t)workflow->fat_nodes);
    model_set_whole(settings, "scratch", (int64_t)counts.scratch);
    model_set_real(settings, "scratch_factor", workflow->scratch_factor);
    model_set_real(settings, "optimising", model_time_at(workflow->optimise, counts.index_bytes));
    model_set_real(settings, "shipping", model_time_at(workflow->ship, counts.index_bytes));
    model_set_whole(settings, "search_nodes", (int64_t)workflow->search_nodes);
}

void model_workflow_set_parameters(const ModelWorkflow *workflow, GPtrArray *settings)
{
    ModelWorkflowCounts counts = model_workflow_counts(workflow);
    set_files(workflow, counts, settings);
    set_shards(workflow, counts, settings);
}
