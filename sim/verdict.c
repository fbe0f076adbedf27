#include "sim/verdict.h"

#include "sim/warmup.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdbool.h>

/* How often a backlog with no drift either way may be taken for a growing one. */
static const double FALSE_ALARMS = 1e-4;

/* The share of the variance that may lie between batches, not within them, if all is stable. */
static const double MAX_SHARE_BETWEEN = 0.65;

/* The variance of a backlog over its mean, up to which there is no queue to speak of. */
static const double MAX_DISPERSION = 1.25;

/* With fewer arrivals, an overloaded queue often has not begun to show it. */
enum { FEWEST_FOR_STABLE = 500 };

/* Sums over all replications. A step is the change from one batch's mean to the next one's. */
typedef struct {
    double early_steps, early_rise;
    double late_steps, late_rise, late_squares, late_falls;
    double within, between; /* squared departures from a batch's mean, and of it from the level */
    double sum;             /* of the same observations */
    bool slow_start;        /* some warm-up took all the batches that it may */
} Trend;

static double mean_of(const SimBatch *batch)
{
    return batch->sum / batch->weight;
}

static void add_steps(Trend *trend, SimBatches all)
{
    for (size_t i = 1; i < all.full; i++) {
        double step = mean_of(&all.batches[i]) - mean_of(&all.batches[i - 1]);
        if (i < all.full / 2) {
            trend->early_steps++;
            trend->early_rise += step;
        } else {
            trend->late_steps++;
            trend->late_rise += step;
            trend->late_falls += step < 0;
            trend->late_squares += step * step;
        }
    }
}

static void add_variation(Trend *trend, SimBatches all, size_t first)
{
    trend->slow_start |= first == all.full / 2;
    double level = 0;
    for (size_t i = first; i < all.full; i++)
        level += mean_of(&all.batches[i]);
    level /= (double)(all.full - first);
    for (size_t i = first; i < all.full; i++) {
        const SimBatch *batch = &all.batches[i];
        trend->sum += batch->sum;
        trend->within += fmax(batch->squares - batch->sum * mean_of(batch), 0);
        trend->between += batch->weight * pow(mean_of(batch) - level, 2);
    }
}

/* At exactly full load the backlog is a random walk, so that is the hypothesis to reject; any
 * lighter load rises less. Growth that has halved is a system filling up to its level. */
static bool is_growing(const Trend *trend)
{
    if (isinf(trend->late_squares)) /* so the variance is unknown */
        return false;
    double count = trend->late_steps, step = trend->late_rise / count;
    /* Averaging a walk over batches hides a third of its steps' variance. */
    double variance = 1.5 * fmax(trend->late_squares - count * step * step, 0) / (count - 1);
    return step > gsl_cdf_tdist_Qinv(FALSE_ALARMS, count - 1) * sqrt(variance / count) &&
           step > trend->early_rise / trend->early_steps / 2;
}

/* A stable backlog covers much of its range within each batch. One that wanders does not. */
static bool is_settled(const Trend *trend)
{
    return trend->between <= MAX_SHARE_BETWEEN * (trend->between + trend->within);
}

/* With many servers the backlog moves slowly even at a light load. But if nothing waits it is
 * Poisson, with a variance equal to its mean, whereas a wandering one's grows without bound. */
static bool is_uncongested(const Trend *trend)
{
    return !trend->slow_start && trend->late_falls > 0 &&
           trend->between + trend->within <= MAX_DISPERSION * trend->sum;
}

static SimVerdict judge(SimSeries *const *backlogs, size_t count, bool only_later_half)
{
    Trend trend = {0};
    uint64_t arrivals = 0;
    for (size_t i = 0; i < count; i++) {
        if (!backlogs[i] || sim_series_count(backlogs[i]) < SIM_SHORTEST_SERIES)
            continue;
        SimBatches all = sim_series_batches(backlogs[i]);
        size_t skipped = only_later_half ? all.full / 2 : 0;
        arrivals += sim_series_count(backlogs[i]) - skipped * all.batches->count;
        SimBatches judged = {.batches = all.batches + skipped, .full = all.full - skipped};
        add_steps(&trend, judged);
        add_variation(&trend, judged, only_later_half ? 0 : sim_warmup_batches(backlogs[i]));
    }
    if (arrivals == 0)
        return SIM_VERDICT_UNDECIDED;
    if (is_growing(&trend))
        return SIM_VERDICT_OVERLOADED;
    if (arrivals >= FEWEST_FOR_STABLE && (is_settled(&trend) || is_uncongested(&trend)))
        return SIM_VERDICT_STABLE;
    return SIM_VERDICT_UNDECIDED;
}

SimVerdict sim_verdict(SimSeries *const *backlogs, size_t count)
{
    return judge(backlogs, count, false);
}

SimVerdict sim_verdict_of_later_half(SimSeries *const *backlogs, size_t count)
{
    return judge(backlogs, count, true);
}

const char *sim_verdict_name(SimVerdict verdict)
{
    static const char *const NAMES[] = {
        [SIM_VERDICT_UNDECIDED] = "undecided",
        [SIM_VERDICT_STABLE] = "stable",
        [SIM_VERDICT_OVERLOADED] = "overloaded",
    };
    return NAMES[verdict];
}
