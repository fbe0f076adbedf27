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

static Means means_of_cluster(const GPtrArray *measurements, const MeasureResult *one)
{
    g_autofree char *cluster = measure_result_configuration(one);
    Means sums = {0};
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *each = measurements->pdata[i];
        g_autofree char *other = measure_result_configuration(each);
        if (!isnan(idle_share(each)) && strcmp(other, cluster) == 0)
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

/* One slope for all the clusters, each about its own means. */
SimEstimate measure_find_cold(const GPtrArray *measurements)
{
    double xx = 0, xy = 0, yy = 0, idle = 0, runs = 0, clusters = 0;
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *each = measurements->pdata[i];
        if (isnan(idle_share(each)))
            continue;
        Means means = means_of_cluster(measurements, each);
        double x = idle_share(each) - means.idle, y = unit_time(each) / means.time - 1;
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
