/* The costs of wpse's own engine, from the times of its steps. */
#include "engine/search/ranker/fetch.h"
#include "measure/calibrate/cold.h"
#include "measure/calibrate/messages.h"
#include "measure/calibrate/systems.h"
#include "measure/saved.h"
#include "models/limits.h"
#include "models/parts/pace.h"

#include <math.h>
#include <string.h>

enum { REQUEST, FETCHED, RANKED };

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

static Steps steps_new(void)
{
    return (Steps){.timings = g_array_new(false, false, sizeof(MeasureTiming))};
}

/* Takes out what slowed all of a run's steps, and what slowed only its ranking. */
static void add_run(Steps *steps, const MeasureResult *result, double cold_factor,
                    double crowd_factor)
{
    double factors[MEASURE_KINDS];
    steps->queries += (double)result->queries;
    for (MeasureKind kind = 0; kind < MEASURE_KINDS; kind++) {
        factors[kind] = cold_factor * (kind == MEASURE_RANK ? crowd_factor : 1);
        MeasureTasks tasks = result->kinds[kind];
        tasks.processor_s /= factors[kind];
        measure_tasks_add(&steps->kinds[kind], tasks);
    }
    for (unsigned at = 0; at < result->tasks->len; at++) {
        MeasureTask task = g_array_index(result->tasks, MeasureTask, at);
        MeasureTiming timing = {{is_request(task.kind), (double)task.fetched, (double)task.ranked},
                                task.processor_s / factors[task.kind]};
        if (is_fitted(task.kind))
            g_array_append_val(steps->timings, timing);
    }
}

/* The other queries that a ranker had under way, by Little's law. */
static double others_at_ranker(const MeasureResult *result)
{
    double in_flight = result->throughput.value * result->latency.mean.value /
                       (double)measure_result_whole(result, "cluster.n", 1);
    return fmax(in_flight - 1, 0) / (double)measure_result_whole(result, "cluster.p", 1);
}

static Steps measured_steps(const GPtrArray *measurements, const char *protocol, double cold,
                            double crowding)
{
    Steps steps = steps_new();
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *result = measurements->pdata[i];
        if (g_strcmp0(measure_result_input(result, "cluster.protocol"), protocol) == 0)
            add_run(&steps, result, measure_cold_factor(result, cold),
                    1 + crowding * model_crowded_share(others_at_ranker(result)));
    }
    return steps;
}

static Steps rehearsed_steps(const MeasureRehearsal *rehearsal, MeasureStage stage)
{
    Steps steps = steps_new();
    if (rehearsal)
        add_run(&steps, rehearsal->of[stage], 1, 1);
    return steps;
}

/* What the rehearsal's pairs of stages show */

static double postings_of(const MeasureTasks *tasks)
{
    return (double)(tasks->fetched + tasks->ranked);
}

/* A search's fixed time, as so many postings' worth. A fit over queries overrates it, since short
 * lists cost more by the posting, and that does not recur in each partition. NAN if unknown. */
static double request_in_postings(const MeasureRehearsal *rehearsal)
{
    if (!rehearsal)
        return NAN;
    const MeasureTasks *few = &rehearsal->of[MEASURE_MERGING]->kinds[MEASURE_SEARCH],
                       *many = &rehearsal->of[MEASURE_MERGING_FINELY]->kinds[MEASURE_SEARCH];
    double requests = many->processor_s * postings_of(few) - few->processor_s * postings_of(many);
    double postings =
        few->processor_s * (double)many->count - many->processor_s * (double)few->count;
    return requests > 0 && postings > 0 ? requests / postings : NAN;
}

static double crowding_of(const MeasureRehearsal *rehearsal)
{
    if (!rehearsal)
        return 0;
    double growth = rehearsal->of[MEASURE_RANKING_A_CROWD]->kinds[MEASURE_RANK].processor_s /
                    rehearsal->of[MEASURE_RANKING]->kinds[MEASURE_RANK].processor_s;
    return fmin(fmax(growth - 1, 0) / model_crowded_share(MEASURE_CROWD - 1), MODEL_MAX_SPREAD);
}

/* The costs */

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

/* Gives a search that fixed time, and the postings the rest of what the fit gave. */
static void fix_request(MeasureFit *fit, const MeasureTasks *searches, double in_postings)
{
    double count = (double)searches->count;
    double listed_s = fit->costs[FETCHED].value * (double)searches->fetched +
                      fit->costs[RANKED].value * (double)searches->ranked;
    if (isnan(in_postings) || !(listed_s > 0))
        return;
    double posting_s = (fit->costs[REQUEST].value * count + listed_s) /
                       (in_postings * count + postings_of(searches));
    fit->costs[REQUEST] = measure_only(in_postings * posting_s);
    fit->standings[REQUEST] = MEASURE_FITTED;
    for (unsigned cost = FETCHED; cost <= RANKED; cost++)
        fit->costs[cost] =
            scaled(fit->costs[cost], posting_s * postings_of(searches) / listed_s, 0);
}

/* A broker also takes in the query and sends the answer, which comes to one message's time. */
static void add_protocol(MeasureCalibration *calibration, const char *protocol, const Steps *steps,
                         double slowing, MeasureMessages messages, double request_postings)
{
    if (steps->timings->len == 0)
        return;
    const MeasureTasks *kinds = steps->kinds, *merges = &kinds[MEASURE_MERGE];
    MeasureFit fit = measure_fit(steps->timings);
    fix_request(&fit, &kinds[MEASURE_SEARCH], request_postings);
    bool ships_postings = strcmp(protocol, "ranker") == 0;
    add_posting_costs(calibration, protocol, fit, slowing * excess_over(&fit, steps),
                      ships_postings ? messages.byte_s * sizeof(EngineFetched) : 0);
    double query_s = kinds[MEASURE_LEAD].processor_s / steps->queries;
    measure_add_cost(calibration, "costs.query", protocol,
                     measure_only(slowing * query_s + messages.message_s));
    measure_add_cost(
        calibration, "costs.merge", protocol,
        measure_only(merges->count ? slowing * merges->processor_s / (double)merges->count : 0));
    measure_add_cost(calibration, "costs.spread", protocol, measure_only(fit.spread));
    measure_add_quality(calibration, protocol, fit);
}

void measure_calibrate_mose(MeasureCalibration *calibration, const GPtrArray *measurements,
                            const MeasureRehearsal *rehearsal)
{
    const char *const protocols[] = {"merge", "ranker"};
    const MeasureStage stages[] = {MEASURE_MERGING, MEASURE_RANKING};
    MeasureMessages messages = measure_calibrate_messages(calibration, measurements);
    double request = request_in_postings(rehearsal), cold = calibration->cold;
    double crowding = crowding_of(rehearsal);
    for (unsigned i = 0; i < G_N_ELEMENTS(protocols); i++) {
        g_auto(Steps) measured = measured_steps(measurements, protocols[i], cold, crowding);
        if (measured.timings->len > 0) {
            add_protocol(calibration, protocols[i], &measured, 1, messages, request);
            continue;
        }
        /* Among other ranks a step runs slower than alone, by what the other protocol's did. */
        g_auto(Steps) alone = rehearsed_steps(rehearsal, stages[i]);
        g_auto(Steps) other = measured_steps(measurements, protocols[1 - i], cold, crowding);
        g_auto(Steps) other_alone = rehearsed_steps(rehearsal, stages[1 - i]);
        MeasureFit other_fit = measure_fit(other_alone.timings);
        fix_request(&other_fit, &other_alone.kinds[MEASURE_SEARCH], request);
        add_protocol(calibration, protocols[i], &alone, excess_over(&other_fit, &other), messages,
                     request);
    }
    if (rehearsal)
        measure_add_cost(calibration, "costs.crowding", "ranker", measure_only(crowding));
    else
        measure_add_doubt(calibration, "costs.request",
                          "may be too high, which counts with more partitions; give the scenario "
                          "or --index too");
}
