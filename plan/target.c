#include "plan/target.h"

#include "base/quantity.h"

#include <math.h>
#include <string.h>

static const double assumed_share = 0.01;

const char *const plan_measure_names[] = {"mean",    "p50",       "p95",     "p99",
                                          "refused", "timed_out", "partial", NULL};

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
    unsigned dimension = is_share ? BASE_SHARE : units == MODEL_SECONDS ? BASE_TIME : BASE_NUMBER;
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
        [PLAN_REFUSED] = model_scenario_input(scenario, "cluster.queue") != NULL,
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

PlanMeasures plan_measures_of(const ModelResult *result)
{
    return (PlanMeasures){result->verdict,
                          {result->latency.mean, result->latency.p50, result->latency.p95,
                           result->latency.p99, result->refused, result->timed_out,
                           result->partial}};
}

const char *plan_judgement_name(PlanJudgement judgement)
{
    static const char *const names[] = {
        [PLAN_CLOSE] = "close", [PLAN_MEETS] = "meets", [PLAN_FAILS] = "fails"};
    return names[judgement];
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
        fails |= measures->of[measure].low > target->most[measure];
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
