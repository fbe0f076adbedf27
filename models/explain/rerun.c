#include "models/explain/rerun.h"

#include "base/error.h"
#include "models/explain/tracker.h"
#include "models/parts/traffic/periods.h"
#include "sim/summary.h"
#include "sim/warmup.h"

#include <math.h>

enum {
    SAMPLE_FIRINGS = 500000, /* at least */
    RUN_PER_SAMPLE = 400,    /* in firings, when the run is longer than this allows for */
    FEWEST_SLOWEST = 10,     /* queries that a sample needs in its tail */
};

static const double slowest_share = 0.01;
/* A sample's mean may be so far outside the run's interval, as a share of the run's mean. */
static const double typical_margin = 0.1;

typedef struct {
    ModelTimes mean;
    double count;
} Group;

typedef struct {
    Group all, above, level; /* the last two, with the p99 */
} Groups;

/* One replication. Its answers count from `first` and before `end`, if their queries came in
 * its periods. */
typedef struct {
    uint64_t arrivals, first, end, seen;
    ModelPeriods periods;
    double p99;
    Groups groups;
    SimSeries *series[MODEL_PHASES]; /* NULL unless intervals are wanted */
    ModelTracker *tracker;
    ModelReplication *replication;
} Stretch;

typedef struct {
    const ModelRerun *rerun;
    Stretch *stretches;
} Rerunning;

static void add_to_group(Group *group, const ModelTimes *mean, double count)
{
    if (count > 0)
        model_times_blend(&group->mean, group->count / (group->count + count), mean);
    group->count += count;
}

static void note_answer(double now, double latency, const ModelTimes *times, void *data)
{
    Stretch *stretch = data;
    uint64_t number = stretch->seen++;
    if (number < stretch->first || number >= stretch->end ||
        now - latency < stretch->periods.from || now - latency >= stretch->periods.to)
        return;
    add_to_group(&stretch->groups.all, times, 1);
    for (ModelPhase phase = 0; phase < MODEL_PHASES && stretch->series[phase]; phase++)
        sim_series_add(stretch->series[phase], now, times->in[phase]);
    if (latency > stretch->p99 * (1 + SIM_NEGLIGIBLE))
        add_to_group(&stretch->groups.above, times, 1);
    else if (latency >= stretch->p99 * (1 - SIM_NEGLIGIBLE))
        add_to_group(&stretch->groups.level, times, 1);
}

static void *start(SimShare share, void *data, GError **error)
{
    const Rerunning *rerunning = data;
    const ModelRerun *rerun = rerunning->rerun;
    Stretch *stretch = &rerunning->stretches[share.index];
    if (stretch->arrivals == 0)
        return stretch;
    stretch->periods = model_periods(rerun->scenario, share.quota);
    stretch->tracker = model_tracker_new(rerun->scenario, note_answer, stretch);
    stretch->replication =
        rerun->start(share, model_tracker_follower(stretch->tracker), rerun->plan->data, error);
    if (!stretch->replication)
        g_clear_pointer(&stretch->tracker, model_tracker_free);
    return stretch->replication ? stretch : NULL;
}

static SimOutcome advance(void *state, uint64_t target G_GNUC_UNUSED, uint64_t *done,
                          GError **error)
{
    const Stretch *stretch = state;
    *done = 0;
    if (!stretch->replication)
        return SIM_RUN_COMPLETE;
    return model_replication_advance(stretch->replication, stretch->arrivals, done, error);
}

static void finish(void *state, uint32_t index G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    Stretch *stretch = state;
    if (!stretch->replication)
        return;
    ModelRecord record = model_replication_finish(stretch->replication);
    model_record_clear(&record);
    model_tracker_free(stretch->tracker);
}

static bool pass_progress(SimProgress progress, void *data)
{
    const SimRun *plan = ((const Rerunning *)data)->rerun->plan;
    return !plan->progress || plan->progress(progress, plan->data);
}

/* The answers that the run's own estimates rest on. */
static Stretch whole_stretch(const ModelScenario *scenario, const ModelRecord *record, double p99)
{
    if (model_has_periods(scenario) || scenario->faults.restart.machine > 0)
        return (Stretch){.arrivals = record->totals.arrived, .end = UINT64_MAX, .p99 = p99};
    size_t warm_up = sim_warmup_batches(record->latency);
    return (Stretch){
        .arrivals = record->totals.arrived,
        .first = warm_up ? warm_up * sim_series_batches(record->latency).batches->count : 0,
        .end = sim_series_count(record->latency),
        .p99 = p99,
    };
}

/* A long run's warm-up is a whole number of long batches, mostly far more than it needs. */
static void shorten(Stretch *stretch, double share)
{
    if (share >= 1)
        return;
    stretch->arrivals = (uint64_t)(share * (double)stretch->arrivals);
    stretch->first = MIN(stretch->first, (uint64_t)(share * (double)stretch->end / 4));
}

static ModelExplanation conclude(const Stretch *stretches, uint32_t count, bool is_whole,
                                 SimEstimate mean)
{
    Groups sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Groups *own = &stretches[i].groups;
        add_to_group(&sum.all, &own->all.mean, own->all.count);
        add_to_group(&sum.above, &own->above.mean, own->above.count);
        add_to_group(&sum.level, &own->level.mean, own->level.count);
    }
    /* Where many queries take just the p99, only enough of them make up the share. */
    Group slowest = sum.above;
    add_to_group(&slowest, &sum.level.mean,
                 fmin(sum.level.count, fmax(slowest_share * sum.all.count - slowest.count, 0)));
    double total = model_times_total(&sum.all.mean), margin = typical_margin * mean.value;
    return (ModelExplanation){
        .queries = (uint64_t)sum.all.count,
        .is_whole = is_whole,
        .is_typical = is_whole || (total >= fmin(mean.low, mean.value) - margin &&
                                   total <= fmax(mean.high, mean.value) + margin),
        .has_slowest = is_whole ? slowest.count > 0 : slowest.count >= FEWEST_SLOWEST,
        .mean = sum.all.mean,
        .slowest = slowest.mean,
    };
}

static SimEstimate estimate_part(const Stretch *stretches, uint32_t count, ModelPhase phase)
{
    g_autofree SimSeries **series = g_new(SimSeries *, count);
    for (uint32_t i = 0; i < count; i++)
        series[i] = stretches[i].series[phase];
    g_autoptr(SimSummary) summary = sim_summary_new_whole(series, count);
    return sim_summary_mean(summary);
}

bool model_explain(ModelResult *result, const ModelRerun *rerun, ModelExplaining explaining,
                   GError **error)
{
    if (explaining == MODEL_EXPLAIN_NOTHING || result->outcome > SIM_RUN_CAPPED ||
        isnan(result->latency.mean.value))
        return true;
    const ModelRecord *records = rerun->runs.records;
    uint64_t budget = MAX(SAMPLE_FIRINGS, result->firings / RUN_PER_SAMPLE);
    bool is_whole = explaining == MODEL_EXPLAIN_ALL || result->firings <= budget;
    g_autofree Stretch *stretches = g_new0(Stretch, rerun->runs.count);
    for (uint32_t i = 0; i < rerun->runs.count && (is_whole || budget > 0); i++) {
        stretches[i] = whole_stretch(rerun->scenario, &records[i], result->latency.p99.value);
        for (ModelPhase phase = 0; phase < MODEL_PHASES && explaining == MODEL_EXPLAIN_ALL; phase++)
            stretches[i].series[phase] = sim_series_new();
        if (is_whole)
            continue;
        shorten(&stretches[i], (double)budget / (double)records[i].totals.firings);
        budget -= MIN(budget, records[i].totals.firings);
    }
    Rerunning rerunning = {rerun, stretches};
    SimRun plan = {rerun->plan->total,
                   rerun->runs.count,
                   rerun->plan->threads,
                   &rerunning,
                   start,
                   advance,
                   finish,
                   NULL,
                   pass_progress};
    SimOutcome outcome = sim_run(&plan, error);
    if (outcome == SIM_RUN_COMPLETE)
        result->explanation =
            conclude(stretches, rerun->runs.count, is_whole, result->latency.mean);
    for (ModelPhase phase = 0; phase < MODEL_PHASES && explaining == MODEL_EXPLAIN_ALL; phase++) {
        result->explanation.estimates[phase] = estimate_part(stretches, rerun->runs.count, phase);
        for (uint32_t i = 0; i < rerun->runs.count; i++)
            sim_series_free(stretches[i].series[phase]);
    }
    if (outcome == SIM_RUN_UNFINISHED)
        base_warn(result->warnings, "interrupted before it was found where the time goes");
    result->explanation.explaining = explaining;
    return outcome != SIM_RUN_FAILED;
}
