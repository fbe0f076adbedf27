/* The keys under "workflow", what must hold between them, and the draws of jobs.tcpn. */
#include "base/quantity.h"
#include "models/limits.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

#include <math.h>
#include <string.h>

/* A workflow has no abstract units, so each of these needs its own. */

static bool read_amount(const ModelValue *value, BaseDimension dimension, double *amount,
                        GError **error)
{
    BaseQuantity quantity = {0};
    g_autoptr(GError) cause = NULL;
    if (!base_parse_quantity(value->input.text, dimension, &quantity, &cause))
        return model_value_refuse(value, error, "%s", cause->message);
    *amount = quantity.value;
    bool may_be_zero = dimension == BASE_TIME;
    double least = dimension == BASE_TIME ? MODEL_MIN_MAGNITUDE : 1;
    bool is_limit = !value->key->fallback && !g_str_equal(value->key->name, "workflow.size");
    return (*amount == 0 && may_be_zero) || (*amount >= least && *amount <= MODEL_MAX_BYTES) ||
           model_value_refuse(value, error, "\"%s\" is too %s", value->input.text,
                              *amount >= least ? "much"
                              : is_limit       ? "little; leave the key out for no limit"
                                               : "little");
}

static bool read_speed(const ModelValue *value, void *field, GError **error)
{
    return read_amount(value, BASE_BANDWIDTH, field, error);
}

static bool read_space(const ModelValue *value, void *field, GError **error)
{
    return read_amount(value, BASE_SIZE, field, error);
}

static bool read_span(const ModelValue *value, void *field, GError **error)
{
    return g_str_equal(value->input.text, "0") || read_amount(value, BASE_TIME, field, error);
}

static bool read_wait(const ModelValue *value, void *field, GError **error)
{
    ModelValue alone = *value;
    alone.units = &(ModelUnitsSeen){0};
    return model_read_delay(&alone, field, error) &&
           (!alone.units->first[MODEL_COST_UNITS].key ||
            model_value_refuse(value, error, "\"%s\" needs a unit, as in 2 h or exponential(30 d)",
                               value->input.text));
}

static const char *const answers[] = {[MODEL_YES] = "yes", [MODEL_NO] = "no", NULL};

static const ModelNeed with_text = {
    "workflow.text_share", .reason = "needs workflow.text_share, the text's part of the archive"};
static const ModelNeed with_shard = {"workflow.shard", .reason = "needs workflow.shard"};
static const ModelNeed with_scratch = {"workflow.scratch", .reason = "needs workflow.scratch"};
static const ModelNeed with_arrival = {"workflow.arrival", .reason = "needs workflow.arrival"};
static const ModelNeed with_failure = {
    "workflow.job.failure", .reason = "needs workflow.job.failure, the time until a job fails"};

static const ModelKey keys[] = {
    {OWN_KEY(workflow.size, read_space)},
    {OWN_KEY(workflow.file, read_space), .fallback = "100 MB"},
    {WHOLE(workflow.drives, 1, MODEL_MAX_DRIVES), .fallback = "1"},
    {OWN_KEY(workflow.drive_size, read_space)},
    {OWN_KEY(workflow.arrival, read_speed)},
    {OWN_KEY(workflow.rescan, read_span), .needs = {&with_arrival}},
    {OWN_KEY(workflow.parse, read_speed)},
    {NUMBER(workflow.text_share, 1e-6, 100, true)},
    {OWN_KEY(workflow.network, read_speed), .needs = {&with_text}},

    {WHOLE(workflow.builders, 1, MODEL_MAX_BUILDERS), .fallback = "1"},
    {OWN_KEY(workflow.build, read_speed)},
    {NUMBER(workflow.index_share, 1e-6, 100, true), .fallback = "10%"},
    {OWN_KEY(workflow.shard, read_space)},
    {OWN_KEY(workflow.storage, read_space)},
    {OWN_KEY(workflow.job.wait, read_wait)},
    {OWN_KEY(workflow.job.limit, read_span)},
    {OWN_KEY(workflow.job.poll, read_span)},
    {OWN_KEY(workflow.job.failure, read_wait)},
    {OWN_KEY(workflow.job.repair, read_wait), .needs = {&with_failure}},

    {WHOLE(workflow.fat_nodes, 1, MODEL_MAX_BUILDERS), .fallback = "1"},
    {OWN_KEY(workflow.optimise, read_speed)},
    {OWN_KEY(workflow.scratch, read_space), .needs = {&with_shard}},
    {NUMBER(workflow.scratch_factor, 1, 100, false), .fallback = "3", .needs = {&with_scratch}},
    {OWN_KEY(workflow.ship, read_speed)},
    {WHOLE(workflow.search_nodes, 1, MODEL_MAX_MACHINES)},

    {OWN_KEY(workflow.database.operation, read_span)},
    {CHOICE(workflow.database.cache, answers)},
    {CHOICE(workflow.database.tracks, answers)},
    {.name = NULL},
};

/* The rules */

static bool check_counts(const ModelScenario *scenario, GError **error)
{
    const ModelWorkflow *workflow = &scenario->workflow;
    if (workflow->size == 0)
        return model_scenario_refuse(scenario, "workflow.size", error,
                                     "give the size of the archive, such as 20 TB");
    if (workflow->size / workflow->file > MODEL_MAX_ARCHIVE_FILES)
        return model_scenario_refuse(scenario, "workflow.file", error,
                                     "makes more than the limit of %s files",
                                     base_format_count(MODEL_MAX_ARCHIVE_FILES).text);
    ModelWorkflowCounts counts = model_workflow_counts(workflow);
    return counts.shard == 0 || counts.files / counts.shard <= MODEL_MAX_SHARDS ||
           model_scenario_refuse(scenario, "workflow.shard", error,
                                 "makes more than the limit of %s shards",
                                 base_format_count(MODEL_MAX_SHARDS).text);
}

/* Whoever writes 10 most likely means 10%. */
static bool check_share(const ModelScenario *scenario, const char *key, double share,
                        GError **error)
{
    return share <= 1 || strchr(model_scenario_input(scenario, key)->text, '%') ||
           model_scenario_refuse(scenario, key, error, "write %g%% or, if it is meant, %g%%", share,
                                 100 * share);
}

static bool check_spaces(const ModelScenario *scenario, GError **error)
{
    const ModelWorkflow *workflow = &scenario->workflow;
    double index = workflow->size * workflow->index_share;
    double shard = workflow->shard > 0 ? fmin(workflow->shard, index) : index;
    if (workflow->storage > 0 && workflow->storage < shard)
        return model_scenario_refuse(
            scenario, "workflow.storage", error,
            "cannot hold a shard of %s; add storage, or lower workflow.shard",
            base_format_size(shard).text);
    double needed = workflow->scratch_factor * shard;
    return workflow->scratch == 0 || workflow->scratch >= needed * (1 - 1e-12) ||
           model_scenario_refuse(
               scenario, "workflow.scratch", error,
               "optimising a shard of %s takes %s, by workflow.scratch_factor; add scratch space, "
               "or lower workflow.shard to %s",
               base_format_size(shard).text, base_format_size(needed).text,
               base_format_size(workflow->scratch / workflow->scratch_factor).text);
}

static bool check_times(const ModelScenario *scenario, GError **error)
{
    const ModelWorkflow *workflow = &scenario->workflow;
    if (workflow->arrival + workflow->parse + workflow->network + workflow->build == 0)
        return model_scenario_refuse(scenario, "workflow.build", error,
                                     "no file takes any time; give this or workflow.parse, as in "
                                     "20 MB/s");
    double bytes = model_workflow_counts(workflow).file_bytes;
    double file_s = model_time_at(workflow->network, bytes * workflow->text_share) +
                    model_time_at(workflow->build, bytes);
    if (workflow->job.limit > 0 && workflow->job.limit <= file_s)
        return model_scenario_refuse(scenario, "workflow.job.limit", error,
                                     "no job would finish a file, which takes %s",
                                     base_format_time(file_s).text);
    return !workflow->job.failure.family || workflow->job.failure.mean > 0 ||
           model_scenario_refuse(scenario, "workflow.job.failure", error, "give a time above 0");
}

static void warn_of_drives(ModelScenario *scenario)
{
    const ModelWorkflow *workflow = &scenario->workflow;
    double room = (double)workflow->drives * workflow->drive_size;
    if (room > 0 && room < workflow->size)
        model_scenario_warn(
            scenario, model_scenario_input(scenario, "workflow.drive_size")->at,
            "workflow.drive_size: the drives hold %s, less than the archive's %s. That needs %s "
            "drives; the figures take it to fit",
            base_format_size(room).text, base_format_size(workflow->size).text,
            base_format_count((guint64)ceil(workflow->size / workflow->drive_size)).text);
}

static bool check(ModelScenario *scenario, GError **error)
{
    if (!scenario->is_workflow)
        return true;
    scenario->units = MODEL_SECONDS;
    warn_of_drives(scenario);
    return check_share(scenario, "workflow.text_share", scenario->workflow.text_share, error) &&
           check_share(scenario, "workflow.index_share", scenario->workflow.index_share, error) &&
           check_counts(scenario, error) && check_spaces(scenario, error) &&
           check_times(scenario, error);
}

/* The draws. With streams of its own, a builder meets the same luck in every variant. */

typedef struct {
    SimRandom wait, failure, repair;
} Luck;

static void *new_state(const ModelFactsOptions *options)
{
    const ModelScenario *scenario = options->scenario;
    SimRandom all = sim_random_stream(scenario->run.seed, options->replication, "jobs");
    Luck *luck = g_new(Luck, scenario->workflow.builders);
    for (int64_t builder = 0; builder < (int64_t)scenario->workflow.builders; builder++)
        luck[builder] = (Luck){sim_random_keyed(&all, (int64_t[]){builder, 0}, 2),
                               sim_random_keyed(&all, (int64_t[]){builder, 1}, 2),
                               sim_random_keyed(&all, (int64_t[]){builder, 2}, 2)};
    return luck;
}

#define DRAWN(name, field)                                                                         \
    static const char *name(void *facts, const PetriWord *arguments, PetriWord *result)            \
    {                                                                                              \
        const ModelWorkflow *workflow = &model_facts_options(facts)->scenario->workflow;           \
        Luck *luck = model_facts_state(facts, &model_workflow_part);                               \
        if ((uint64_t)arguments[0].whole >= workflow->builders)                                    \
            return "there is no such builder";                                                     \
        result->real = model_delay_draw(workflow->job.field, &luck[arguments[0].whole].field);     \
        return NULL;                                                                               \
    }

DRAWN(time_in_queue, wait)
DRAWN(time_to_job_failure, failure)
DRAWN(time_for_operator, repair)

static const PetriExtern externs[] = {
    {"time_in_queue", "int -> real", true, time_in_queue},
    {"time_to_job_failure", "int -> real", true, time_to_job_failure},
    {"time_for_operator", "int -> real", true, time_for_operator},
    {0},
};

const ModelPart model_workflow_part = {keys, check, .externs = externs, .new_state = new_state,
                                       .free_state = g_free};
