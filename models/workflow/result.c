#include "models/workflow/result.h"

#include "base/quantity.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

const ModelFigureName model_workflow_figures[] = {
    [MODEL_DURATION] = {"duration", "Time to finish", MODEL_TIME},
    [MODEL_FIRST_SHARD] = {"first_shard", "To the first shard", MODEL_TIME},
    [MODEL_PEAK_STORAGE] = {"peak_storage", "Peak storage", MODEL_SIZE},
    [MODEL_STORAGE_FULL] = {"storage_full", "Storage full", MODEL_SHARE},
    [MODEL_JOBS] = {"jobs", "Jobs", MODEL_NUMBER},
    [MODEL_EXPIRED_JOBS] = {"expired_jobs", "Jobs out of time", MODEL_NUMBER},
    [MODEL_FAILED_JOBS] = {"failed_jobs", "Jobs failed", MODEL_NUMBER},
    [MODEL_LOST_FILES] = {"lost_files", "Files built again", MODEL_NUMBER},
    [MODEL_LOST_WORK] = {"lost_work", "Building lost", MODEL_TIME},
    [MODEL_QUEUED] = {"queued", "Builders queued", MODEL_SHARE},
    [MODEL_UNATTENDED] = {"unattended", "Builders unattended", MODEL_SHARE},
    [MODEL_CRAMPED] = {"scratch_full", "Scratch full", MODEL_SHARE},
    [MODEL_DATABASE_RATE] = {"database_rate", "Database operations", MODEL_RATE},
};

const char *const model_stage_names[] = {
    [MODEL_STAGE_ARRIVAL] = "arrival",          [MODEL_STAGE_PARSERS] = "parsers",
    [MODEL_STAGE_NETWORK] = "network",          [MODEL_STAGE_BUILDERS] = "builders",
    [MODEL_STAGE_DATABASE] = "database",        [MODEL_STAGE_STORAGE] = "storage",
    [MODEL_STAGE_FAT_NODES] = "fat_nodes",      [MODEL_STAGE_SHIPPING] = "shipping",
    [MODEL_WAIT_IN_QUEUE] = "batch_queue",      [MODEL_WAIT_UNATTENDED] = "monitor_and_operator",
    [MODEL_WAIT_FOR_SCRATCH] = "scratch_space",
};

void model_workflow_result_free(ModelWorkflowResult *result)
{
    g_free(result->stuck);
    g_array_unref(result->course);
    g_ptr_array_unref(result->warnings);
    g_free(result);
}

const char *model_workflow_verdict(const ModelWorkflowResult *result)
{
    return result->outcome == SIM_RUN_COMPLETE ? "finished"
           : result->stuck                     ? "stuck"
                                               : "unfinished";
}

/* One replication */

static double share_of(double busy_s, guint64 servers, double duration_s)
{
    return busy_s > 0 ? fmin(busy_s / (double)servers / duration_s, 1) : NAN;
}

static void read_utilisation(ModelWorkflowRun *run, const ModelWorkflow *workflow,
                             ModelCounters counters)
{
    double duration_s = run->of[MODEL_DURATION], *share = run->utilisation;
    guint64 receivers =
        workflow->search_nodes ? MIN(workflow->search_nodes, run->shards) : run->shards;
    share[MODEL_STAGE_ARRIVAL] =
        share_of(model_time_at(workflow->arrival, workflow->size), 1, duration_s);
    share[MODEL_STAGE_PARSERS] =
        share_of(model_counter(counters, "parsed"), workflow->drives, duration_s);
    share[MODEL_STAGE_NETWORK] = share_of(model_counter(counters, "sent"), 1, duration_s);
    share[MODEL_STAGE_BUILDERS] =
        share_of(model_counter(counters, "built"), workflow->builders, duration_s);
    share[MODEL_STAGE_DATABASE] = share_of(model_counter(counters, "answered"), 1, duration_s);
    share[MODEL_STAGE_STORAGE] =
        workflow->storage > 0 ? fmin(run->of[MODEL_PEAK_STORAGE] / workflow->storage, 1) : NAN;
    share[MODEL_STAGE_FAT_NODES] =
        share_of(model_counter(counters, "optimised"), workflow->fat_nodes, duration_s);
    share[MODEL_STAGE_SHIPPING] =
        share_of(model_counter(counters, "shipped"), receivers, duration_s);
}

ModelWorkflowRun model_workflow_read(const ModelWorkflow *workflow, ModelCounters counters)
{
    enum { DONE, EXPIRED, FAILED }; /* the net's Reason */
    double duration_s = model_counter_greatest(counters, "searchable_at");
    double builders_s = (double)workflow->builders * duration_s;
    ModelWorkflowRun run = {
        .of = {[MODEL_DURATION] = duration_s,
               [MODEL_FIRST_SHARD] = model_counter_at(counters, "searchable_at", 0),
               [MODEL_PEAK_STORAGE] = model_counter_greatest(counters, "stored_before") *
                                      model_workflow_counts(workflow).index_bytes,
               [MODEL_STORAGE_FULL] = model_counter(counters, "full") / duration_s,
               [MODEL_JOBS] = model_counter(counters, "jobs"),
               [MODEL_EXPIRED_JOBS] = model_counter_at(counters, "stops", EXPIRED),
               [MODEL_FAILED_JOBS] = model_counter_at(counters, "stops", FAILED),
               [MODEL_LOST_FILES] = model_counter(counters, "restarts"),
               [MODEL_LOST_WORK] = model_counter(counters, "lost"),
               [MODEL_QUEUED] = fmin(model_counter(counters, "queueing") / builders_s, 1),
               [MODEL_UNATTENDED] = fmin(model_counter(counters, "unattended") / builders_s, 1),
               [MODEL_CRAMPED] =
                   model_counter(counters, "cramped") / (double)workflow->fat_nodes / duration_s,
               [MODEL_DATABASE_RATE] = model_counter(counters, "operations") / duration_s},
        .shards = model_counter_keys(counters, "shard_size"),
        .indexed = (uint64_t)model_counter(counters, "indexed")};
    read_utilisation(&run, workflow, counters);
    return run;
}

/* All of them */

static SimEstimate estimate_of(const ModelWorkflowRun *runs, uint32_t count,
                               ModelWorkflowFigure figure, bool is_random)
{
    if (count == 0)
        return (SimEstimate){NAN, NAN, NAN};
    g_autofree double *values = g_new(double, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = runs[i].of[figure];
    double mean = gsl_stats_mean(values, 1, count);
    if (is_random && count == 1)
        return (SimEstimate){mean, NAN, NAN};
    double reach =
        count > 1 ? sim_interval_reach(count) * gsl_stats_sd(values, 1, count) / sqrt(count) : 0;
    return (SimEstimate){mean, fmax(mean - reach, 0), mean + reach};
}

/* How much of the time a stage cannot take more, and the greatest part of that. */
typedef struct {
    double share, greatest;
    ModelStage cause;
} Occupation;

static void add_wait(Occupation *occupation, ModelStage wait, double share)
{
    occupation->share += share;
    if (share > occupation->greatest)
        *occupation = (Occupation){occupation->share, share, wait};
}

/* A machine that waits is as unavailable as one that works. */
static Occupation occupation_of(const ModelWorkflowResult *result, ModelStage stage)
{
    double busy = stage == MODEL_STAGE_STORAGE ? 0 : fmax(result->utilisation[stage], 0);
    Occupation occupation = {busy, busy, stage};
    if (stage == MODEL_STAGE_BUILDERS) {
        add_wait(&occupation, MODEL_WAIT_IN_QUEUE, result->of[MODEL_QUEUED].value);
        add_wait(&occupation, MODEL_WAIT_UNATTENDED, result->of[MODEL_UNATTENDED].value);
    } else if (stage == MODEL_STAGE_FAT_NODES) {
        add_wait(&occupation, MODEL_WAIT_FOR_SCRATCH, result->of[MODEL_CRAMPED].value);
    }
    return occupation;
}

/* Full storage is to blame if it explains most of the time that the busiest stage stood idle,
 * unless that stage is nearly always busy: slow fat nodes fill any storage. */
static ModelStage find_bottleneck(const ModelWorkflowResult *result)
{
    const double nearly_always = 0.8;
    Occupation most = occupation_of(result, MODEL_STAGE_BUILDERS);
    for (ModelStage stage = 0; stage < MODEL_STAGES; stage++) {
        if (occupation_of(result, stage).share > most.share)
            most = occupation_of(result, stage);
    }
    return most.share < nearly_always && result->of[MODEL_STORAGE_FULL].value > (1 - most.share) / 2
               ? MODEL_STAGE_STORAGE
               : most.cause;
}

static void warn(ModelWorkflowResult *result, const ModelWorkflow *workflow)
{
    if (result->duplicates > 0)
        g_ptr_array_add(
            result->warnings,
            g_strdup_printf("files were indexed again %s times, and each copy is in a shard",
                            base_format_count(result->duplicates).text));
    double asked = result->of[MODEL_DATABASE_RATE].value * workflow->database.operation;
    if (asked > 1)
        g_ptr_array_add(result->warnings,
                        g_strdup_printf("the polls bring the database's load to %s of what it can "
                                        "do, and the times leave them out; raise workflow.job.poll",
                                        base_format_share(asked).text));
    if (workflow->search_nodes > 0 && result->shards > workflow->search_nodes &&
        workflow->shard > 0 &&
        workflow->size * workflow->index_share <=
            (double)workflow->search_nodes * workflow->shard * (1 + 1e-12))
        g_ptr_array_add(
            result->warnings,
            g_strdup_printf("the builders' last shards are not full, so there are up to %s shards "
                            "for %s search nodes; some nodes get two",
                            base_format_count(result->shards).text,
                            base_format_count(workflow->search_nodes).text));
}

void model_workflow_sum_up(ModelWorkflowResult *result, const ModelWorkflow *workflow,
                           const ModelWorkflowRun *runs, uint32_t count)
{
    for (ModelWorkflowFigure figure = 0; figure < MODEL_WORKFLOW_FIGURES; figure++)
        result->of[figure] = estimate_of(runs, count, figure, result->is_random);
    for (ModelStage stage = 0; stage < MODEL_STAGES; stage++) {
        result->utilisation[stage] = count > 0 ? 0 : NAN;
        for (uint32_t i = 0; i < count; i++)
            result->utilisation[stage] += runs[i].utilisation[stage] / count;
    }
    for (uint32_t i = 0; i < count; i++) {
        result->shards = MAX(result->shards, runs[i].shards);
        result->duplicates =
            MAX(result->duplicates, runs[i].indexed - MIN(runs[i].indexed, result->files));
    }
    result->bottleneck = find_bottleneck(result);
    warn(result, workflow);
}
