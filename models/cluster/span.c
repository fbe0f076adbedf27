#include "models/cluster/span.h"

#include "base/error.h"
#include "models/cluster/verdict.h"
#include "models/parts/traffic/periods.h"
#include "models/parts/traffic/tally.h"

#include <math.h>

enum {
    BACKOFFS_PER_SPAN = 10,
    OUTAGES_PER_SPAN = 20, /* the backlog of one clears in the first half, at up to 90% load */
    BURSTS_PER_SPAN = 20,  /* so that its later half has as many as any verdict needs */
    USUAL_REPLICATIONS = 4,
};

static double total_backoff(const ModelScenario *scenario, double retries)
{
    return scenario->policy.backoff * (exp2(fmin(retries, (double)scenario->policy.retries)) - 1);
}

double model_span_for_backoffs(const ModelScenario *scenario, double retries)
{
    return BACKOFFS_PER_SPAN * total_backoff(scenario, retries);
}

double model_span_for_restart(const ModelScenario *scenario)
{
    return 2 * scenario->faults.restart.at + OUTAGES_PER_SPAN * scenario->faults.restart.takes;
}

static double time_after(const SimSeries *backlog, size_t batches)
{
    return batches > 0 ? sim_series_batches(backlog).batches[batches - 1].end : 0;
}

/* The time by which each replication had had all its arrivals, or half of them. */
static double earliest(ModelRuns runs, bool is_half)
{
    double time = NAN;
    for (const ModelRecord *record = runs.records; record < runs.records + runs.count; record++) {
        if (!record->backlog)
            continue;
        SimBatches all = sim_series_batches(record->backlog);
        time = fmin(time, time_after(record->backlog, is_half ? all.full / 2 : all.count));
    }
    return isnan(time) ? 0 : time;
}

double model_runs_span(ModelRuns runs)
{
    return earliest(runs, false);
}

/* How often the unluckiest client would retry, if attempts failed independently. */
static double most_retries(ModelRuns runs)
{
    double arrivals = 0, attempts = model_runs_charged(runs, "attempts");
    for (uint32_t i = 0; i < runs.count; i++)
        arrivals += runs.records[i].backlog ? (double)sim_series_count(runs.records[i].backlog) : 0;
    return attempts > arrivals ? fmax(floor(log(arrivals) / -log(1 - arrivals / attempts)), 1) : 0;
}

double model_backoff_shortfall(const ModelScenario *scenario, ModelRuns runs)
{
    if (scenario->policy.backoff == 0)
        return 0;
    double span = model_runs_span(runs);
    if (model_has_periods(scenario)) {
        /* A true day or a replay is as long as it is. */
        const ModelTally *tally = runs.records->tally;
        if (!tally || tally->periods.scale == 1)
            return 0;
        span = tally->periods.length;
    }
    return span > 0 ? model_span_for_backoffs(scenario, most_retries(runs)) / span : 0;
}

static double end_of_restart(const ModelScenario *scenario)
{
    return scenario->faults.restart.at + scenario->faults.restart.takes;
}

SimVerdict model_verdict_after_restart(const ModelScenario *scenario, SimSeries *const *backlogs,
                                       ModelRuns runs)
{
    SimVerdict whole = model_verdict(scenario, backlogs, runs.count);
    if (scenario->faults.restart.machine == 0 ||
        scenario->faults.restart.at > model_runs_span(runs))
        return whole;
    /* The outage's own backlog is no overload. */
    if (end_of_restart(scenario) > earliest(runs, true))
        return whole == SIM_VERDICT_OVERLOADED && scenario->faults.restart.takes > 0
                   ? SIM_VERDICT_UNDECIDED
                   : whole;
    bool has_settled = whole == SIM_VERDICT_UNDECIDED &&
                       model_runs_span(runs) >= BURSTS_PER_SPAN * scenario->load.bursts.every &&
                       sim_verdict_of_later_half(backlogs, runs.count) == SIM_VERDICT_STABLE;
    return has_settled ? SIM_VERDICT_STABLE : whole;
}

/* A longer run may be cut into more replications. */
static BaseText queries_for(const ModelResult *result, const ModelScenario *scenario, double factor)
{
    double count = scenario->run.replications ? (double)scenario->run.replications
                                              : MAX(result->replications, USUAL_REPLICATIONS);
    double queries = 1.1 * factor * count * (double)result->arrivals / result->replications;
    double unit = pow(10, fmax(floor(log10(queries)) - 1, 0));
    return base_format_count((guint64)fmin(ceil(queries / unit) * unit, 1e18));
}

static void check_backoffs(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    double shortfall = model_backoff_shortfall(scenario, runs);
    if (shortfall <= 1)
        return;
    const SimEstimate unknown = {NAN, NAN, NAN};
    if (model_can_end(scenario, MODEL_REFUSED))
        result->refused = unknown;
    if (model_can_end(scenario, MODEL_TIMED_OUT))
        result->timed_out = unknown;
    if (result->verdict == SIM_VERDICT_STABLE)
        result->verdict = SIM_VERDICT_UNDECIDED;
    base_warn(result->warnings,
              "the run is too short for policy.backoff: retries come back after the load has "
              "passed, so too few fail or wait long; set run.queries to %s or more, or retry less",
              queries_for(result, scenario, shortfall).text);
}

static void check_restart(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    double span = model_runs_span(runs), end = end_of_restart(scenario);
    if (runs.records->tally)
        span = fmin(span, runs.records->tally->periods.to);
    model_result_add_total(result, "span", "Span", MODEL_TIME, span,
                           "of arrivals in each replication; a longer one dilutes the restart");
    if (end > span && result->verdict == SIM_VERDICT_STABLE)
        result->verdict = SIM_VERDICT_UNDECIDED;
    if (end <= span && (result->verdict != SIM_VERDICT_UNDECIDED || model_has_periods(scenario)))
        return;
    double factor = span > 0 ? fmax(model_span_for_restart(scenario) / span, 2) : 2;
    base_warn(result->warnings, "the run ended before %s; set run.queries to %s or more",
              scenario->faults.restart.at > span ? "faults.restart.at"
              : end > span                       ? "the restart did"
                           : "the cluster was seen to settle after the restart",
              queries_for(result, scenario, factor).text);
}

void model_result_check_span(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    if (result->arrivals == 0)
        return;
    if (scenario->faults.restart.machine > 0)
        check_restart(result, scenario, runs);
    check_backoffs(result, scenario, runs);
}
