#include "plan/target.h"

#include "base/quantity.h"
#include "models/parts/traffic/breakdown.h"

#include <math.h>
#include <string.h>

static const double assumed_share = 0.01;
/* A queue that is 95% busy forgets its past in about 1,500 arrivals. */
static const double steady_arrivals = 10000;

const char *const plan_measure_names[] = {"mean",      "p50",     "p95",         "p99", "refused",
                                          "timed_out", "partial", "utilisation", NULL};

static bool refuse(GError **error, const char *name, const char *reason)
{
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%.40s %s", name, reason);
    return false;
}

bool plan_target_set(PlanTarget *target, const char *name, const char *bound, ModelUnits units,
                     GError **error)
{
    unsigned measure;
    if (!base_parse_choice(name, plan_measure_names, &measure, error))
        return false;
    bool is_share = plan_measure_is_share(measure);
    unsigned dimension = is_share                 ? BASE_SHARE | BASE_NUMBER
                         : units == MODEL_SECONDS ? BASE_TIME
                                                  : BASE_NUMBER;
    BaseQuantity most;
    if (!base_parse_quantity(bound, dimension, &most, error)) {
        g_prefix_error(error, "%s: ", name);
        return false;
    }
    if (target->most[measure] > 0)
        return refuse(error, name, "is given twice");
    if (is_share && (most.value == 0 || most.value >= 1))
        return refuse(error, name, "must be above 0%, which no run can show, and below 100%");
    if (most.value == 0)
        return refuse(error, name, "must be above zero");
    target->most[measure] = most.value;
    return true;
}

bool plan_target_parse(PlanTarget *target, const char *list, ModelUnits units, GError **error)
{
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        char *sign = strchr(*item, '=');
        if (!sign) {
            g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                        "\"%.40s\" is not a bound; write one as in p99=200ms or refused=1%%",
                        *item);
            return false;
        }
        *sign = '\0';
        if (!plan_target_set(target, g_strstrip(*item), g_strstrip(sign + 1), units, error))
            return false;
    }
    return true;
}

void plan_target_complete(PlanTarget *target, const ModelScenario *scenario)
{
    const bool can_happen[PLAN_MEASURES] = {
        [PLAN_REFUSED] = model_sheds_load(scenario) || scenario->faults.failure.family,
        [PLAN_TIMED_OUT] = scenario->policy.timeout > 0,
        [PLAN_PARTIAL] = scenario->policy.partial_after > 0,
    };
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        if (can_happen[measure] && target->most[measure] == 0) {
            target->most[measure] = assumed_share;
            target->is_assumed[measure] = true;
        }
    }
}

static SimEstimate measure_of(const ModelSlice *slice, PlanMeasure measure)
{
    const SimEstimate all[PLAN_MEASURES] = {slice->mean,   slice->p50,     slice->p95,
                                            slice->p99,    slice->refused, slice->timed_out,
                                            slice->partial};
    return all[measure];
}

/* The worst is within a bound only if every period is, and past it if any is. A period that is too
 * quiet for an interval is taken at its value, unless it is the peak. */
static SimEstimate worst_of(const ModelBreakdown *breakdown, PlanMeasure measure)
{
    SimEstimate worst = measure_of(&breakdown->periods[breakdown->peak], measure);
    bool has_interval = !isnan(worst.high);
    for (uint32_t period = 0; period < breakdown->period_count; period++) {
        SimEstimate each = measure_of(&breakdown->periods[period], measure);
        worst = (SimEstimate){fmax(worst.value, each.value), fmax(worst.low, each.low),
                              fmax(worst.high, fmax(each.high, each.value))};
    }
    return has_interval ? worst : (SimEstimate){worst.value, NAN, NAN};
}

/* The one that PLAN_UTILISATION is of. Without machines it is the busiest searcher. */
static ModelResource busiest_hardware(const ModelResult *result)
{
    const double *utilisation = result->utilisation;
    ModelResource busiest = isnan(utilisation[MODEL_CORES]) ? MODEL_SEARCHERS : MODEL_CORES;
    for (ModelResource resource = MODEL_DISKS; resource <= MODEL_NETWORK; resource++)
        busiest = utilisation[resource] > utilisation[busiest] ? resource : busiest;
    return busiest;
}

static double relative_reach(SimEstimate estimate)
{
    return estimate.high == estimate.low ? 0 : (estimate.high - estimate.low) / 2 / estimate.value;
}

/* A run gives only the total. That is the throughput times a query's work, and the work varies no
 * more than the latency does, so their intervals make one that errs on the wide side. */
static SimEstimate utilisation_of(const ModelResult *result, double peak_level)
{
    double value = peak_level * result->utilisation[busiest_hardware(result)];
    double reach = hypot(relative_reach(result->throughput), relative_reach(result->latency.mean));
    if (isnan(reach))
        return (SimEstimate){fmin(value, 1), NAN, NAN};
    return (SimEstimate){fmin(value, 1), CLAMP(value * (1 - reach), 0, 1),
                         fmin(value * (1 + reach), 1)};
}

PlanMeasures plan_measures_of(const ModelResult *result)
{
    PlanMeasures measures = {result->verdict,
                             {result->latency.mean, result->latency.p50, result->latency.p95,
                              result->latency.p99, result->refused, result->timed_out,
                              result->partial, utilisation_of(result, 1)}};
    if (result->verdict == SIM_VERDICT_STABLE && result->outcome != SIM_RUN_COMPLETE)
        measures.verdict = SIM_VERDICT_UNDECIDED;
    const ModelBreakdown *breakdown = result->breakdown;
    if (!breakdown || breakdown->period_count == 0 || result->verdict == SIM_VERDICT_OVERLOADED)
        return measures;
    for (PlanMeasure measure = 0; measure < PLAN_UTILISATION; measure++)
        measures.of[measure] = worst_of(breakdown, measure);
    double peak_level =
        breakdown->periods[breakdown->peak].throughput.value / result->throughput.value;
    measures.of[PLAN_UTILISATION] = utilisation_of(result, fmax(peak_level, 1));
    return measures;
}

ModelScenario plan_judged_scenario(const ModelScenario *scenario)
{
    ModelScenario judged = *scenario;
    const ModelDaily *daily = &scenario->load.daily;
    if (daily->curve.count == 0 || scenario->run.day == MODEL_FULL_DAY)
        return judged;
    double peak_rate = scenario->load.rate * model_peak_level(scenario);
    double hour = daily->day / (double)daily->curve.count;
    if (peak_rate * hour >= steady_arrivals * model_dispersion(scenario)) {
        judged.load.rate = peak_rate;
        judged.load.daily = (ModelDaily){0};
    }
    return judged;
}

const char *plan_judgement_name(PlanJudgement judgement)
{
    static const char *const names[] = {
        [PLAN_CLOSE] = "close", [PLAN_MEETS] = "meets", [PLAN_FAILS] = "fails"};
    return names[judgement];
}

PlanMeasure plan_witness(const PlanTarget *target, const PlanMeasures *measures,
                         PlanMeasure measure)
{
    for (PlanMeasure lower = measure; measure <= PLAN_P99 && lower >= PLAN_P50; lower--) {
        if (measures->of[lower].low > target->most[measure])
            return lower;
    }
    return measure;
}

/* The ends of a missing interval are NAN, which is on neither side of a bound. */
PlanJudgement plan_judge(const PlanTarget *target, const PlanMeasures *measures)
{
    bool meets = measures->verdict == SIM_VERDICT_STABLE;
    bool fails = measures->verdict == SIM_VERDICT_OVERLOADED;
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        if (target->most[measure] == 0)
            continue;
        meets &= measures->of[measure].high <= target->most[measure];
        fails |= measures->of[plan_witness(target, measures, measure)].low > target->most[measure];
    }
    return fails ? PLAN_FAILS : meets ? PLAN_MEETS : PLAN_CLOSE;
}

PlanMeasure plan_tightest(const PlanTarget *target, const PlanMeasures *measures)
{
    PlanMeasure tightest = PLAN_MEASURES;
    double highest = -INFINITY;
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        double most = target->most[measure], value = measures->of[measure].value;
        if (most > 0 && value / most > highest) {
            highest = value / most;
            tightest = measure;
        }
    }
    return tightest;
}
