#include "models/parts/traffic/breakdown.h"

#include "models/parts/traffic/tally.h"

/* With fewer, a day's interval would come from its own stretches, which are not alike. */
enum { ENOUGH_REPLICATIONS = 5 };

static const SimEstimate unknown = {NAN, NAN, NAN};

/* Which group of each tally. */
typedef struct {
    enum { WHOLE, PERIOD, CLASS } kind;
    uint32_t number;
} Pick;

static const ModelGroup *group_of(const ModelTally *tally, Pick pick)
{
    return pick.kind == WHOLE    ? &tally->whole
           : pick.kind == PERIOD ? &tally->by_period[pick.number]
                                 : &tally->by_class[pick.number];
}

/* The periods' warm-up never reached the tally, and a run with a restart has none. */
static SimSummary *summarise(const ModelScenario *scenario, ModelRuns runs, Pick pick,
                             ModelTallySeries which)
{
    g_autofree SimSeries **series = g_new(SimSeries *, runs.count);
    for (uint32_t i = 0; i < runs.count; i++)
        series[i] = group_of(runs.records[i].tally, pick)->series[which];
    bool is_whole = model_has_periods(scenario) || scenario->faults.restart.machine > 0;
    return is_whole ? sim_summary_new_whole(series, runs.count)
                    : sim_summary_new(series, runs.count);
}

static SimEstimate share_of(const ModelScenario *scenario, ModelRuns runs, Pick pick,
                            ModelEnding ending)
{
    if (!model_can_end(scenario, ending))
        return (SimEstimate){0, 0, 0};
    g_autoptr(SimSummary) summary = summarise(scenario, runs, pick, (ModelTallySeries)ending);
    return model_chance_of(summary);
}

static double time_covered(const ModelTally *tally, Pick pick)
{
    const ModelPeriods *periods = &tally->periods;
    if (pick.kind == PERIOD)
        return model_period_covered(periods, pick.number, tally->last_arrival);
    return CLAMP(tally->last_arrival, periods->from, periods->to) - periods->from;
}

/* From one part for each replication. */
static SimEstimate rate_of(const SimRatio *parts, uint32_t count)
{
    if (count == 1)
        return (SimEstimate){sim_ratio_value(parts, count), NAN, NAN};
    SimEstimate rate = sim_ratio_estimate(parts, count, 1);
    rate.low = rate.low < 0 ? 0 : rate.low;
    return rate;
}

static void find_rates(ModelSlice *slice, ModelRuns runs, Pick pick)
{
    g_autofree SimRatio *answers = g_new(SimRatio, runs.count);
    double time = 0;
    for (uint32_t i = 0; i < runs.count; i++) {
        const ModelTally *tally = runs.records[i].tally;
        answers[i] = (SimRatio){(double)group_of(tally, pick)->answers, time_covered(tally, pick)};
        slice->arrivals += group_of(tally, pick)->arrivals;
        time += answers[i].weight;
    }
    slice->rate = time > 0 ? (double)slice->arrivals / time : NAN;
    slice->throughput = rate_of(answers, runs.count);
}

static ModelSlice slice_of(const ModelScenario *scenario, ModelRuns runs, Pick pick,
                           SimVerdict verdict)
{
    g_autoptr(SimSummary) latency = summarise(scenario, runs, pick, MODEL_TALLY_LATENCY);
    ModelSlice slice = {
        .mean = sim_summary_mean(latency),
        .p50 = sim_summary_quantile(latency, 0.50),
        .p95 = sim_summary_quantile(latency, 0.95),
        .p99 = sim_summary_quantile(latency, 0.99),
        .partial = share_of(scenario, runs, pick, MODEL_PARTIAL),
        .refused = share_of(scenario, runs, pick, MODEL_REFUSED),
        .timed_out = share_of(scenario, runs, pick, MODEL_TIMED_OUT),
    };
    find_rates(&slice, runs, pick);
    if (runs.records->tally->periods.count == 0) {
        if (verdict == SIM_VERDICT_OVERLOADED)
            slice.mean = slice.p50 = slice.p95 = slice.p99 = unknown;
        else
            slice.throughput = sim_summary_rate(latency);
    } else if (runs.count < ENOUGH_REPLICATIONS &&
               (pick.kind != PERIOD || runs.records->tally->periods.count == 1)) {
        SimEstimate *all[] = {&slice.mean,    &slice.p50,     &slice.p95,      &slice.p99,
                              &slice.partial, &slice.refused, &slice.timed_out};
        for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
            all[i]->low = all[i]->high = NAN;
    }
    return slice;
}

/* Behind a backlog, or where one may be building, these grow with the length of the day. */
static void forget_waits(ModelSlice *slice, const ModelScenario *scenario)
{
    slice->mean = slice->p50 = slice->p95 = slice->p99 = unknown;
    if (model_has_clients(scenario))
        slice->partial = slice->refused = slice->timed_out = unknown;
}

static void forget_shortened_waits(ModelBreakdown *breakdown, const ModelScenario *scenario)
{
    forget_waits(&breakdown->whole, scenario);
    for (uint32_t i = 0; i < breakdown->class_count; i++)
        forget_waits(&breakdown->classes[i], scenario);
    for (uint32_t i = 0; i < breakdown->period_count; i++) {
        if (breakdown->periods[i].state != MODEL_KEEPS_UP)
            forget_waits(&breakdown->periods[i], scenario);
    }
}

/* What is answered while the backlog lasts. With timeouts that is less than what is served. */
static SimEstimate rate_when_behind(const ModelBreakdown *breakdown, ModelRuns runs)
{
    g_autofree SimRatio *parts = g_new0(SimRatio, runs.count);
    for (uint32_t period = 0; period < breakdown->period_count; period++) {
        ModelPeriodState state = breakdown->periods[period].state;
        if (state != MODEL_FALLS_BEHIND && state != MODEL_CATCHES_UP)
            continue;
        for (uint32_t i = 0; i < runs.count; i++) {
            const ModelTally *tally = runs.records[i].tally;
            parts[i].amount += (double)tally->by_period[period].answers;
            parts[i].weight += time_covered(tally, (Pick){PERIOD, period});
        }
    }
    return rate_of(parts, runs.count);
}

/* A file's overload may start anywhere in a stretch, whose rate of answers is then too low. */
static SimEstimate capacity_of(const ModelBreakdown *breakdown, const ModelScenario *scenario,
                               ModelRuns runs)
{
    SimEstimate behind = rate_when_behind(breakdown, runs);
    if (!scenario->load.replay.file)
        return behind;
    g_autofree SimRatio *parts = g_new(SimRatio, runs.count);
    for (uint32_t i = 0; i < runs.count; i++)
        parts[i] = model_tally_busiest(runs.records[i].tally);
    SimEstimate busiest = rate_of(parts, runs.count);
    return busiest.value > behind.value ? busiest : behind;
}

/* A quiet period's few arrivals would bound an unseen ending far more loosely than the peak's do,
 * though it is less likely there, and a target is judged by the worst period. */
static void leave_unseen_endings_to_the_peak(ModelBreakdown *breakdown)
{
    for (uint32_t period = 0; period < breakdown->period_count; period++) {
        ModelSlice *slice = &breakdown->periods[period];
        SimEstimate *shares[] = {&slice->partial, &slice->refused, &slice->timed_out};
        for (size_t i = 0; period != breakdown->peak && i < G_N_ELEMENTS(shares); i++) {
            if (shares[i]->value == 0 && shares[i]->high > 0)
                shares[i]->low = shares[i]->high = NAN;
        }
    }
}

static void find_periods(ModelBreakdown *breakdown, const ModelScenario *scenario, ModelRuns runs)
{
    const ModelPeriods *periods = &runs.records->tally->periods;
    const double *curve = scenario->load.daily.curve.each;
    breakdown->first = model_period_at(periods, periods->from);
    breakdown->scale = periods->scale;
    breakdown->length =
        periods->length * (curve ? 1 / periods->scale : model_replay_speed(scenario));
    breakdown->end = breakdown->length * periods->cycle / periods->length;
    breakdown->whole = slice_of(scenario, runs, (Pick){WHOLE, 0}, SIM_VERDICT_UNDECIDED);
    breakdown->cycles =
        curve ? runs.count * round((periods->to - periods->from) / periods->cycle)
              : (double)breakdown->whole.arrivals / (double)scenario->load.replay.times.count;
    for (uint32_t i = 0; i < periods->count; i++) {
        ModelSlice *slice = &breakdown->periods[i];
        *slice = slice_of(scenario, runs, (Pick){PERIOD, i}, SIM_VERDICT_UNDECIDED);
        slice->start = i * breakdown->length;
        if (curve ? curve[i] > curve[breakdown->peak]
                  : slice->rate > breakdown->periods[breakdown->peak].rate)
            breakdown->peak = i;
    }
    leave_unseen_endings_to_the_peak(breakdown);
}

static void replace_estimates(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    ModelBreakdown *breakdown = result->breakdown;
    result->verdict = model_judge_periods(breakdown, scenario, runs, NAN);
    bool overloaded = result->verdict == SIM_VERDICT_OVERLOADED;
    result->capacity = overloaded && scenario->policy.timeout == 0
                           ? capacity_of(breakdown, scenario, runs)
                           : unknown;
    /* The clearest overload shows the capacity, and so those that were too slight to be seen. */
    if (!isnan(result->capacity.high))
        model_judge_periods(breakdown, scenario, runs, result->capacity.high);
    if (overloaded && breakdown->scale < 1)
        forget_shortened_waits(breakdown, scenario);
    const ModelSlice *whole = &breakdown->whole;
    result->throughput = whole->throughput;
    result->latency.mean = overloaded ? unknown : whole->mean;
    result->latency.p50 = overloaded ? unknown : whole->p50;
    result->latency.p95 = overloaded ? unknown : whole->p95;
    result->latency.p99 = overloaded ? unknown : whole->p99;
    result->partial = whole->partial;
    result->refused = whole->refused;
    result->timed_out = whole->timed_out;
}

void model_result_break_down(ModelResult *result, const ModelScenario *scenario, ModelRuns all)
{
    /* Replications start in order, and a run that was stopped may not have started the last. */
    ModelRuns runs = {all.records, 0};
    while (runs.count < all.count && all.records[runs.count].tally)
        runs.count++;
    if (runs.count == 0)
        return;
    uint32_t periods = runs.records->tally->periods.count;
    uint32_t classes = (uint32_t)runs.records->tally->classes;
    ModelBreakdown *breakdown = result->breakdown =
        g_malloc0(sizeof *breakdown + (periods + classes) * sizeof(ModelSlice));
    *breakdown = (ModelBreakdown){periods, classes, .scale = 1, .periods = breakdown->slices,
                                  .classes = breakdown->slices + periods};
    for (uint32_t i = 0; i < classes; i++)
        breakdown->classes[i] = slice_of(scenario, runs, (Pick){CLASS, i}, result->verdict);
    if (periods > 0) {
        find_periods(breakdown, scenario, runs);
        replace_estimates(result, scenario, runs);
    }
}

/* A slice with no answers has nothing to be precise about. */
static bool is_precise(const ModelSlice *slice, double precision)
{
    return isnan(slice->mean.value) || (sim_estimate_is_precise(slice->mean, precision) &&
                                        sim_estimate_is_precise(slice->p99, 2 * precision));
}

bool model_periods_are_settled(const ModelResult *result, const ModelScenario *scenario)
{
    double precision = scenario->run.precision;
    const ModelBreakdown *breakdown = result->breakdown;
    if (result->verdict == SIM_VERDICT_OVERLOADED)
        return true;
    /* The verdict is on each replication's first day or play, so more of those cannot decide it. */
    if (result->verdict == SIM_VERDICT_UNDECIDED && breakdown->scale < 1)
        return false;
    return (result->replications < ENOUGH_REPLICATIONS ||
            is_precise(&breakdown->whole, precision)) &&
           is_precise(&breakdown->periods[breakdown->peak], 2 * precision);
}

bool model_classes_are_precise(const ModelScenario *scenario, ModelRuns runs, double precision)
{
    for (uint32_t i = 0; i < scenario->load.classes.count; i++) {
        g_autoptr(SimSummary) latency =
            summarise(scenario, runs, (Pick){CLASS, i}, MODEL_TALLY_LATENCY);
        ModelSlice slice = {0};
        find_rates(&slice, runs, (Pick){CLASS, i});
        bool is_never_answered = slice.arrivals > 0 && slice.throughput.value < slice.rate / 100;
        if (!is_never_answered && !sim_estimate_is_precise(sim_summary_mean(latency), precision))
            return false;
    }
    return true;
}

const char *model_period_state_name(ModelPeriodState state)
{
    static const char *const names[] = {
        [MODEL_KEEPS_UP] = "stable",         [MODEL_UNDECIDED] = "undecided",
        [MODEL_FALLS_BEHIND] = "overloaded", [MODEL_CATCHES_UP] = "catching up",
        [MODEL_CLEARS] = "clearing",
    };
    return names[state];
}
