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
    [MODEL_EXPIRED_JOBS] = {"expired_jobs", "  out of time", MODEL_NUMBER},
    [MODEL_FAILED_JOBS] = {"failed_jobs", "  failed", MODEL_NUMBER},
    [MODEL_LOST_FILES] = {"lost_files", "Files built again", MODEL_NUMBER},
    [MODEL_LOST_WORK] = {"lost_work", "Building lost", MODEL_TIME},
    [MODEL_QUEUED] = {"queued", "Builders queued", MODEL_SHARE},
    [MODEL_UNATTENDED] = {"unattended", "Builders unattended", MODEL_SHARE},
    [MODEL_DATABASE_RATE] = {"database_rate", "Database operations", MODEL_RATE},
};

const char *const model_stage_names[] = {
    [MODEL_STAGE_ARRIVAL] = "arrival",     [MODEL_STAGE_PARSERS] = "parsers",
    [MODEL_STAGE_NETWORK] = "network",     [MODEL_STAGE_BUILDERS] = "builders",
    [MODEL_STAGE_DATABASE] = "database",   [MODEL_STAGE_STORAGE] = "storage",
    [MODEL_STAGE_FAT_NODES] = "fat_nodes", [MODEL_STAGE_SHIPPING] = "shipping",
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

typedef struct {
    const PetriNet *net;
    const PetriSimulation *simulation;
} Ledger;

typedef struct {
    const double *of;
    size_t count;
} Charges;

static Charges charges_of(Ledger ledger, const char *counter)
{
    unsigned number;
    if (!g_ptr_array_find_with_equal_func(ledger.net->counters, counter, g_str_equal, &number))
        return (Charges){0};
    const GArray *charges = petri_simulation_charges(ledger.simulation, number);
    return (Charges){(const void *)charges->data, charges->len};
}

static double charge_at(Ledger ledger, const char *counter, size_t key)
{
    Charges charges = charges_of(ledger, counter);
    return key < charges.count ? charges.of[key] : 0;
}

static double greatest(Ledger ledger, const char *counter)
{
    Charges charges = charges_of(ledger, counter);
    return charges.count > 0 ? gsl_stats_max(charges.of, 1, charges.count) : 0;
}

static double total(Ledger ledger, const char *counter)
{
    return charge_at(ledger, counter, 0);
}

double model_workflow_charged(const PetriNet *net, const PetriSimulation *simulation,
                              const char *counter)
{
    return total((Ledger){net, simulation}, counter);
}

static double share_of(double busy_s, guint64 servers, double duration_s)
{
    return busy_s > 0 ? fmin(busy_s / (double)servers / duration_s, 1) : NAN;
}

static void read_utilisation(ModelWorkflowRun *run, const ModelWorkflow *workflow, Ledger ledger)
{
    double duration_s = run->of[MODEL_DURATION], *share = run->utilisation;
    guint64 receivers =
        workflow->search_nodes ? MIN(workflow->search_nodes, run->shards) : run->shards;
    share[MODEL_STAGE_ARRIVAL] =
        share_of(model_time_at(workflow->arrival, workflow->size), 1, duration_s);
    share[MODEL_STAGE_PARSERS] = share_of(total(ledger, "parsed"), workflow->drives, duration_s);
    share[MODEL_STAGE_NETWORK] = share_of(total(ledger, "sent"), 1, duration_s);
    share[MODEL_STAGE_BUILDERS] = share_of(total(ledger, "built"), workflow->builders, duration_s);
    share[MODEL_STAGE_DATABASE] =
        share_of(total(ledger, "operations") * workflow->database.operation, 1, duration_s);
    share[MODEL_STAGE_STORAGE] =
        workflow->storage > 0 ? fmin(run->of[MODEL_PEAK_STORAGE] / workflow->storage, 1) : NAN;
    share[MODEL_STAGE_FAT_NODES] =
        share_of(total(ledger, "optimised"), workflow->fat_nodes, duration_s);
    share[MODEL_STAGE_SHIPPING] = share_of(total(ledger, "shipped"), receivers, duration_s);
}

ModelWorkflowRun model_workflow_read(const ModelWorkflow *workflow, const PetriNet *net,
                                     const PetriSimulation *simulation)
{
    enum { DONE, EXPIRED, FAILED }; /* the net's Reason */
    Ledger ledger = {net, simulation};
    double duration_s = greatest(ledger, "searchable_at");
    double builders_s = (double)workflow->builders * duration_s;
    ModelWorkflowRun run = {
        .of = {[MODEL_DURATION] = duration_s,
               [MODEL_FIRST_SHARD] = charge_at(ledger, "searchable_at", 0),
               [MODEL_PEAK_STORAGE] =
                   greatest(ledger, "stored_before") * model_workflow_counts(workflow).index_bytes,
               [MODEL_STORAGE_FULL] = total(ledger, "full") / duration_s,
               [MODEL_JOBS] = total(ledger, "jobs"),
               [MODEL_EXPIRED_JOBS] = charge_at(ledger, "stops", EXPIRED),
               [MODEL_FAILED_JOBS] = charge_at(ledger, "stops", FAILED),
               [MODEL_LOST_FILES] = total(ledger, "restarts"),
               [MODEL_LOST_WORK] = total(ledger, "lost"),
               [MODEL_QUEUED] = fmin(total(ledger, "queueing") / builders_s, 1),
               [MODEL_UNATTENDED] = fmin(total(ledger, "unattended") / builders_s, 1),
               [MODEL_DATABASE_RATE] = total(ledger, "operations") / duration_s},
        .shards = charges_of(ledger, "shard_size").count,
        .indexed = (uint64_t)total(ledger, "indexed")};
    read_utilisation(&run, workflow, ledger);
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

/* A builder that waits for the batch system or an operator is as unavailable as one that works.
 * Full storage is to blame if it explains most of the time that the busiest stage stood idle,
 * unless that stage is nearly always busy: slow fat nodes fill any storage. */
static ModelStage find_bottleneck(const ModelWorkflowResult *result)
{
    const double nearly_always = 0.8;
    ModelStage busiest = MODEL_STAGE_BUILDERS;
    double most = fmax(result->utilisation[busiest], 0) + result->of[MODEL_QUEUED].value +
                  result->of[MODEL_UNATTENDED].value;
    for (ModelStage stage = 0; stage < MODEL_STAGES; stage++) {
        if (stage != MODEL_STAGE_STORAGE && result->utilisation[stage] > most)
            most = result->utilisation[busiest = stage];
    }
    return most < nearly_always && result->of[MODEL_STORAGE_FULL].value > (1 - most) / 2
               ? MODEL_STAGE_STORAGE
               : busiest;
}

static void warn(ModelWorkflowResult *result, const ModelWorkflow *workflow)
{
    if (result->duplicates > 0)
        g_ptr_array_add(
            result->warnings,
            g_strdup_printf("files were indexed again %s times, and each copy is in a shard",
                            base_format_count(result->duplicates).text));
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
