/* While a system is saturated, its answers in a window are its speed times the luck of the queries
 * that fell there. Luck makes any two windows differ alike. A speed that lasts for a spell makes
 * them differ more the further apart they are, until they are a spell apart:
 *
 *     half the mean squared difference = luck + spread^2 x min(distance / spell, 1)
 */
#include "measure/calibrate/drift.h"

#include "measure/calibrate/fit.h"
#include "measure/saved.h"
#include "models/limits.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    MOST_DISTANCE = 300, /* in windows */
    FEWEST_WINDOWS = 16,
    FEWEST_ANSWERS = 10, /* in a mean window */
    BUSY_QUERIES = 2,    /* in flight for each core */
};
enum { LUCK, VARIANCE };

typedef struct {
    double sum, pairs;
} Differences;

/* Supersteps answer in batches, which would hide the speed. */
static bool shows_speed(const MeasureResult *result)
{
    guint64 cores = measure_result_whole(result, "machine.cores", result->machine.cores);
    double in_flight = result->throughput.value * result->latency.mean.value; /* Little's law */
    double users = (double)measure_result_whole(result, "load.users", 0);
    return result->timeline->len > FEWEST_WINDOWS && users > 0 &&
           in_flight >= BUSY_QUERIES * (double)MAX(cores, 1) &&
           g_strcmp0(measure_result_input(result, "cluster.mode"), "sync") != 0;
}

/* The first window is left out, since the system was filling. */
static void add_run(Differences *by_distance, const GArray *timeline)
{
    const double *answers = &g_array_index(timeline, double, 1);
    size_t count = timeline->len - 1;
    double mean = gsl_stats_mean(answers, 1, count);
    for (size_t distance = 1; mean >= FEWEST_ANSWERS && distance <= MIN(count / 2, MOST_DISTANCE);
         distance++) {
        for (size_t i = distance; i < count; i++)
            by_distance[distance].sum += pow((answers[i] - answers[i - distance]) / mean, 2) / 2;
        by_distance[distance].pairs += (double)(count - distance);
    }
}

static MeasureFit fit_spell(const Differences *by_distance, size_t farthest, size_t spell)
{
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(MeasureTiming));
    for (size_t distance = 1; distance <= farthest; distance++) {
        MeasureTiming point = {{[LUCK] = 1, [VARIANCE] = fmin((double)distance / (double)spell, 1)},
                               by_distance[distance].sum / by_distance[distance].pairs};
        g_array_append_val(points, point);
    }
    return measure_fit(points);
}

MeasureDrift measure_find_drift(const GPtrArray *measurements)
{
    Differences by_distance[MOST_DISTANCE + 2] = {0};
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *each = measurements->pdata[i];
        if (shows_speed(each))
            add_run(by_distance, each->timeline);
    }
    size_t farthest = 0;
    while (by_distance[farthest + 1].pairs > 0)
        farthest++;
    MeasureDrift drift = {farthest > 0 ? 0 : NAN, 0};
    /* A slope that explains less than this of the differences is put down to luck. */
    double most_explained = 0.25;
    for (size_t spell = 2; spell <= farthest; spell++) {
        MeasureFit fit = fit_spell(by_distance, farthest, spell);
        if (fit.explained > most_explained && fit.costs[VARIANCE].value > 0) {
            most_explained = fit.explained;
            drift = (MeasureDrift){fmin(sqrt(fit.costs[VARIANCE].value), MODEL_MAX_DRIFT),
                                   (double)spell * MEASURE_WINDOW_S};
        }
    }
    return drift;
}
