/* Replayed timestamps: replay.tcpn. */
#include "base/error.h"
#include "base/quantity.h"
#include "models/limits.h"
#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/parts/traffic/timestamps.h"
#include "models/scenario/rows.h"

#include <gsl/gsl_sort_double.h>

static const ModelNeed no_users = {
    "load.users", true, .reason = "makes an open load and load.users a closed one; keep one"};
static const ModelNeed with_file = {"load.replay.file", .reason = "needs load.replay.file"};
static const ModelNeed no_rate = {
    "load.rate", true, .reason = "and load.rate both say how fast the file is played; keep one"};

static const ModelKey keys[] = {
    {KEY(load.replay.file, path), .needs = {&no_users}},
    {NUMBER(load.replay.speed, 1e-6, 1e6, true), .fallback = "1", .needs = {&with_file, &no_rate}},
    {KEY(load.replay.spread, time), .needs = {&with_file}},
    {.name = NULL},
};

/* The first timestamp comes again a mean gap after the last. */
double model_replay_cycle(const ModelReplay *replay)
{
    double count = (double)replay->times.count;
    return replay->times.each[replay->times.count - 1] * count / (count - 1);
}

static double own_rate(const ModelReplay *replay)
{
    return (double)replay->times.count / model_replay_cycle(replay);
}

double model_replay_speed(const ModelScenario *scenario)
{
    return scenario->load.rate / own_rate(&scenario->load.replay);
}

/* Sorting first makes the spread the same for any order of the file. */
static void put_in_order(ModelNumbers times, double spread, uint64_t seed)
{
    gsl_sort(times.each, 1, times.count);
    if (spread > 0) {
        SimRandom random = sim_random_stream(seed, 0, "spread");
        for (size_t i = 0; i < times.count; i++)
            times.each[i] += spread * sim_random_uniform(&random);
        gsl_sort(times.each, 1, times.count);
    }
    for (size_t i = times.count; i-- > 0;)
        times.each[i] -= times.each[0];
}

static void warn_of_ties(ModelScenario *scenario)
{
    ModelNumbers times = scenario->load.replay.times;
    size_t ties = 0;
    for (size_t i = 1; i < times.count; i++)
        ties += times.each[i] == times.each[i - 1];
    if (ties > times.count / 2 && !model_scenario_input(scenario, "load.replay.spread"))
        model_scenario_warn(scenario, model_scenario_input(scenario, "load.replay.file")->at,
                            "load.replay.file: most queries arrive at the same instant as another; "
                            "if the log rounds its times, give its step, as in "
                            "load.replay.spread: 1 s");
}

static void assume_rate(ModelScenario *scenario)
{
    scenario->load.rate = own_rate(&scenario->load.replay) * scenario->load.replay.speed;
    BaseText text = (scenario->units == MODEL_SECONDS ? base_format_rate
                                                      : base_format_number)(scenario->load.rate);
    ModelInput input = {"load.rate", model_scenario_keep(scenario, g_strdup(text.text)),
                        MODEL_ASSUMED, model_scenario_input(scenario, "load.replay.file")->at};
    g_array_append_val(scenario->inputs, input);
}

static bool check(ModelScenario *scenario, GError **error)
{
    ModelReplay *replay = &scenario->load.replay;
    if (!replay->file)
        return true;
    g_autoptr(GError) cause = NULL;
    bool are_dates = false;
    g_autoptr(GArray) read = model_timestamps_read(replay->file, &are_dates, &cause);
    if (!read)
        return model_scenario_blame(scenario, "load.replay.file", cause, error);
    if (are_dates && scenario->units == MODEL_COST_UNITS)
        return model_scenario_refuse(scenario, "load.replay.file", error,
                                     "its times are real ones, and the scenario's are in abstract "
                                     "cost units; give those units");
    ModelNumbers *times = &replay->times;
    times->each = model_scenario_keep(scenario, g_array_steal(read, &times->count));
    put_in_order(*times, replay->spread, scenario->run.seed);
    if (times->count < 2 || times->each[times->count - 1] < MODEL_MIN_MAGNITUDE)
        return model_scenario_refuse(scenario, "load.replay.file", error,
                                     "%s must hold at least two different times", replay->file);
    warn_of_ties(scenario);
    if (scenario->load.rate == 0)
        assume_rate(scenario);
    return true;
}

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    model_set_bool(settings, "with_replay", scenario->load.replay.file != NULL);
}

static const char *gap_before(void *facts, const PetriWord *arguments, PetriWord *result)
{
    const ModelScenario *scenario = model_facts_options(facts)->scenario;
    const ModelReplay *replay = &scenario->load.replay;
    if (!replay->file)
        return "the scenario has no load.replay.file";
    const double *times = replay->times.each;
    uint64_t query = (uint64_t)arguments[0].whole, place = query % replay->times.count;
    double gap = place > 0 ? times[place] - times[place - 1]
                           : model_replay_cycle(replay) / (double)replay->times.count;
    result->real = query == 0 ? 0 : gap / model_replay_speed(scenario);
    return NULL;
}

static const PetriExtern externs[] = {
    {"gap_before", "int -> real", false, gap_before},
    {0},
};

static void account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    size_t count = scenario->load.replay.times.count;
    if (result->outcome == SIM_RUN_COMPLETE && runs.records->totals.arrived < count)
        base_warn(result->warnings, "run.queries ends the replay after %s of its %s timestamps",
                  base_format_count(runs.records->totals.arrived).text,
                  base_format_count(count).text);
}

const ModelPart model_replay_part = {keys, check, set_parameters, externs, .account = account};
