#include "models/cluster/replication.h"

#include "models/cluster/nets.h"
#include "petri/marking.h"

#include <math.h>

enum {
    SLICE_FIRINGS = 200000,
    FEWEST_UNDER_LOAD = 100,
    FIRINGS_PER_REQUEST = 16, /* more than any request of the shipped nets takes */
};

#define MEMORY_BYTES ((size_t)1 << 30)

struct ModelReplication {
    PetriNet *net;
    ModelFacts *facts;
    PetriSimulation *simulation;
    const PetriFollower *follower;
    unsigned latency, backlog, ending; /* monitors; the last sees each query end */
    uint64_t queries;
    bool draining;
    double cleared;      /* when the last query was answered; 0 until then */
    GHashTable *charges; /* as in a record, but the simulation's own */
    ModelRecord record;
};

void model_record_clear(ModelRecord *record)
{
    g_clear_pointer(&record->series, g_hash_table_unref);
    g_clear_pointer(&record->charges, g_hash_table_unref);
    g_clear_pointer(&record->under_load, g_hash_table_unref);
    g_clear_pointer(&record->in_the_end, g_hash_table_unref);
    g_clear_pointer(&record->answers, g_hash_table_unref);
    g_clear_pointer(&record->limit, g_free);
    g_clear_pointer(&record->tally, model_tally_free);
    g_clear_pointer(&record->queues, petri_census_free);
}

static void replication_free(ModelReplication *replication)
{
    g_clear_pointer(&replication->simulation, petri_simulation_free);
    g_clear_pointer(&replication->charges, g_hash_table_unref);
    g_clear_pointer(&replication->net, petri_net_free);
    model_facts_free(replication->facts);
    model_record_clear(&replication->record);
    g_free(replication);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelReplication, replication_free)

/* Where messages or work cost nothing, every request in flight may move at one instant. */
static uint64_t instant_firings(const ModelScenario *scenario)
{
    uint64_t in_flight = MAX(scenario->load.users, scenario->cluster.n);
    return PETRI_DEFAULT_INSTANT_FIRINGS + FIRINGS_PER_REQUEST * in_flight * scenario->cluster.p;
}

static GHashTable *list_series(const ModelReplication *replication, bool steals)
{
    GHashTable *all = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                            steals ? (GDestroyNotify)sim_series_free : NULL);
    for (unsigned i = 0; i < replication->net->monitors->len; i++) {
        const PetriMonitor *monitor = replication->net->monitors->pdata[i];
        g_hash_table_insert(all, g_strdup(monitor->name),
                            steals ? petri_simulation_steal_series(replication->simulation, i)
                                   : petri_simulation_series(replication->simulation, i));
    }
    return all;
}

static GHashTable *list_charges(const ModelReplication *replication, bool copies)
{
    GHashTable *all = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                            copies ? (GDestroyNotify)g_array_unref : NULL);
    for (unsigned i = 0; i < replication->net->counters->len; i++) {
        GArray *own = (GArray *)petri_simulation_charges(replication->simulation, i);
        g_hash_table_insert(all, g_strdup(replication->net->counters->pdata[i]),
                            copies ? g_array_copy(own) : own);
    }
    return all;
}

ModelReplication *model_replication_new(ModelFactsOptions facts, uint64_t queries,
                                        const char *const *settings, const PetriFollower *follower,
                                        GError **error)
{
    g_autoptr(ModelReplication) replication = g_new0(ModelReplication, 1);
    replication->record.answers = facts.answers;
    replication->record.last_arrival = INFINITY;
    replication->queries = queries;
    replication->record.tally = facts.tally = model_tally_new(facts.scenario, queries);
    replication->facts = model_facts_new(facts);
    replication->net = model_net_load(facts.scenario, queries, settings, error);
    if (!replication->net)
        return NULL;
    replication->latency = (unsigned)petri_net_find_monitor(replication->net, "latency");
    replication->backlog = (unsigned)petri_net_find_monitor(replication->net, "backlog");
    int refused = petri_net_find_monitor(replication->net, "refused");
    replication->ending = refused < 0 ? replication->latency : (unsigned)refused;
    PetriSimulationOptions options = {
        .seed = facts.scenario->run.seed,
        .replication = facts.replication,
        .context = replication->facts,
        .memory_bytes = MEMORY_BYTES,
        .instant_firings = instant_firings(facts.scenario),
    };
    replication->follower = follower;
    petri_tap(follower, replication->net);
    replication->simulation = petri_follow(follower, replication->net, options, error);
    if (!replication->simulation)
        return NULL;
    replication->record.series = list_series(replication, false);
    replication->charges = list_charges(replication, false);
    return g_steal_pointer(&replication);
}

/* Brokers and rankers read their replies at once, so all that waits in the inbox is a request. */
void model_replication_watch_queues(ModelReplication *replication)
{
    int routed = petri_net_find_place(replication->net, "routed");
    const int places[MODEL_QUEUES] = {
        [MODEL_WAITING] = routed >= 0 ? routed : petri_net_find_place(replication->net, "queue"),
        [MODEL_IN_FLIGHT] = petri_net_find_place(replication->net, "held"),
        [MODEL_REQUESTS] = petri_net_find_place(replication->net, "inbox"),
        [MODEL_FOR_DISKS] = petri_net_find_place(replication->net, "disks.waiting"),
        [MODEL_FOR_CORES] = petri_net_find_place(replication->net, "runnable"),
    };
    replication->record.queues = petri_census_new(places, MODEL_QUEUES);
}

static uint64_t observed(const ModelReplication *replication, unsigned monitor)
{
    return petri_simulation_observations(replication->simulation, monitor);
}

/* With so few arrivals, the time up to the last is mostly that of filling up. */
static bool has_backed_off(const ModelReplication *replication, const ModelScenario *scenario)
{
    const GArray *attempts = g_hash_table_lookup(replication->charges, "attempts");
    return scenario->policy.backoff > 0 && attempts && attempts->len > 0 &&
           replication->queries >= MAX(FEWEST_UNDER_LOAD, 2 * scenario->load.users) &&
           replication->record.last_arrival > 0 &&
           (g_array_index(attempts, double, 0) > (double)replication->queries ||
            observed(replication, replication->ending) <= replication->queries / 2);
}

/* A system that drains is no longer in its steady state, so what it answers then is left out of
 * the estimates. That is, unless most of the run would be, or a restart may have held it up. */
static void start_draining(ModelReplication *replication)
{
    replication->draining = true;
    replication->record.last_arrival = petri_simulation_now(replication->simulation);
    const ModelScenario *scenario = model_facts_options(replication->facts)->scenario;
    if (has_backed_off(replication, scenario))
        replication->record.under_load = list_charges(replication, true);
    if (observed(replication, replication->ending) <= replication->queries / 2 ||
        scenario->faults.restart.machine > 0)
        return;
    model_tally_close(replication->record.tally);
    for (unsigned monitor = 0; monitor < replication->net->monitors->len; monitor++)
        sim_series_close(petri_simulation_series(replication->simulation, monitor));
}

/* Indexing, and work for clients who have given up, may go on long after. That is outside the run's
 * time. */
static void note_last_ending(ModelReplication *replication)
{
    replication->cleared = petri_simulation_now(replication->simulation);
    bool may_go_on = replication->ending != replication->latency ||
                     model_facts_options(replication->facts)->scenario->load.indexing.rate > 0;
    if (may_go_on && !replication->record.charges)
        replication->record.charges = list_charges(replication, true);
}

static SimOutcome report_stop(ModelReplication *replication, PetriStop stop, GError *failure,
                              GError **error)
{
    if (stop == PETRI_ENDED) {
        replication->record.drained = true;
        return replication->draining ? SIM_RUN_COMPLETE : SIM_RUN_ENDED;
    }
    if (stop == PETRI_DEAD) {
        g_autofree char *marking = petri_marking_text(replication->net, replication->simulation);
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s: at time %g the net is dead, with queries unanswered. Its marking:\n%s",
                    replication->net->path, petri_simulation_now(replication->simulation), marking);
        return SIM_RUN_FAILED;
    }
    if (failure->code == BASE_ERROR_LIMIT) {
        replication->record.limit = g_strdup_printf(
            "a replication's queries and messages outgrew %zu MiB", MEMORY_BYTES >> 20);
        return SIM_RUN_LIMITED;
    }
    g_propagate_error(error, g_error_copy(failure));
    return SIM_RUN_FAILED;
}

SimOutcome model_replication_advance(ModelReplication *replication, uint64_t target, uint64_t *done,
                                     GError **error)
{
    PetriGoal goal = {
        .firings = petri_simulation_firings(replication->simulation) + SLICE_FIRINGS,
        .monitor = replication->draining ? replication->ending : replication->backlog,
        .observations = target,
    };
    if (replication->draining && observed(replication, replication->ending) >= target)
        goal.observations = 0;
    g_autoptr(GError) failure = NULL;
    PetriCensus *census = replication->cleared > 0 ? NULL : replication->record.queues;
    PetriStop stop = census ? petri_census_run(census, replication->simulation, goal, &failure)
                            : petri_simulation_run(replication->simulation, goal, &failure);
    *done = observed(replication, replication->ending);
    if (*done == replication->queries && replication->cleared == 0)
        note_last_ending(replication);
    if (stop != PETRI_PAUSED)
        return report_stop(replication, stop, failure, error);
    if (replication->draining || observed(replication, replication->backlog) < target)
        return SIM_RUN_UNFINISHED;
    if (target < replication->queries)
        return SIM_RUN_COMPLETE;
    start_draining(replication);
    return SIM_RUN_UNFINISHED;
}

ModelRecord model_replication_peek(const ModelReplication *replication)
{
    return (ModelRecord){
        .series = replication->record.series,
        .charges = replication->charges,
        .latency = petri_simulation_series(replication->simulation, replication->latency),
        .backlog = petri_simulation_series(replication->simulation, replication->backlog),
        .answers = replication->record.answers,
        .tally = replication->record.tally,
    };
}

ModelRecord model_replication_finish(ModelReplication *replication)
{
    PetriSimulation *simulation = replication->simulation;
    ModelRecord record = replication->record;
    petri_unfollow(replication->follower);
    record.totals = (ModelTotals){
        .duration =
            replication->cleared > 0 ? replication->cleared : petri_simulation_now(simulation),
        .arrived = observed(replication, replication->backlog),
        .answered = observed(replication, replication->latency),
        .ended = observed(replication, replication->ending),
        .firings = petri_simulation_firings(simulation),
    };
    *(record.charges ? &record.in_the_end : &record.charges) = list_charges(replication, true);
    g_hash_table_unref(record.series);
    record.series = list_series(replication, true);
    record.latency = g_hash_table_lookup(record.series, "latency");
    record.backlog = g_hash_table_lookup(record.series, "backlog");
    replication->record = (ModelRecord){0};
    replication_free(replication);
    return record;
}
