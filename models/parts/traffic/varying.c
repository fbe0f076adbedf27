/* Bursts and the daily curve: varying.tcpn. */
#include "base/error.h"
#include "base/quantity.h"
#include "models/limits.h"
#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/parts/traffic/periods.h"
#include "models/scenario/rows.h"

#include <gsl/gsl_statistics_double.h>

enum { HOURS = 24, PEAK_HOUR = 14, MOST_BURSTS_PER_QUERY = 1000, ENOUGH_BURSTS = 100 };

static const ModelNeed open = {"load.rate", .reason = "needs load.rate, which stays the mean"};
static const ModelNeed no_replay = {
    "load.replay.file", true, .reason = "and load.replay both say when queries come; keep one"};
static const ModelNeed with_factor = {"load.bursts.factor",
                                      .reason = "needs load.bursts.factor, how much higher"};
static const ModelNeed with_lasts = {"load.bursts.lasts",
                                     .reason = "needs load.bursts.lasts, how long"};
static const ModelNeed with_every = {"load.bursts.every",
                                     .reason = "needs load.bursts.every, how often"};
static const ModelNeed no_curve = {"load.daily.curve", true,
                                   .reason = "and load.daily.curve both shape the day; keep one"};
static const ModelNeed no_peak = {"load.daily.peak", true,
                                  .reason = "and load.daily.peak both shape the day; keep one"};

static void scale_to_mean_of_one(ModelNumbers curve)
{
    double mean = gsl_stats_mean(curve.each, 1, curve.count);
    for (size_t hour = 0; hour < curve.count; hour++)
        curve.each[hour] /= mean;
}

static bool read_levels(const ModelValue *value, char **items, ModelNumbers curve, GError **error)
{
    BaseDimension first = 0;
    for (size_t hour = 0; hour < curve.count; hour++) {
        g_autoptr(GError) cause = NULL;
        BaseQuantity level = {0};
        if (!base_parse_quantity(g_strstrip(items[hour]), BASE_NUMBER | BASE_SHARE | BASE_RATE,
                                 &level, &cause))
            return model_value_refuse(value, error, "value %zu: %s", hour + 1, cause->message);
        if (level.value > 0 && level.value < MODEL_MIN_MAGNITUDE)
            return model_value_refuse(value, error, "value %zu is too small; write 0", hour + 1);
        if (level.value > 0 && first && level.dimension != first)
            return model_value_refuse(value, error, "\"%s\" differs in its unit from those before",
                                      items[hour]);
        first = level.value > 0 ? level.dimension : first;
        curve.each[hour] = level.value;
    }
    return first || model_value_refuse(value, error, "no query would arrive in any hour");
}

/* In [900, 1,200] and [0,5, 1,5] some commas are inside numbers. */
static bool mixes_commas(const char *list)
{
    return strstr(list, ", ") && g_regex_match_simple("[0-9],[0-9]", list, G_REGEX_RAW, 0);
}

static bool read_curve(const ModelValue *value, void *field, GError **error)
{
    if (mixes_commas(value->input.text))
        return model_value_refuse(value, error,
                                  "a comma between two digits may be inside a number; write 1200 "
                                  "or 1.2, and put a space after each comma between values");
    g_autofree char *inside = g_strdelimit(g_strdup(value->input.text), "[]", ' ');
    g_auto(GStrv) items = g_strsplit(g_strstrip(inside), ",", -1);
    size_t count = g_strv_length(items);
    if (count < 2 || count > MODEL_MAX_HOURS)
        return model_value_refuse(value, error,
                                  "has %zu value%s; list from 2 to %d, such as one for each hour",
                                  count, count == 1 ? "" : "s", MODEL_MAX_HOURS);
    ModelNumbers curve = {model_scenario_keep(value->scenario, g_new(double, count)), count};
    if (!read_levels(value, items, curve, error))
        return false;
    scale_to_mean_of_one(curve);
    *(ModelNumbers *)field = curve;
    return true;
}

static bool has_day(const ModelScenario *scenario)
{
    return scenario->load.daily.curve.count > 0 || scenario->load.daily.peak > 0;
}

static const ModelKey keys[] = {
    {NUMBER(load.bursts.factor, 1, 1000, false), .needs = {&open, &no_replay, &with_lasts}},
    {KEY(load.bursts.lasts, time), .needs = {&with_factor, &with_every}},
    {KEY(load.bursts.every, time), .needs = {&with_factor, &with_lasts}},
    {OWN_KEY(load.daily.curve, read_curve), .takes_list = true,
     .needs = {&open, &no_replay, &no_peak}},
    {NUMBER(load.daily.peak, 1, 12, false), .needs = {&open, &no_replay, &no_curve}},
    {KEY(load.daily.day, time), .fallback = "24 h", .is_assumed = has_day},
    {.name = NULL},
};

/* One smooth hump, exp(sharpness x cos), which unlike a cosine can peak at over twice its mean. */
static ModelNumbers curve_with_peak(ModelScenario *scenario, double peak)
{
    ModelNumbers curve = {model_scenario_keep(scenario, g_new(double, HOURS)), HOURS};
    for (double low = 0, high = 100; high - low > 1e-12;) {
        double sharpness = (low + high) / 2;
        for (int hour = 0; hour < HOURS; hour++)
            curve.each[hour] = exp(sharpness * cos(2 * G_PI * (hour - PEAK_HOUR) / HOURS));
        scale_to_mean_of_one(curve);
        *(curve.each[PEAK_HOUR] < peak ? &low : &high) = sharpness;
    }
    return curve;
}

static bool check_bursts(const ModelScenario *scenario, GError **error)
{
    const ModelBursts *bursts = &scenario->load.bursts;
    if (bursts->lasts == 0 || bursts->lasts >= bursts->every)
        return model_scenario_refuse(scenario, "load.bursts.lasts", error,
                                     "must be above 0 and below load.bursts.every, which runs "
                                     "from the start of one burst to the start of the next");
    return bursts->every * scenario->load.rate * MOST_BURSTS_PER_QUERY >= 1 ||
           model_scenario_refuse(scenario, "load.bursts.every", error,
                                 "comes to more than %d bursts for each query",
                                 MOST_BURSTS_PER_QUERY);
}

static bool check(ModelScenario *scenario, GError **error)
{
    ModelDaily *daily = &scenario->load.daily;
    if (scenario->load.bursts.factor > 0 && !check_bursts(scenario, error))
        return false;
    if (!has_day(scenario)) {
        const char *key = daily->day > 0 ? "load.daily.day" : "run.day";
        return !model_scenario_input(scenario, key) ||
               model_scenario_refuse(scenario, key, error,
                                     "needs load.daily.curve or load.daily.peak");
    }
    if (daily->peak > 0)
        daily->curve = curve_with_peak(scenario, daily->peak);
    if (daily->day * scenario->load.rate < 1)
        return model_scenario_refuse(scenario, "load.daily.day", error,
                                     "holds less than one query at load.rate");
    return model_check_days(scenario, error);
}

double model_peak_level(const ModelScenario *scenario)
{
    ModelNumbers curve = scenario->load.daily.curve;
    return curve.count > 0 ? gsl_stats_max(curve.each, 1, curve.count) : 1;
}

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    const ModelBursts *bursts = &scenario->load.bursts;
    if (model_set_bool(settings, "with_bursts", bursts->factor > 0)) {
        model_set_real(settings, "burst_factor", bursts->factor);
        model_set_real(settings, "burst_time", bursts->lasts);
        model_set_real(settings, "calm_time", bursts->every - bursts->lasts);
    }
    if (model_set_bool(settings, "with_daily", has_day(scenario))) {
        model_set_whole(settings, "hours", (int64_t)scenario->load.daily.curve.count);
        model_set_whole(settings, "first_hour", model_periods(scenario, 1).first);
    }
}

static const char *level_of(void *facts, const PetriWord *arguments, PetriWord *result)
{
    ModelNumbers curve = model_facts_options(facts)->scenario->load.daily.curve;
    if ((uint64_t)arguments[0].whole >= curve.count)
        return "the scenario's day has no such hour";
    result->real = curve.each[arguments[0].whole];
    return NULL;
}

static const char *hour_length(void *facts, const PetriWord *arguments, PetriWord *result)
{
    result->real =
        model_periods(model_facts_options(facts)->scenario, (uint64_t)arguments[0].whole).length;
    return NULL;
}

static const PetriExtern externs[] = {
    {"level_of", "int -> real", false, level_of},
    {"hour_length", "int -> real", false, hour_length},
    {0},
};

static void account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    if (scenario->load.bursts.factor == 0)
        return;
    double bursts = model_runs_charged(runs, "bursts");
    model_result_add_total(result, "bursts", "Bursts", MODEL_COUNT, bursts, "in the run");
    if (bursts < ENOUGH_BURSTS && result->verdict != SIM_VERDICT_OVERLOADED)
        base_warn(result->warnings,
                  "the run met fewer than %d bursts, too few to show their effect; raise "
                  "run.queries",
                  ENOUGH_BURSTS);
}

const ModelPart model_varying_part = {keys, check, set_parameters, externs, .account = account};
