/* Whether a cluster keeps up in each period. docs/traffic.md has the rules. */
#include "models/cluster/verdict.h"
#include "models/parts/traffic/breakdown.h"
#include "models/parts/traffic/tally.h"

#include <gsl/gsl_statistics_double.h>

enum {
    FEWEST_FOR_STABLE = 500, /* arrivals, as in sim/verdict.c */
    LATENCIES_PER_HOUR = 50, /* a shortened hour is at least so many times its mean latency */
};

/* What the first cycle of each replication shows of a period. */
typedef struct {
    SimVerdict trend;
    double arrivals; /* in one */
    double backlog;  /* at its end, the median of them; NAN if nothing arrived */
} Course;

static Course course_of(const ModelScenario *scenario, ModelRuns runs, uint32_t period)
{
    g_autofree SimSeries **backlogs = g_new(SimSeries *, runs.count);
    g_autofree double *ends = g_new(double, runs.count);
    Course course = {0};
    size_t seen = 0;
    for (uint32_t i = 0; i < runs.count; i++) {
        backlogs[i] = runs.records[i].tally->by_period[period].series[MODEL_TALLY_BACKLOG];
        if (!backlogs[i])
            continue;
        SimBatches all = sim_series_batches(backlogs[i]);
        ends[seen++] = all.batches[all.count - 1].sum / all.batches[all.count - 1].weight;
        course.arrivals += (double)sim_series_count(backlogs[i]) / runs.count;
    }
    course.trend = model_verdict(scenario, backlogs, runs.count);
    course.backlog = seen > 0 ? gsl_stats_median(ends, 1, seen) : NAN;
    return course;
}

static double least_latency(const ModelBreakdown *breakdown)
{
    double least = NAN;
    for (uint32_t i = 0; i < breakdown->period_count; i++)
        least = fmin(least, breakdown->periods[i].mean.value);
    return isnan(least) ? 0 : least;
}

/* `room` is the backlog that chance and the queries in service explain. */
static ModelPeriodState state_of(Course course, double before, double room, bool is_behind,
                                 bool is_shortened)
{
    if (course.backlog <= room && is_behind)
        return MODEL_CLEARS;
    if (course.backlog > room) {
        bool has_risen =
            !is_shortened && course.trend != SIM_VERDICT_STABLE && course.backlog - before > room;
        if (course.trend == SIM_VERDICT_OVERLOADED || has_risen)
            return MODEL_FALLS_BEHIND;
        if (is_behind)
            return MODEL_CATCHES_UP;
    }
    bool is_known = !is_shortened && course.backlog <= room;
    return course.trend == SIM_VERDICT_STABLE || is_known ? MODEL_KEEPS_UP : MODEL_UNDECIDED;
}

/* A quiet hour has too few arrivals to be judged, but it is no harder than a busier one. */
static void settle_quiet_hours(ModelBreakdown *breakdown, const double *curve)
{
    double highest = 0;
    for (uint32_t i = 0; i < breakdown->period_count; i++) {
        if (breakdown->periods[i].state == MODEL_KEEPS_UP)
            highest = fmax(highest, curve[i]);
    }
    for (uint32_t i = 0; i < breakdown->period_count; i++) {
        if (breakdown->periods[i].state == MODEL_UNDECIDED && curve[i] <= highest)
            breakdown->periods[i].state = MODEL_KEEPS_UP;
    }
}

static SimVerdict verdict_of(const ModelBreakdown *breakdown, double hour, uint64_t arrivals)
{
    bool is_undecided = arrivals < FEWEST_FOR_STABLE;
    for (uint32_t i = 0; i < breakdown->period_count; i++) {
        const ModelSlice *slice = &breakdown->periods[i];
        if (slice->state == MODEL_FALLS_BEHIND)
            return SIM_VERDICT_OVERLOADED;
        is_undecided |= slice->state == MODEL_UNDECIDED ||
                        (breakdown->scale < 1 && hour < LATENCIES_PER_HOUR * slice->mean.value);
    }
    return is_undecided ? SIM_VERDICT_UNDECIDED : SIM_VERDICT_STABLE;
}

static double offered_rate(const ModelScenario *scenario, const ModelBreakdown *breakdown,
                           uint32_t period)
{
    const double *curve = scenario->load.daily.curve.each;
    return curve ? scenario->load.rate * curve[period] : breakdown->periods[period].rate;
}

SimVerdict model_judge_periods(ModelBreakdown *breakdown, const ModelScenario *scenario,
                               ModelRuns runs, double capacity)
{
    const ModelPeriods *periods = &runs.records->tally->periods;
    double latency = least_latency(breakdown), before = 0;
    bool is_behind = false;
    for (uint32_t step = 0; step < periods->count; step++) {
        uint32_t period = (breakdown->first + step) % periods->count;
        ModelSlice *slice = &breakdown->periods[period];
        Course course = course_of(scenario, runs, period);
        slice->backlog = course.backlog;
        if (isnan(course.backlog)) {
            /* Only an arrival sees the backlog, but answers that go on show that it lasts. */
            bool was_played = !isnan(slice->rate);
            slice->state = is_behind && slice->throughput.value > 0   ? MODEL_CATCHES_UP
                           : was_played || scenario->load.replay.file ? MODEL_KEEPS_UP
                                                                      : MODEL_UNDECIDED;
            continue;
        }
        double in_service = fmin(latency / model_period_length(periods, period), 0.1);
        double room = 2 * sqrt(course.arrivals) + 2 * course.arrivals * in_service;
        slice->state = state_of(course, before, room, is_behind, periods->scale < 1);
        if (slice->state != MODEL_KEEPS_UP && offered_rate(scenario, breakdown, period) > capacity)
            slice->state = MODEL_FALLS_BEHIND;
        is_behind = slice->state == MODEL_FALLS_BEHIND || slice->state == MODEL_CATCHES_UP;
        slice->backlog /= is_behind ? periods->scale : 1;
        before = course.backlog;
    }
    if (scenario->load.daily.curve.each)
        settle_quiet_hours(breakdown, scenario->load.daily.curve.each);
    uint64_t arrivals = breakdown->whole.arrivals, in_file = scenario->load.replay.times.count;
    return verdict_of(breakdown, periods->length, in_file ? MIN(arrivals, in_file) : arrivals);
}
