#include "measure/calibrate/cold.h"

#include "measure/saved.h"
#include "models/limits.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

/* Loads whose idle shares deviate by less than this say nothing of it. */
static const double least_deviation = 0.05;

/* NAN unless it ran on the machine that measured it. */
static double idle_share(const MeasureResult *result)
{
    double rate = result->verdict == SIM_VERDICT_OVERLOADED ? result->capacity.value
                                                            : result->throughput.value;
    double busy = rate * measure_result_processor_s(result) / result->machine.cores;
    return measure_result_is_local(result) && busy > 0 ? fmax(1 - busy, 0) : NAN;
}

double measure_cold_factor(const MeasureResult *result, double cold)
{
    double share = idle_share(result);
    return cold > 0 && share > 0 ? 1 + cold * share : 1;
}

/* By the posting where they are counted, since runs reach unequal parts of the log. */
static double unit_time(const MeasureResult *result)
{
    double fetched =
        (double)(result->kinds[MEASURE_SEARCH].fetched + result->kinds[MEASURE_FETCH].fetched);
    return measure_result_processor_s(result) *
           (fetched > 0 ? (double)result->queries / fetched : 1);
}

typedef struct {
    double idle, time;
    unsigned count;
} Means;

static char *kind_of(const MeasureResult *result, bool by_load)
{
    g_autofree char *cluster = measure_result_configuration(result);
    g_autofree char *load = by_load ? measure_result_load(result) : NULL;
    return g_strjoin(" ", cluster, load, NULL);
}

/* Over the runs of the same cluster, or `by_load` over those with the same load too. */
static Means means_of(const GPtrArray *measurements, const MeasureResult *one, bool by_load)
{
    g_autofree char *kind = kind_of(one, by_load);
    Means sums = {0};
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *each = measurements->pdata[i];
        g_autofree char *other = kind_of(each, by_load);
        if (!isnan(idle_share(each)) && strcmp(other, kind) == 0)
            sums =
                (Means){sums.idle + idle_share(each), sums.time + unit_time(each), sums.count + 1};
    }
    return (Means){sums.idle / sums.count, sums.time / sums.count, sums.count};
}

/* From the slope of the time, as a share of the time at `idle`. */
static double cold_of(double slope, double idle)
{
    return slope * idle < 1 ? CLAMP(slope / (1 - slope * idle), 0, MODEL_MAX_COLD) : MODEL_MAX_COLD;
}

/* One slope for all the clusters, each about its own means. A run that was slow by chance was also
 * less idle, which would flatten the slope, so each counts as idle as its load is on average. */
SimEstimate measure_find_cold(const GPtrArray *measurements)
{
    double xx = 0, xy = 0, yy = 0, idle = 0, runs = 0, clusters = 0;
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *each = measurements->pdata[i];
        if (isnan(idle_share(each)))
            continue;
        Means means = means_of(measurements, each, false);
        double x = means_of(measurements, each, true).idle - means.idle,
               y = unit_time(each) / means.time - 1;
        xx += x * x;
        xy += x * y;
        yy += y * y;
        idle += x * x * means.idle;
        runs++;
        clusters += 1.0 / means.count;
    }
    if (!(sqrt(xx / runs) >= least_deviation))
        return (SimEstimate){NAN, NAN, NAN};
    double slope = xy / xx, freedom = round(runs - clusters - 1);
    if (freedom < 1)
        return (SimEstimate){cold_of(slope, idle / xx), NAN, NAN};
    double reach =
        gsl_cdf_tdist_Pinv(0.975, freedom) * sqrt(fmax(yy - slope * xy, 0) / freedom / xx);
    return (SimEstimate){cold_of(slope, idle / xx), cold_of(slope - reach, idle / xx),
                         cold_of(slope + reach, idle / xx)};
}
