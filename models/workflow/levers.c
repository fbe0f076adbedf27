#include "models/workflow/levers.h"

#include "models/limits.h"

#include <math.h>

enum { RANDOM_RUNS = 4 };

/* Improves one thing, and says whether the workflow has it. */
typedef bool (*Pull)(ModelWorkflow *workflow);

static bool double_count(guint64 *count, guint64 most, double speed)
{
    *count *= 2;
    return speed > 0 && *count <= most;
}

static bool more_drives(ModelWorkflow *workflow)
{
    return double_count(&workflow->drives, MODEL_MAX_DRIVES, workflow->parse);
}

static bool more_builders(ModelWorkflow *workflow)
{
    return double_count(&workflow->builders, MODEL_MAX_BUILDERS, workflow->build);
}

static bool more_fat_nodes(ModelWorkflow *workflow)
{
    return double_count(&workflow->fat_nodes, MODEL_MAX_BUILDERS,
                        workflow->optimise + workflow->scratch);
}

#define SCALED(name, field, factor)                                                                \
    static bool name(ModelWorkflow *workflow)                                                      \
    {                                                                                              \
        return (workflow->field *= (factor)) > 0;                                                  \
    }

SCALED(faster_arrival, arrival, 2)
SCALED(faster_parsing, parse, 2)
SCALED(faster_building, build, 2)
SCALED(faster_optimising, optimise, 2)
SCALED(faster_network, network, 2)
SCALED(longer_jobs, job.limit, 2)
SCALED(faster_database, database.operation, 0.5)
SCALED(more_storage, storage, 2)
SCALED(more_scratch, scratch, 2)
SCALED(faster_shipping, ship, 2)

static bool more_search_nodes(ModelWorkflow *workflow)
{
    return workflow->search_nodes > 0 &&
           double_count(&workflow->search_nodes, MODEL_MAX_MACHINES, workflow->ship);
}

static bool remove_delay(ModelDelay *delay)
{
    bool had_one = delay->mean > 0;
    *delay = (ModelDelay){0};
    return had_one;
}

static bool no_queue(ModelWorkflow *workflow)
{
    return remove_delay(&workflow->job.wait);
}

static bool no_operator(ModelWorkflow *workflow)
{
    return remove_delay(&workflow->job.repair);
}

/* Only where the storage could not hold a shard of each of those builders. */
static bool more_builders_and_storage(ModelWorkflow *workflow)
{
    return more_builders(workflow) &&
           workflow->storage < (double)workflow->builders * workflow->shard &&
           more_storage(workflow);
}

static const struct {
    const char *key, *change;
    Pull pull;
} levers[] = {
    {"workflow.arrival", "files arriving twice as fast", faster_arrival},
    {"workflow.drives", "twice the drives, each with a parser", more_drives},
    {"workflow.parse", "parsing twice as fast", faster_parsing},
    {"workflow.network", "a network twice as fast", faster_network},
    {"workflow.builders", "twice the builders", more_builders},
    {"workflow.builders+workflow.storage", "twice the builders and the shared storage",
     more_builders_and_storage},
    {"workflow.build", "building twice as fast", faster_building},
    {"workflow.job.wait", "no wait in the batch queue", no_queue},
    {"workflow.job.repair", "submitting a failed job again at once", no_operator},
    {"workflow.job.limit", "twice the time for a job", longer_jobs},
    {"workflow.database.operation", "a database twice as fast", faster_database},
    {"workflow.storage", "twice the shared storage", more_storage},
    {"workflow.fat_nodes", "twice the fat nodes", more_fat_nodes},
    {"workflow.optimise", "optimising twice as fast", faster_optimising},
    {"workflow.scratch", "twice the scratch space", more_scratch},
    {"workflow.ship", "shipping twice as fast", faster_shipping},
    {"workflow.search_nodes", "twice the search nodes", more_search_nodes},
};

/* False on an error or an interruption. The duration is NAN if it gets stuck. */
static bool find_duration(const ModelScenario *scenario, ModelWorkflowOptions options,
                          double *duration_s, GError **error)
{
    g_autoptr(ModelWorkflowResult) result = model_workflow_estimate(scenario, options, error);
    *duration_s = result ? result->of[MODEL_DURATION].value : NAN;
    return result && result->outcome != SIM_RUN_UNFINISHED;
}

static int greatest_saving_first(const void *first, const void *second)
{
    double a = fmax(((const ModelLever *)first)->saving, -INFINITY),
           b = fmax(((const ModelLever *)second)->saving, -INFINITY);
    return (a < b) - (a > b);
}

GArray *model_workflow_levers(const ModelScenario *scenario, ModelWorkflowOptions options,
                              GError **error)
{
    ModelScenario present = *scenario;
    present.run.replications = model_workflow_is_random(&scenario->workflow) ? RANDOM_RUNS : 1;
    options.follower = NULL;
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(ModelLever));
    GError *failure = NULL;
    double before_s, after_s;
    bool goes_on = find_duration(&present, options, &before_s, &failure) && before_s > 0;
    for (size_t i = 0; goes_on && i < G_N_ELEMENTS(levers); i++) {
        ModelScenario changed = present;
        if (!levers[i].pull(&changed.workflow))
            continue;
        goes_on = find_duration(&changed, options, &after_s, &failure);
        ModelLever lever = {levers[i].key, levers[i].change, 1 - after_s / before_s};
        g_array_append_val(found, lever);
    }
    if (failure) {
        g_propagate_error(error, failure);
        return NULL;
    }
    g_array_sort(g_array_set_size(found, goes_on ? found->len : 0), greatest_saving_first);
    return g_steal_pointer(&found);
}
