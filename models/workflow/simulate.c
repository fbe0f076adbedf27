#include "models/workflow/simulate.h"

#include "base/quantity.h"
#include "models/cluster/facts.h"
#include "models/cluster/nets.h"
#include "petri/marking.h"

#include <math.h>

enum {
    FIRINGS_PER_FILE = 5, /* the fewest */
    SLICE_FIRINGS = 200000,
    FUTILE_JOBS = 2000, /* for each builder, one after another, before it counts as stuck */
    FEWEST_RUNS = 2,
    MOST_RUNS = 20,
    FILES_IN_ALL_RUNS = 4000000,
    COARSE_FILES = 20000,
};

typedef struct {
    const ModelScenario *scenario;
    ModelWorkflowOptions options;
    ModelWorkflowCounts counts;
    ModelWorkflowResult *result;
    ModelWorkflowRun *runs; /* these three by replication */
    char **stuck;
    uint64_t *firings;
} Experiment;

typedef struct {
    const Experiment *experiment;
    uint32_t index;
    PetriNet *net;
    ModelFacts *facts;
    PetriSimulation *simulation;
    const PetriFollower *follower;
    ModelCourse course;  /* kept by the first */
    double progress;     /* files indexed or searchable */
    double jobs_by_then; /* when that last rose */
} Replication;

static void replication_free(Replication *replication)
{
    if (replication->simulation)
        petri_unfollow(replication->follower);
    g_clear_pointer(&replication->simulation, petri_simulation_free);
    g_clear_pointer(&replication->net, petri_net_free);
    model_facts_free(replication->facts);
    g_free(replication);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replication, replication_free)

static void *start(SimShare share, void *data, GError **error)
{
    const Experiment *experiment = data;
    const ModelScenario *scenario = experiment->scenario;
    g_autoptr(Replication) replication = g_new(Replication, 1);
    *replication =
        (Replication){experiment,
                      share.index,
                      model_net_load(scenario, 0, experiment->options.settings, error),
                      model_facts_new((ModelFactsOptions){scenario, .replication = share.index}),
                      .follower = share.index == 0 ? experiment->options.follower : NULL,
                      .course = {experiment->counts, .milestones = experiment->result->course}};
    if (!replication->net)
        return NULL;
    /* Files that wait for the first job may all pass at one instant, if building takes no time. */
    PetriSimulationOptions options = {.seed = scenario->run.seed,
                                      .replication = share.index,
                                      .context = replication->facts,
                                      .instant_firings = PETRI_DEFAULT_INSTANT_FIRINGS +
                                                         32 * experiment->counts.files};
    petri_tap(replication->follower, replication->net);
    replication->simulation = petri_follow(replication->follower, replication->net, options, error);
    return replication->simulation ? g_steal_pointer(&replication) : NULL;
}

static ModelCounters counters_of(const Replication *replication)
{
    return (ModelCounters){replication->net, replication->simulation};
}

static double charged(const Replication *replication, const char *counter)
{
    return model_counter(counters_of(replication), counter);
}

/* Jobs that run out of time or fail keep a net alive that gets nowhere. */
static bool goes_in_circles(Replication *replication)
{
    double progress = charged(replication, "indexed") + charged(replication, "searchable");
    double jobs = charged(replication, "jobs");
    if (progress > replication->progress) {
        replication->progress = progress;
        replication->jobs_by_then = jobs;
    }
    return jobs - replication->jobs_by_then >
           FUTILE_JOBS * (double)replication->experiment->scenario->workflow.builders;
}

static char *explain_standstill(const Replication *replication, bool is_dead)
{
    const ModelWorkflow *workflow = &replication->experiment->scenario->workflow;
    ModelWorkflowCounts counts = replication->experiment->counts;
    double indexed = charged(replication, "indexed"),
           now = petri_simulation_now(replication->simulation);
    BaseText share = base_format_share(indexed / (double)counts.files);
    if (counts.storage > 0 &&
        indexed - charged(replication, "searchable") >= (double)counts.storage)
        return g_strdup_printf(
            "with %s indexed, the builders wait for room in the shared storage, and that waits for "
            "a shard to fill: its %s are all in unfinished shards. Raise workflow.storage to %s, "
            "or lower workflow.builders or workflow.shard",
            share.text, base_format_size(workflow->storage).text,
            base_format_size(
                fmin((double)workflow->builders * (double)counts.shard, (double)counts.files) *
                counts.index_bytes)
                .text);
    if (!is_dead)
        return g_strdup_printf(
            "with %s indexed, the files wait for a job that lasts: %s jobs in a "
            "row finished none. Raise workflow.job.limit or workflow.job.failure",
            share.text, base_format_count(FUTILE_JOBS * workflow->builders).text);
    g_autofree char *marking = petri_marking_text(replication->net, replication->simulation);
    return g_strdup_printf("after %s, with %s indexed, nothing can move. The net's marking:\n%s",
                           base_format_time(now).text, share.text, marking);
}

static SimOutcome advance(void *state, uint64_t target, uint64_t *done, GError **error)
{
    Replication *replication = state;
    const Experiment *experiment = replication->experiment;
    uint64_t slice = CLAMP(FIRINGS_PER_FILE * target / MODEL_MILESTONES, 1, SLICE_FIRINGS);
    PetriGoal goal = {.firings = petri_simulation_firings(replication->simulation) + slice};
    PetriStop stop = petri_simulation_run(replication->simulation, goal, error);
    if (stop == PETRI_FAILED)
        return SIM_RUN_FAILED;
    *done = MIN((uint64_t)charged(replication, "indexed"), target);
    if (replication->index == 0)
        model_course_catch_up(&replication->course, counters_of(replication));
    if (stop == PETRI_ENDED) {
        experiment->runs[replication->index] =
            model_workflow_read(&experiment->scenario->workflow, counters_of(replication));
        return SIM_RUN_COMPLETE;
    }
    if (stop != PETRI_DEAD && !goes_in_circles(replication))
        return SIM_RUN_UNFINISHED;
    experiment->stuck[replication->index] = explain_standstill(replication, stop == PETRI_DEAD);
    return SIM_RUN_ENDED;
}

static void finish(void *state, uint32_t index, void *data)
{
    g_autoptr(Replication) replication = state;
    if (index == 0)
        model_course_end(&replication->course);
    ((Experiment *)data)->firings[index] = petri_simulation_firings(replication->simulation);
}

static bool pass_on_progress(SimProgress progress, void *data)
{
    const ModelWorkflowOptions *options = &((const Experiment *)data)->options;
    return !options->progress || options->progress(progress, options->data);
}

static uint32_t replications_of(const ModelScenario *scenario, uint64_t files)
{
    if (scenario->run.replications > 0)
        return (uint32_t)scenario->run.replications;
    if (!model_workflow_is_random(&scenario->workflow))
        return 1;
    return (uint32_t)CLAMP(FILES_IN_ALL_RUNS / files, FEWEST_RUNS, MOST_RUNS);
}

ModelWorkflowResult *model_workflow_simulate(const ModelScenario *scenario,
                                             ModelWorkflowOptions options, GError **error)
{
    ModelWorkflowCounts counts = model_workflow_counts(&scenario->workflow);
    uint32_t count = replications_of(scenario, counts.files);
    g_autoptr(ModelWorkflowResult) result = g_new(ModelWorkflowResult, 1);
    *result = (ModelWorkflowResult){.replications = count,
                                    .files = counts.files,
                                    .is_random = model_workflow_is_random(&scenario->workflow),
                                    .course = g_array_new(false, true, sizeof(ModelMilestone)),
                                    .warnings = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_size(result->course, 1);
    g_autofree ModelWorkflowRun *runs = g_new0(ModelWorkflowRun, count);
    g_autofree char **stuck = g_new0(char *, count);
    g_autofree uint64_t *firings = g_new0(uint64_t, count);
    Experiment experiment = {scenario, options, counts, result, runs, stuck, firings};
    SimRun run = {
        counts.files * count,        count, options.threads, &experiment, start, advance, finish,
        .progress = pass_on_progress};
    result->outcome = sim_run(&run, error);
    for (uint32_t i = 0; i < count; i++) {
        result->firings += firings[i];
        if (!result->stuck)
            result->stuck = g_steal_pointer(&stuck[i]);
        g_free(stuck[i]);
    }
    if (result->outcome == SIM_RUN_FAILED)
        return NULL;
    model_workflow_sum_up(result, &scenario->workflow, runs,
                          result->outcome == SIM_RUN_COMPLETE ? count : 0);
    return g_steal_pointer(&result);
}

ModelWorkflowResult *model_workflow_estimate(const ModelScenario *scenario,
                                             ModelWorkflowOptions options, GError **error)
{
    ModelScenario coarse = *scenario;
    coarse.workflow = model_workflow_coarsen(&scenario->workflow, COARSE_FILES);
    return model_workflow_simulate(&coarse, options, error);
}
