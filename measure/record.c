#include "measure/record.h"

#include "models/cluster/result.h"
#include "models/cluster/verdict.h"
#include "sim/summary.h"

#include <math.h>

struct MeasureRecord {
    const ModelScenario *scenario;
    bool is_closed;
    double start_s;
    MeasureMachine at_start;
    uint64_t arrivals, ended, endings[MEASURE_ENDINGS];
    double last_arrival_s, last_ending_s;
    double lateness_s, worst_lateness_s;
    double timeline[MEASURE_MOST_WINDOWS];
    SimSeries *backlog, *latency, *shares[MEASURE_ENDINGS];
    SimSeries *answers; /* is never closed, since the capacity shows as the backlog clears */
};

MeasureRecord *measure_record_new(const ModelScenario *scenario, bool is_closed)
{
    MeasureRecord *record = g_new(MeasureRecord, 1);
    *record = (MeasureRecord){scenario,
                              is_closed,
                              .at_start = measure_machine_read(),
                              .backlog = sim_series_new(),
                              .latency = sim_series_new(),
                              .answers = sim_series_new()};
    for (MeasureEnding ending = 0; ending < MEASURE_ENDINGS; ending++)
        record->shares[ending] = sim_series_new();
    record->start_s = measure_now_s();
    return record;
}

void measure_record_free(MeasureRecord *record)
{
    sim_series_free(record->backlog);
    sim_series_free(record->latency);
    sim_series_free(record->answers);
    for (MeasureEnding ending = 0; ending < MEASURE_ENDINGS; ending++)
        sim_series_free(record->shares[ending]);
    g_free(record);
}

double measure_record_now_s(const MeasureRecord *record)
{
    return measure_now_s() - record->start_s;
}

void measure_record_arrive(MeasureRecord *record, double due_s, double now_s)
{
    record->last_arrival_s = fmax(record->last_arrival_s, due_s);
    sim_series_add(record->backlog, record->last_arrival_s, (double)measure_record_backlog(record));
    record->arrivals++;
    record->lateness_s += fmax(now_s - due_s, 0);
    record->worst_lateness_s = fmax(record->worst_lateness_s, now_s - due_s);
}

void measure_record_end(MeasureRecord *record, MeasureEnding ending, double due_s, double now_s)
{
    g_assert(record->ended < record->arrivals);
    record->ended++;
    record->endings[ending]++;
    record->last_ending_s = fmax(record->last_ending_s, now_s);
    for (MeasureEnding each = 0; each < MEASURE_ENDINGS; each++)
        sim_series_add(record->shares[each], record->last_ending_s, each == ending);
    if (ending > MEASURE_PARTIAL)
        return;
    sim_series_add(record->latency, record->last_ending_s, fmax(now_s - due_s, 0));
    sim_series_add(record->answers, record->last_ending_s, 1);
    if (record->last_ending_s / MEASURE_WINDOW_S < MEASURE_MOST_WINDOWS)
        record->timeline[(size_t)(record->last_ending_s / MEASURE_WINDOW_S)]++;
}

void measure_record_close(MeasureRecord *record)
{
    if (record->ended <= record->arrivals / 2)
        return;
    sim_series_close(record->latency);
    for (MeasureEnding ending = 0; ending < MEASURE_ENDINGS; ending++)
        sim_series_close(record->shares[ending]);
}

uint64_t measure_record_arrivals(const MeasureRecord *record)
{
    return record->arrivals;
}

uint64_t measure_record_answers(const MeasureRecord *record)
{
    return record->endings[MEASURE_ANSWERED] + record->endings[MEASURE_PARTIAL];
}

uint64_t measure_record_backlog(const MeasureRecord *record)
{
    return record->arrivals - record->ended;
}

static SimVerdict judge(const MeasureRecord *record)
{
    static const ModelScenario server = {.cluster = {.n = 1, .k = MODEL_UNLIMITED}};
    SimVerdict verdict =
        record->is_closed
            ? SIM_VERDICT_STABLE
            : model_verdict(record->scenario ? record->scenario : &server, &record->backlog, 1);
    bool is_idle = verdict == SIM_VERDICT_STABLE && measure_record_answers(record) == 0;
    return is_idle ? SIM_VERDICT_UNDECIDED : verdict;
}

bool measure_record_is_enough(const MeasureRecord *record, double share)
{
    enum { FEWEST_FOR_CAPACITY = 2000 };
    SimVerdict verdict = judge(record);
    if (verdict != SIM_VERDICT_STABLE)
        return verdict == SIM_VERDICT_OVERLOADED && record->arrivals >= FEWEST_FOR_CAPACITY;
    g_autoptr(SimSummary) steady = sim_summary_new(&record->latency, 1);
    return sim_estimate_is_precise(sim_summary_rate(steady), share) &&
           sim_estimate_is_precise(sim_summary_mean(steady), share) &&
           sim_estimate_is_precise(sim_summary_quantile(steady, 0.99), 2 * share);
}

static void estimate_answers(const MeasureRecord *record, MeasureResult *result)
{
    g_autoptr(SimSummary) steady = sim_summary_new(&record->latency, 1);
    g_autoptr(SimSummary) whole = sim_summary_new_whole(&record->answers, 1);
    result->capacity = sim_summary_rate(whole);
    result->throughput =
        result->verdict == SIM_VERDICT_OVERLOADED ? result->capacity : sim_summary_rate(steady);
    result->latency.mean = sim_summary_mean(steady);
    result->latency.p50 = sim_summary_quantile(steady, 0.50);
    result->latency.p95 = sim_summary_quantile(steady, 0.95);
    result->latency.p99 = sim_summary_quantile(steady, 0.99);
    unsigned count = (unsigned)MIN(sim_summary_count(steady), MEASURE_MOST_LATENCIES);
    for (unsigned i = 0; i < count; i++) {
        double latency_s = sim_summary_quantile(steady, (i + 0.5) / count).value;
        g_array_append_val(result->latencies, latency_s);
    }
}

/* A server may end a query in any way. MOSE answers it, unless its queue is bounded. */
static bool is_in_doubt(const MeasureRecord *record, MeasureEnding ending)
{
    return !record->scenario || (model_can_end(record->scenario, MODEL_REFUSED) &&
                                 (ending == MEASURE_ANSWERED || ending == MEASURE_REFUSED));
}

MeasureResult *measure_record_result(const MeasureRecord *record)
{
    MeasureResult *result = measure_result_new(record->scenario ? MEASURE_MOSE : MEASURE_SERVER);
    result->machine = measure_machine_read();
    result->machine.busy_s -= record->at_start.busy_s;
    result->machine.total_s -= record->at_start.total_s;
    result->verdict = judge(record);
    result->arrivals = record->arrivals;
    result->queries = measure_record_answers(record);
    result->duration_s = record->last_ending_s;
    for (MeasureEnding ending = 0; ending < MEASURE_ENDINGS; ending++) {
        g_autoptr(SimSummary) share = sim_summary_new(&record->shares[ending], 1);
        result->endings[ending] = record->endings[ending];
        result->shares[ending] =
            is_in_doubt(record, ending) ? model_chance_of(share) : sim_summary_mean(share);
    }
    if (record->arrivals > 0) {
        result->lateness.mean_s = record->lateness_s / (double)record->arrivals;
        result->lateness.worst_s = record->worst_lateness_s;
    }
    estimate_answers(record, result);
    g_array_append_vals(
        result->timeline, record->timeline,
        (unsigned)fmin(record->last_arrival_s / MEASURE_WINDOW_S, MEASURE_MOST_WINDOWS));
    return result;
}
