/* The costs of a server that shows only its latencies and its processor time.
 *
 *     processor time of a query = costs.query + the mean of work.service + r x costs.request
 *
 * Its r requests are one to each shard, and one more to each that it fetches documents from.
 * Runs with different p give the last term. The lightest run's latencies give the shape of the
 * service, and the quickest of them are taken to have had none. */
#include "measure/calibrate/cold.h"
#include "measure/calibrate/systems.h"
#include "measure/saved.h"
#include "models/parts/pace.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { QUERY, REQUEST };
enum {
    SERVICE_VALUES = 250,
    SATURATING_USERS = 4,  /* for each core */
    USUAL_FETCH_SIZE = 10, /* the default of Solr's `rows` and of Elasticsearch's `size` */
};

static const double quickest_share = 0.01, light_load = 0.3;

static double partitions_of(const MeasureResult *result)
{
    return (double)MAX(measure_result_whole(result, "cluster.p", 1), 1);
}

static guint64 fetch_size_of(const MeasureResult *result)
{
    return measure_result_whole(result, "cluster.fetch_size", USUAL_FETCH_SIZE);
}

static double requests_of(const MeasureResult *result)
{
    double p = partitions_of(result);
    return p * (1 + model_fetched_share(p, (double)fetch_size_of(result)));
}

/* A server on another machine shows it only by what it carries with every core busy. */
static double processor_time(const MeasureResult *result)
{
    if (result->processor_s[MEASURE_THE_SERVER] > 0)
        return result->processor_s[MEASURE_THE_SERVER];
    guint64 cores = measure_result_whole(result, "machine.cores", 0) *
                    measure_result_whole(result, "cluster.machines", 1);
    if (result->verdict == SIM_VERDICT_OVERLOADED)
        return (double)cores / result->capacity.value;
    return measure_result_whole(result, "load.users", 0) >= SATURATING_USERS * cores
               ? (double)cores / result->throughput.value
               : 0;
}

/* The queries that an arrival finds there before it, by Little's law. */
static double crowding(const MeasureResult *result)
{
    if (measure_result_whole(result, "load.users", 0) == 1)
        return 0;
    return result->throughput.value * result->latency.mean.value;
}

static const MeasureResult *find_lightest(const GPtrArray *measurements)
{
    const MeasureResult *lightest = NULL;
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *each = measurements->pdata[i];
        if (each->latencies->len == 0 || isnan(crowding(each)))
            continue;
        bool is_light = crowding(each) <= light_load,
             was_light = lightest && crowding(lightest) <= light_load;
        if (!lightest || (is_light && was_light && partitions_of(each) != partitions_of(lightest)
                              ? partitions_of(each) < partitions_of(lightest)
                              : crowding(each) < crowding(lightest)))
            lightest = each;
    }
    return lightest;
}

/* Takes at most `most_s` a query, and returns what it took. */
static double add_service(MeasureCalibration *calibration, const MeasureResult *lightest,
                          double most_s)
{
    const double *latencies = (const void *)lightest->latencies->data;
    size_t count = lightest->latencies->len, values = MIN(count, SERVICE_VALUES);
    double floor_s = latencies[(size_t)(quickest_share * (double)count)];
    double *service_s = (void *)g_array_set_size(calibration->service_s, (unsigned)values)->data;
    for (size_t i = 0; i < values; i++) {
        size_t first = i * count / values, end = (i + 1) * count / values;
        service_s[i] = partitions_of(lightest) / measure_cold_factor(lightest, calibration->cold) *
                       fmax(gsl_stats_mean(latencies + first, 1, end - first) - floor_s, 0);
    }
    double mean_s = gsl_stats_mean(service_s, 1, values);
    for (size_t i = 0; i < values && mean_s > most_s; i++)
        service_s[i] *= most_s / mean_s;
    if (crowding(lightest) > light_load)
        measure_add_doubt(calibration, "work.service",
                          "has its shape from latencies that include queueing; measure with "
                          "--users 1");
    return fmin(mean_s, most_s);
}

static MeasureFit fit_processor(const GPtrArray *measurements, double cold)
{
    g_autoptr(GArray) timings = g_array_new(false, false, sizeof(MeasureTiming));
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *each = measurements->pdata[i];
        MeasureTiming timing = {{1, requests_of(each)},
                                processor_time(each) / measure_cold_factor(each, cold)};
        if (timing.time_s > 0 && isfinite(timing.time_s))
            g_array_append_val(timings, timing);
    }
    return measure_fit(timings);
}

bool measure_calibrate_server(MeasureCalibration *calibration, const GPtrArray *measurements,
                              GError **error)
{
    MeasureFit fit = fit_processor(measurements, calibration->cold);
    const MeasureResult *lightest = find_lightest(measurements);
    if (fit.tasks == 0 || !lightest) {
        g_set_error_literal(
            error, BASE_ERROR, BASE_ERROR_INPUT,
            fit.tasks == 0 ? "no measurement has the server's processor time; measure with --pid, "
                             "or with --set machine.cores=N and --users of 4 for each core"
                           : "no measurement has latencies; add one with --users 1");
        return false;
    }
    calibration->fetch_size = fetch_size_of(lightest);
    if (!measure_result_input(lightest, "cluster.fetch_size"))
        measure_add_doubt(calibration, "cluster.fetch_size",
                          "is taken to be %d; if a query asks for another number of results, "
                          "measure with --set cluster.fetch_size=N",
                          USUAL_FETCH_SIZE);
    double fixed_s = fit.costs[QUERY].value;
    double service_s = add_service(calibration, lightest, fixed_s);
    measure_add_cost(calibration, "costs.query", NULL, measure_only(fixed_s - service_s));
    measure_add_cost(calibration, "costs.request", NULL, fit.costs[REQUEST]);
    measure_add_quality(calibration, "runs", fit);
    if (fit.standings[REQUEST] == MEASURE_TANGLED)
        measure_add_doubt(calibration, "costs.request",
                          "cannot be found from one number of shards, so more of them will look "
                          "free; measure another, and give each run its -p");
    else if (fit.standings[REQUEST] == MEASURE_NEGATIVE)
        measure_add_doubt(calibration, "costs.request",
                          "is zero, since more shards took less time");
    measure_add_doubt(calibration, "costs.l",
                      "cannot be told from costs.request, and is part of it");
    return true;
}
