/* Machines that are down, fail, restart, are slow or pause: faults.tcpn, pauses.tcpn. */
#include "base/error.h"
#include "base/quantity.h"
#include "models/limits.h"
#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

bool model_has_outages(const ModelScenario *scenario)
{
    const ModelFaults *faults = &scenario->faults;
    return faults->down.count > 0 || faults->failure.family || faults->restart.machine > 0;
}

/* Flags by machine, and one more for "nowhere". A number of them are spread evenly, so that they
 * touch as many replicas as they can; `backwards` from the last. */
static bool *flag_machines(const ModelScenario *scenario, ModelSomeMachines some, bool backwards)
{
    bool *flags = g_new0(bool, model_machine_count(scenario) + 1);
    guint64 among = scenario->cluster.machines;
    for (guint64 i = 0; i < some.count; i++) {
        guint64 spread = i * among / some.count;
        flags[some.list.each ? some.list.each[i] : backwards ? among - 1 - spread : spread] = true;
    }
    return flags;
}

bool *model_slow_machines(const ModelScenario *scenario)
{
    return flag_machines(scenario, scenario->faults.slow.machines, true);
}

/* Keys */

static bool read_some(const ModelValue *value, void *field, GError **error)
{
    ModelSomeMachines *some = field;
    g_autoptr(GError) cause = NULL;
    if (*value->input.text != '[')
        return base_parse_whole(value->input.text, 0, MODEL_MAX_MACHINES, &some->count, &cause) ||
               model_value_refuse(value, error,
                                  "%s; give a number of machines, or a list such as [1, 3]",
                                  cause->message);
    bool read = model_read_machines(value, &some->list, error);
    some->count = some->list.count;
    return read;
}

static bool read_interval(const ModelValue *value, void *field, GError **error)
{
    return model_read_delay(value, field, error) &&
           (((ModelDelay *)field)->mean > 0 ||
            model_value_refuse(value, error, "give a time above 0"));
}

static const ModelNeed with_failure = {
    "faults.failure", .reason = "needs faults.failure, the time that a machine stays up"};
static const ModelNeed with_repair = {
    "faults.repair", .reason = "needs faults.repair, the time that a machine stays down"};
static const ModelNeed with_at = {"faults.restart.at", .reason = "needs faults.restart.at"};
static const ModelNeed with_factor = {"faults.slow.factor", .reason = "needs faults.slow.factor"};
static const ModelNeed with_every = {"faults.pause.every", .reason = "needs faults.pause.every"};
static const ModelNeed with_takes = {"faults.pause.takes", .reason = "needs faults.pause.takes"};

static const ModelKey keys[] = {
    {OWN_KEY(faults.down, read_some), .takes_list = true},
    {OWN_KEY(faults.failure, read_interval), .needs = {&with_repair}},
    {KEY(faults.repair, delay), .needs = {&with_failure}},
    {KEY(faults.restart.at, time)},
    {KEY(faults.restart.takes, time), .fallback = "0", .needs = {&with_at}},
    {WHOLE(faults.restart.machine, 1, MODEL_MAX_MACHINES), .fallback = "1", .needs = {&with_at}},
    {NUMBER(faults.slow.factor, 1, 1e6, false)},
    {OWN_KEY(faults.slow.machines, read_some), .takes_list = true, .fallback = "1",
     .needs = {&with_factor}},
    {OWN_KEY(faults.pause.every, read_interval), .needs = {&with_takes}},
    {KEY(faults.pause.takes, delay), .needs = {&with_every}},
    {.name = NULL},
};

static bool check_some(const ModelScenario *scenario, const char *key, ModelSomeMachines some,
                       GError **error)
{
    uint32_t all = model_machine_count(scenario);
    for (size_t i = 0; i < some.list.count; i++) {
        if (some.list.each[i] >= all)
            return model_scenario_refuse(scenario, key, error, "names machine %u, and there are %u",
                                         some.list.each[i] + 1, all);
    }
    return some.list.each || some.count <= scenario->cluster.machines ||
           model_scenario_refuse(scenario, key, error,
                                 "%" G_GUINT64_FORMAT " is more than the %" G_GUINT64_FORMAT
                                 " machines that there are",
                                 some.count, scenario->cluster.machines);
}

/* With those machines down for good, a query must still have a way to its answer. */
static bool check_survivors(const ModelScenario *scenario, const bool *down, GError **error)
{
    uint32_t n = (uint32_t)scenario->cluster.n, p = (uint32_t)scenario->cluster.p;
    g_autofree bool *has_copy = g_new0(bool, p + 1);
    bool any_is_whole = false;
    for (uint32_t replica = 0; replica < n; replica++) {
        bool is_whole = true;
        for (uint32_t node = 0; node <= p; node++) {
            bool is_up = !down[model_machine_of(scenario, replica, node)];
            has_copy[node] |= is_up;
            is_whole &= is_up;
        }
        any_is_whole |= is_whole;
    }
    if (!has_copy[p])
        return model_scenario_refuse(scenario, "faults.down", error, "leaves no broker");
    for (uint32_t partition = 0; partition < p && scenario->policy.partial_after == 0;
         partition++) {
        if (!has_copy[partition])
            return model_scenario_refuse(scenario, "faults.down", error,
                                         "leaves no copy of partition %u; add a replica, place "
                                         "them otherwise, or allow policy.partial_after",
                                         partition + 1);
    }
    return any_is_whole || model_has_dispatch(scenario) ||
           model_scenario_refuse(scenario, "faults.down", error,
                                 "leaves no replica whole; place them otherwise, or route with "
                                 "policy.per: partition");
}

/* The run would spend all its time on them, and hardly reach a query. */
static bool check_frequency(const ModelScenario *scenario, const char *key, ModelDelay every,
                            ModelDelay takes, GError **error)
{
    enum { MOST_PER_QUERY = 100000 };
    double queries = scenario->load.rate * (every.mean + takes.mean);
    return queries == 0 || model_machine_count(scenario) <= MOST_PER_QUERY * queries ||
           model_scenario_refuse(scenario, key, error,
                                 "comes more than %s times for each query, over all machines",
                                 base_format_count(MOST_PER_QUERY).text);
}

static bool check_restart_in_day(const ModelScenario *scenario, GError **error)
{
    const ModelDaily *daily = &scenario->load.daily;
    if (scenario->faults.restart.machine == 0 || daily->curve.count == 0)
        return true;
    if (scenario->run.day != MODEL_FULL_DAY)
        return model_scenario_refuse(scenario, "faults.restart.at", error,
                                     "needs run.day: full, since a shortened day would magnify "
                                     "the restart");
    double warm_up = daily->day / (double)daily->curve.count;
    return scenario->faults.restart.at >= warm_up ||
           model_scenario_refuse(scenario, "faults.restart.at", error,
                                 "falls in the run's first period, which is a warm-up that no "
                                 "figure counts; give %s or more",
                                 scenario->units == MODEL_SECONDS
                                     ? base_format_time(warm_up).text
                                     : base_format_number(warm_up).text);
}

static bool check(ModelScenario *scenario, GError **error)
{
    const ModelFaults *faults = &scenario->faults;
    uint32_t restarted = (uint32_t)faults->restart.machine - 1;
    if (!check_restart_in_day(scenario, error) ||
        !check_frequency(scenario, "faults.failure", faults->failure, faults->repair, error) ||
        !check_frequency(scenario, "faults.pause.every", faults->pause.every, faults->pause.takes,
                         error) ||
        !check_some(scenario, "faults.down", faults->down, error) ||
        !check_some(scenario, "faults.slow.machines", faults->slow.machines, error) ||
        (faults->restart.machine > 0 &&
         !check_some(scenario, "faults.restart.machine", (ModelSomeMachines){1, {&restarted, 1}},
                     error)))
        return false;
    g_autofree bool *down = flag_machines(scenario, faults->down, false);
    if (faults->restart.machine > 0 && down[restarted])
        return model_scenario_refuse(scenario, "faults.restart.machine", error,
                                     "machine %u is among faults.down; restart another",
                                     restarted + 1);
    return faults->down.count == 0 || check_survivors(scenario, down, error);
}

/* The net */

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    const ModelFaults *faults = &scenario->faults;
    if (model_set_bool(settings, "with_faults", model_has_outages(scenario))) {
        model_set_bool(settings, "failing", faults->failure.family != NULL);
        model_set_whole(settings, "restarted", (int64_t)faults->restart.machine - 1);
        model_set_real(settings, "restart_at", faults->restart.at);
        model_set_real(settings, "restart_takes", faults->restart.takes);
    }
    if (faults->pause.every.family)
        model_set_bool(settings, "with_pauses", true);
}

typedef struct {
    const ModelScenario *scenario;
    uint32_t machines;
    bool *down, *slow;
    SimRandom failures, pauses;
} State;

static void *new_state(const ModelFactsOptions *options)
{
    const ModelScenario *scenario = options->scenario;
    State *state = g_new(State, 1);
    *state = (State){scenario,
                     model_machine_count(scenario),
                     flag_machines(scenario, scenario->faults.down, false),
                     model_slow_machines(scenario),
                     sim_random_stream(scenario->run.seed, options->replication, "failures"),
                     sim_random_stream(scenario->run.seed, options->replication, "pauses")};
    return state;
}

static void free_state(void *data)
{
    State *state = data;
    g_free(state->down);
    g_free(state->slow);
    g_free(state);
}

static State *state_of(void *facts)
{
    return model_facts_state(facts, &model_faults_part);
}

static const char *starts_down(void *facts, const PetriWord *arguments, PetriWord *result)
{
    const State *state = state_of(facts);
    return petri_set_whole(result, state->down[MIN((uint64_t)arguments[0].whole, state->machines)]);
}

static const char *speed_of(void *facts, const PetriWord *arguments, PetriWord *result)
{
    const State *state = state_of(facts);
    bool is_slow = state->slow[MIN((uint64_t)arguments[0].whole, state->machines)];
    result->real =
        state->scenario->machine.speed / (is_slow ? state->scenario->faults.slow.factor : 1);
    return NULL;
}

#define DRAWN(name, field, stream)                                                                 \
    static const char *name(void *facts, const PetriWord *arguments G_GNUC_UNUSED,                 \
                            PetriWord *result)                                                     \
    {                                                                                              \
        State *state = state_of(facts);                                                            \
        result->real = model_delay_draw(state->scenario->faults.field, &state->stream);            \
        return NULL;                                                                               \
    }

DRAWN(time_to_failure, failure, failures)
DRAWN(time_to_repair, repair, failures)
DRAWN(time_to_pause, pause.every, pauses)
DRAWN(pause_time, pause.takes, pauses)

static const PetriExtern externs[] = {
    {"starts_down", "int -> int", false, starts_down},
    {"speed_of", "int -> real", false, speed_of},
    {"time_to_failure", "unit -> real", true, time_to_failure},
    {"time_to_repair", "unit -> real", true, time_to_repair},
    {"time_to_pause", "unit -> real", true, time_to_pause},
    {"pause_time", "unit -> real", true, pause_time},
    {0},
};

/* An interval that rests on a handful of failures says little about the next. */
static void account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    enum { ENOUGH_FAILURES = 30 };
    const ModelFaults *faults = &scenario->faults;
    double failures = model_runs_charged(runs, "failures"),
           pauses = model_runs_charged(runs, "paused");
    if (faults->failure.family || faults->restart.machine > 0)
        model_result_add_total(result, "failures", "Failures", MODEL_COUNT, failures,
                               "of machines");
    if (faults->pause.every.family)
        model_result_add_total(result, "pauses", "Pauses", MODEL_COUNT, pauses, "of machines");
    if ((faults->failure.family && failures < ENOUGH_FAILURES) ||
        (faults->pause.every.family && pauses < ENOUGH_FAILURES))
        base_warn(result->warnings,
                  "the run met fewer than %d failures or pauses, too few to show their "
                  "effect; raise run.queries",
                  ENOUGH_FAILURES);
}

const ModelPart model_faults_part = {keys,      check,      set_parameters, externs,
                                     new_state, free_state, account};
