/* What a cluster must achieve, and whether a run shows that it does. */
#pragma once

#include "models/cluster/result.h"

typedef enum {
    PLAN_MEAN, /* the latencies */
    PLAN_P50,
    PLAN_P95,
    PLAN_P99,
    PLAN_REFUSED, /* the shares of the arrivals */
    PLAN_TIMED_OUT,
    PLAN_PARTIAL,
    PLAN_UTILISATION, /* of the busiest cores, disk or link */
    PLAN_MEASURES,
} PlanMeasure;

/* As a user writes them. Ends with NULL. */
extern const char *const plan_measure_names[];

static inline bool plan_measure_is_share(PlanMeasure measure)
{
    return measure >= PLAN_REFUSED;
}

/* All zero, it asks only that the cluster keep up. */
typedef struct {
    double most[PLAN_MEASURES]; /* 0 for no bound */
    bool is_assumed[PLAN_MEASURES];
} PlanTarget;

/* Adds one bound, such as "p99" and "200 ms". In both of these the caller adds to an error where
 * the text was. */
bool plan_target_set(PlanTarget *target, const char *name, const char *bound, ModelUnits units,
                     GError **error);
/* Adds a list, such as "p99=200ms,refused=1%". It may be empty. */
bool plan_target_parse(PlanTarget *target, const char *list, ModelUnits units, GError **error);

/* A cluster that sheds its load meets any latency. So each way in which the scenario's queries can
 * fail gets a bound of 1%, unless it has one. */
void plan_target_complete(PlanTarget *target, const ModelScenario *scenario);

/* What a run showed. */
typedef struct {
    SimVerdict verdict;
    SimEstimate of[PLAN_MEASURES];
} PlanMeasures;

/* Of a day or a replay, each measure is that of the period in which it is worst. A run that
 * stopped short is never stable. */
PlanMeasures plan_measures_of(const ModelResult *result);

/* The scenario to run in order to judge one. If its peak hour is long enough to reach a steady
 * state, that is the worst of the day, and this is the peak's rate with no curve. Otherwise it is
 * the scenario as it is. It borrows everything from `scenario`, and is not to be freed. */
ModelScenario plan_judged_scenario(const ModelScenario *scenario);

typedef enum { PLAN_CLOSE, PLAN_MEETS, PLAN_FAILS } PlanJudgement;

/* "close", "meets" or "fails". */
const char *plan_judgement_name(PlanJudgement judgement);

/* A run meets the target if it is stable and every interval is within its bound. It fails if it is
 * overloaded or an interval is wholly past its bound. Anything else is too close to call. */
PlanJudgement plan_judge(const PlanTarget *target, const PlanMeasures *measures);

/* A quantile is no less than those below it, whose intervals need fewer queries. This is the
 * highest of them, from `measure` down, that is wholly past the bound on `measure`; or else
 * `measure`. */
PlanMeasure plan_witness(const PlanTarget *target, const PlanMeasures *measures,
                         PlanMeasure measure);

/* The bounded measure whose value is highest for its bound, or PLAN_MEASURES if none has one. */
PlanMeasure plan_tightest(const PlanTarget *target, const PlanMeasures *measures);
