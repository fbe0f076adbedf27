/* The costs of wpse's own engine, from the times of its steps, and of its messages, from what else
 * its ranks used. */
#include "engine/search/ranker/fetch.h"
#include "measure/calibrate/calibration.h"
#include "measure/calibrate/cold.h"

#include <math.h>
#include <string.h>

enum { REQUEST, FETCHED, RANKED };

/* The processor time of both ends, or 0 if unknown. */
typedef struct {
    double message_s, byte_s;
} Messages;

/* The steps of one protocol, over several runs. */
typedef struct {
    GArray *timings; /* a sample of those that are requests or rankings */
    MeasureTasks kinds[MEASURE_KINDS];
    double queries;
} Steps;

static void steps_clear(Steps *steps)
{
    g_array_unref(steps->timings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Steps, steps_clear)

static bool is_request(MeasureKind kind)
{
    return kind == MEASURE_SEARCH || kind == MEASURE_FETCH;
}

static bool is_fitted(MeasureKind kind)
{
    return is_request(kind) || kind == MEASURE_RANK;
}

static bool has_input(const MeasureResult *result, const char *key, const char *value)
{
    return g_strcmp0(measure_result_input(result, key), value) == 0;
}

static Steps steps_of(const GPtrArray *results, const char *protocol, double cold)
{
    Steps steps = {.timings = g_array_new(false, false, sizeof(MeasureTiming))};
    for (unsigned i = 0; i < results->len; i++) {
        const MeasureResult *result = results->pdata[i];
        if (!has_input(result, "cluster.protocol", protocol))
            continue;
        double factor = measure_cold_factor(result, cold);
        steps.queries += (double)result->queries;
        for (MeasureKind kind = 0; kind < MEASURE_KINDS; kind++) {
            steps.kinds[kind].count += result->kinds[kind].count;
            steps.kinds[kind].fetched += result->kinds[kind].fetched;
            steps.kinds[kind].ranked += result->kinds[kind].ranked;
            steps.kinds[kind].processor_s += result->kinds[kind].processor_s / factor;
        }
        for (unsigned at = 0; at < result->tasks->len; at++) {
            MeasureTask task = g_array_index(result->tasks, MeasureTask, at);
            MeasureTiming timing = {
                {is_request(task.kind), (double)task.fetched, (double)task.ranked},
                task.processor_s / factor};
            if (is_fitted(task.kind))
                g_array_append_val(steps.timings, timing);
        }
    }
    return steps;
}

/* What all the steps took, over what `fit` gives them. */
static double excess_over(const MeasureFit *fit, const Steps *steps)
{
    double observed_s = 0, fitted_s = 0;
    for (MeasureKind kind = 0; kind < MEASURE_KINDS; kind++) {
        const MeasureTasks *all = &steps->kinds[kind];
        if (!is_fitted(kind))
            continue;
        observed_s += all->processor_s;
        fitted_s += fit->costs[REQUEST].value * (is_request(kind) ? (double)all->count : 0) +
                    fit->costs[FETCHED].value * (double)all->fetched +
                    fit->costs[RANKED].value * (double)all->ranked;
    }
    return fitted_s > 0 && observed_s > 0 ? observed_s / fitted_s : 1;
}

static SimEstimate scaled(SimEstimate estimate, double factor, double added)
{
    return (SimEstimate){factor * estimate.value + added, factor * estimate.low + added,
                         factor * estimate.high + added};
}

static SimEstimate only(double value)
{
    return (SimEstimate){value, NAN, NAN};
}

static void add_posting_costs(MeasureCalibration *calibration, const char *protocol, MeasureFit fit,
                              double factor, double shipping_s)
{
    static const char *const keys[] = {
        [REQUEST] = "costs.request", [FETCHED] = "costs.F", [RANKED] = "costs.R"};
    if (fit.standings[RANKED] == MEASURE_TANGLED && fit.standings[FETCHED] == MEASURE_FITTED) {
        fit.costs[FETCHED] = fit.costs[RANKED] = scaled(fit.costs[FETCHED], 0.5, 0);
        fit.standings[RANKED] = MEASURE_FITTED;
        measure_add_doubt(calibration, "costs.R",
                          "cannot be told from costs.F in %s, which ranked what it fetched; each "
                          "has half of their sum",
                          protocol);
    }
    for (unsigned cost = 0; cost < G_N_ELEMENTS(keys); cost++) {
        if (fit.standings[cost] == MEASURE_UNSEEN) {
            measure_add_doubt(calibration, keys[cost], "is not set for %s: no step had such work",
                              protocol);
            continue;
        }
        measure_add_cost(calibration, keys[cost], protocol,
                         scaled(fit.costs[cost], factor, cost == FETCHED ? shipping_s : 0));
        if (fit.standings[cost] != MEASURE_FITTED)
            measure_add_doubt(calibration, keys[cost], "is zero in %s, where %s", protocol,
                              fit.standings[cost] == MEASURE_NEGATIVE
                                  ? "its best fit was negative"
                                  : "it cannot be told from the other costs");
    }
}

/* A broker also takes in the query and sends the answer, which comes to one message's time. */
static void add_protocol(MeasureCalibration *calibration, const char *protocol, const Steps *steps,
                         double slowing, Messages messages)
{
    if (steps->timings->len == 0)
        return;
    MeasureFit fit = measure_fit(steps->timings);
    bool ships_postings = strcmp(protocol, "ranker") == 0;
    add_posting_costs(calibration, protocol, fit, slowing * excess_over(&fit, steps),
                      ships_postings ? messages.byte_s * sizeof(EngineFetched) : 0);
    const MeasureTasks *kinds = steps->kinds, *merges = &kinds[MEASURE_MERGE];
    double query_s = kinds[MEASURE_LEAD].processor_s / steps->queries;
    measure_add_cost(calibration, "costs.query", protocol,
                     only(slowing * query_s + messages.message_s));
    measure_add_cost(
        calibration, "costs.merge", protocol,
        only(merges->count ? slowing * merges->processor_s / (double)merges->count : 0));
    measure_add_cost(calibration, "costs.spread", protocol, only(fit.spread));
    measure_add_quality(calibration, protocol, fit);
}

static double byte_time(const GPtrArray *measurements)
{
    double sum_s = 0, count = 0;
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *result = measurements->pdata[i];
        sum_s += result->byte_s > 0 ? result->byte_s : 0;
        count += result->byte_s > 0;
    }
    return count > 0 ? sum_s / count : 0;
}

/* The time of brokers and searchers outside the engine and their bytes, for each message, or 0. */
static double message_time(const GPtrArray *measurements, const char *mode, double cold,
                           double byte_s)
{
    double outside_s = 0, messages = 0;
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *result = measurements->pdata[i];
        if (!has_input(result, "cluster.mode", mode))
            continue;
        for (MeasureRole role = MEASURE_BROKERS; role <= MEASURE_SEARCHERS; role++) {
            const MeasureSteps *steps = &result->steps[role];
            outside_s +=
                (steps->processor_s - steps->engine_s) / measure_cold_factor(result, cold) -
                byte_s * (double)steps->sent_bytes;
        }
        messages += result->ledger.messages + (double)result->queries;
    }
    return messages > 0 ? fmax(outside_s / messages, 0) : 0;
}

static Messages add_messages(MeasureCalibration *calibration, const GPtrArray *measurements)
{
    double byte_s = byte_time(measurements), cold = calibration->cold;
    double alone_s = message_time(measurements, "async", cold, byte_s);
    double message_s = alone_s > 0 ? alone_s : message_time(measurements, "sync", cold, byte_s);
    if (message_s == 0) {
        measure_add_doubt(calibration, "costs.l", "is not set: only a real cluster sends messages");
        return (Messages){0};
    }
    measure_add_cost(calibration, "costs.l", NULL, only(message_s));
    /* Each node is told to go, and says that it is done. */
    if (alone_s > 0)
        measure_add_cost(calibration, "costs.superstep", NULL, only(2 * message_s));
    measure_add_doubt(calibration, "costs.barrier",
                      alone_s > 0 ? "is not measured, and stays at costs.l"
                                  : "cannot be told from costs.l in sync alone, and is part of it");
    return (Messages){message_s, byte_s};
}

void measure_calibrate_mose(MeasureCalibration *calibration, const GPtrArray *measurements,
                            const GPtrArray *rehearsals)
{
    const char *const protocols[] = {"merge", "ranker"};
    Messages messages = add_messages(calibration, measurements);
    for (unsigned i = 0; i < G_N_ELEMENTS(protocols); i++) {
        g_auto(Steps) measured = steps_of(measurements, protocols[i], calibration->cold);
        if (measured.timings->len > 0) {
            add_protocol(calibration, protocols[i], &measured, 1, messages);
            continue;
        }
        /* Among other ranks a step runs slower than alone, by what the other protocol's did. */
        g_auto(Steps) alone = steps_of(rehearsals, protocols[i], calibration->cold);
        g_auto(Steps) other = steps_of(measurements, protocols[1 - i], calibration->cold);
        g_auto(Steps) other_alone = steps_of(rehearsals, protocols[1 - i], calibration->cold);
        MeasureFit other_fit = measure_fit(other_alone.timings);
        add_protocol(calibration, protocols[i], &alone, excess_over(&other_fit, &other), messages);
    }
}
