#include "models/cluster/result.h"

#include "base/error.h"
#include "models/cluster/drain.h"
#include "models/cluster/span.h"
#include "models/parts/part.h"

/* A broker is held for as long as its searchers work, so it is always at least as busy as they
 * are when k is 1. It is the bottleneck only if it is busier by more than this. */
static const double searchers_margin = 1.05;

static const SimEstimate unknown = {NAN, NAN, NAN};

/* A resource that is taken for this share of the time has no more to give. */
static const double saturated = 0.9;
/* And one that is taken for this share may be past its capacity. */
static const double never_idle = 0.99;

/* Shares of its work that a bottleneck may have left at the last ending: more than chance gives a
 * cluster that keeps up, and enough to doubt that it does. */
static const double outrun = 0.1, lagging = 0.02;

ModelResult *model_result_new(void)
{
    ModelResult *result = g_new0(ModelResult, 1);
    result->figures = g_array_new(FALSE, FALSE, sizeof(ModelFigure));
    result->warnings = g_ptr_array_new_with_free_func(g_free);
    result->texts = g_string_chunk_new(256);
    return result;
}

/* An edited net may refuse for reasons of its own. */
bool model_can_end(const ModelScenario *scenario, ModelEnding ending)
{
    const bool can[MODEL_ENDINGS] = {
        [MODEL_ANSWERED] = true,
        [MODEL_PARTIAL] = scenario->policy.partial_after > 0,
        [MODEL_REFUSED] = model_sheds_load(scenario) || scenario->faults.failure.family ||
                          (scenario->cluster.net && model_has_clients(scenario)),
        [MODEL_TIMED_OUT] = scenario->policy.timeout > 0,
    };
    return can[ending];
}

/* A warm-up could swallow a restart. */
static SimSummary *summarise(const ModelScenario *scenario, SimSeries *const *series, size_t count)
{
    return scenario->faults.restart.machine > 0 ? sim_summary_new_whole(series, count)
                                                : sim_summary_new(series, count);
}

static SimEstimate estimate_share(const ModelScenario *scenario, ModelRuns runs, ModelEnding ending,
                                  const char *monitor)
{
    if (!model_can_end(scenario, ending))
        return (SimEstimate){0, 0, 0};
    g_autofree SimSeries **series = g_new0(SimSeries *, runs.count);
    for (uint32_t i = 0; i < runs.count; i++) {
        if (runs.records[i].series)
            series[i] = g_hash_table_lookup(runs.records[i].series, monitor);
    }
    g_autoptr(SimSummary) summary = summarise(scenario, series, runs.count);
    return model_chance_of(summary);
}

bool model_result_mostly_times_out(const ModelResult *result)
{
    return result->timed_out.value > 1 - result->timed_out.value - result->refused.value;
}

void model_result_estimate(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    const ModelRecord *records = runs.records;
    uint32_t count = runs.count;
    result->partial = estimate_share(scenario, runs, MODEL_PARTIAL, "partial");
    result->refused = estimate_share(scenario, runs, MODEL_REFUSED, "refused");
    result->timed_out = estimate_share(scenario, runs, MODEL_TIMED_OUT, "timed_out");
    g_autofree SimSeries **latencies = g_new(SimSeries *, count);
    g_autofree SimSeries **backlogs = g_new(SimSeries *, count);
    bool any_answered = false;
    for (uint32_t i = 0; i < count; i++) {
        any_answered |= records[i].latency && sim_series_count(records[i].latency) > 0;
        latencies[i] = records[i].latency;
        backlogs[i] = records[i].backlog;
    }
    /* Users who wait for their answers cannot outrun the cluster, except by the work that they
     * abandon, which shows only in the totals. */
    if (scenario->load.users)
        result->verdict = any_answered ? SIM_VERDICT_STABLE : SIM_VERDICT_UNDECIDED;
    else
        result->verdict = model_verdict_after_restart(scenario, backlogs, runs);
    bool overloaded = result->verdict == SIM_VERDICT_OVERLOADED;
    g_autoptr(SimSummary) summary = overloaded ? sim_summary_new_whole(latencies, count)
                                               : summarise(scenario, latencies, count);
    result->throughput = sim_summary_rate(summary);
    result->capacity = overloaded ? result->throughput : unknown;
    result->latency.mean = overloaded ? unknown : sim_summary_mean(summary);
    result->latency.p50 = overloaded ? unknown : sim_summary_quantile(summary, 0.50);
    result->latency.p95 = overloaded ? unknown : sim_summary_quantile(summary, 0.95);
    result->latency.p99 = overloaded ? unknown : sim_summary_quantile(summary, 0.99);
}

/* The work of a searcher of the busiest partition, on average, over that of the busiest of all. */
static double evenness_of_replicas(const ModelScenario *scenario, const GArray *busy)
{
    uint64_t n = scenario->cluster.n, p = scenario->cluster.p;
    uint64_t nodes = MIN(busy->len, n * (p + 1));
    double busiest_searcher = 0, busiest_partition = 0;
    for (uint64_t partition = 0; partition < p; partition++) {
        double sum = 0;
        for (uint64_t node = partition; node < nodes; node += p + 1) {
            sum += g_array_index(busy, double, node);
            busiest_searcher = MAX(busiest_searcher, g_array_index(busy, double, node));
        }
        busiest_partition = MAX(busiest_partition, sum);
    }
    return busiest_searcher > 0 ? busiest_partition / (double)n / busiest_searcher : 1;
}

/* Replicas that finish early stand idle only because the source has stopped, so this is the mean
 * replica's time and not the last one's. Neither the brokers nor the arrivals can be outrun. */
static double time_to_clear(const ModelScenario *scenario, ModelRuns run, ModelResource bottleneck)
{
    const ModelTotals *totals = &run.records->totals;
    double n = (double)scenario->cluster.n;
    if (model_abandons_work(scenario) || run.records->under_load) {
        double time = model_time_for_all_work(scenario, run.records, bottleneck);
        return isnan(time) ? totals->duration : time;
    }
    /* Replicas that share machines, queues or their fate do not finish one by one. */
    if (scenario->cluster.machines > 0 || model_has_clients(scenario))
        return totals->duration;
    if (model_runs_charged(run, "stepping") > 0)
        return model_runs_charged(run, "stepping") / n;
    double least = (double)totals->answered / scenario->load.rate;
    if (scenario->cluster.k != MODEL_UNLIMITED)
        least = MAX(least, model_runs_charged(run, "holding") / (n * (double)scenario->cluster.k));
    g_autoptr(GArray) busy = model_runs_charges(run, "busy");
    double mean = totals->duration * evenness_of_replicas(scenario, busy);
    return fmin(fmax(mean, least), totals->duration);
}

/* While the backlog grows, work goes into queries that are not answered until much later. So the
 * capacity is all that a replication served, whether or not a client still waited for it, over the
 * time that it took to clear them. */
static void estimate_capacity(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    g_autofree SimRatio *parts = g_new(SimRatio, runs.count);
    for (uint32_t i = 0; i < runs.count; i++) {
        ModelRuns run = {&runs.records[i], 1};
        if (!run.records->drained)
            return;
        ModelRecord end = {.charges = run.records->in_the_end ? run.records->in_the_end
                                                              : run.records->charges};
        double served = model_has_clients(scenario)
                            ? model_runs_charged((ModelRuns){&end, 1}, "served")
                            : (double)run.records->totals.answered;
        parts[i] = (SimRatio){served, time_to_clear(scenario, run, result->bottleneck)};
    }
    result->capacity = runs.count > 1 ? sim_ratio_estimate(parts, runs.count, 1)
                                      : (SimEstimate){sim_ratio_value(parts, runs.count), NAN, NAN};
}

/* The nodes are numbered as in the net: each replica's searchers, then its brokers. Returns the sum
 * over those of one kind, after finding the utilisation of the busiest. */
static double use_nodes(ModelResult *result, ModelResource resource, const GArray *charges,
                        uint64_t p, double available)
{
    double sum = 0;
    for (unsigned node = 0; node < charges->len; node++) {
        double share = (node % (p + 1) == p) == (resource == MODEL_SENDING)
                           ? g_array_index(charges, double, node) / available
                           : 0;
        result->utilisation[resource] = MAX(result->utilisation[resource], share);
        sum += share;
    }
    return sum;
}

static void find_utilisations(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    g_autofree ModelRecord *records = model_records_under_load(runs);
    runs.records = records;
    uint64_t p = scenario->cluster.p;
    double n = (double)scenario->cluster.n, duration = model_runs_duration(runs),
           *share = result->utilisation;
    double threads = scenario->cluster.machines ? (double)scenario->cluster.threads : 1;
    g_autoptr(GArray) busy = model_runs_charges(runs, "busy");
    g_autoptr(GArray) occupied =
        model_runs_charges(runs, scenario->cluster.machines ? "occupied" : "busy");
    result->mean_searcher_utilisation =
        use_nodes(result, MODEL_SEARCHERS, occupied, p, threads * duration) / (n * (double)p);
    use_nodes(result, MODEL_SENDING, busy, p, duration);
    share[MODEL_BARRIERS] = model_runs_charged(runs, "barriers") / (n * duration);
    share[MODEL_BROKERS] =
        scenario->cluster.k == MODEL_UNLIMITED
            ? NAN
            : model_runs_charged(runs, "holding") / (n * (double)scenario->cluster.k * duration);
    if (scenario->cluster.mode == MODEL_ASYNC)
        share[MODEL_SENDING] = share[MODEL_BARRIERS] = NAN;
    if (threads == 0)
        share[MODEL_SEARCHERS] = result->mean_searcher_utilisation = NAN;
    share[MODEL_CORES] = share[MODEL_DISKS] = share[MODEL_NETWORK] = NAN;
}

static ModelResource find_bottleneck(const double *utilisation)
{
    ModelResource busiest = isnan(utilisation[MODEL_CORES]) ? MODEL_SEARCHERS : MODEL_CORES;
    for (ModelResource resource = MODEL_DISKS; resource <= MODEL_NETWORK; resource++)
        busiest = utilisation[resource] > utilisation[busiest] ? resource : busiest;
    double most = utilisation[busiest] * searchers_margin;
    for (ModelResource resource = MODEL_SEARCHERS; resource <= MODEL_BARRIERS; resource++) {
        if (utilisation[resource] > most) {
            most = utilisation[resource];
            busiest = resource;
        }
    }
    return busiest;
}

static void count_queries(ModelResult *result, ModelRuns runs)
{
    for (const ModelRecord *record = runs.records; record < runs.records + runs.count; record++) {
        result->replications += record->latency != NULL;
        result->arrivals += record->totals.arrived;
        result->queries += record->totals.answered;
        result->firings += record->totals.firings;
        if (record->drained && record->totals.arrived > record->totals.ended)
            result->dropped += record->totals.arrived - record->totals.ended;
        if (!result->limit)
            result->limit = g_strdup(record->limit);
    }
    g_autoptr(GArray) outcomes = model_runs_charges(runs, "outcomes");
    result->endings[MODEL_ANSWERED] = result->queries;
    for (unsigned ending = 0; ending < MIN(outcomes->len, MODEL_ENDINGS); ending++)
        result->endings[ending] = (uint64_t)g_array_index(outcomes, double, ending);
}

static void find_costs(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    result->ledger.fetched = model_runs_charged(runs, "fetched");
    result->ledger.ranked = model_runs_charged(runs, "ranked");
    result->ledger.messages = model_runs_charged(runs, "messages");
    double queries = (double)result->queries;
    result->cost = (ModelCost){
        .fetching = scenario->costs.F * result->ledger.fetched / queries,
        .ranking = scenario->costs.R * result->ledger.ranked / queries,
        .messages = scenario->costs.l * result->ledger.messages / queries,
        .service = model_runs_charged(runs, "service") / queries,
        .barriers =
            (model_runs_charged(runs, "barriers") + model_runs_charged(runs, "attended")) / queries,
        .fixed = (scenario->costs.request * model_runs_charged(runs, "requests") +
                  model_runs_charged(runs, "brokering")) /
                 queries,
    };
}

/* A short run that is a little over the capacity shows no trend yet, but is never idle. Supersteps
 * are never idle at any load, and neither need users be, or a queue that has reached its bound. */
static bool is_suspiciously_busy(const ModelResult *result, const ModelScenario *scenario)
{
    bool sheds = (model_sheds_load(scenario) && result->refused.value > 0) ||
                 ((model_sheds_load(scenario) || scenario->policy.cancel != MODEL_CANCEL_NONE) &&
                  result->partial.value > 0);
    return result->utilisation[result->bottleneck] > never_idle &&
           scenario->cluster.mode == MODEL_ASYNC && scenario->load.users == 0 && !sheds;
}

static void declare_overloaded(ModelResult *result)
{
    result->verdict = SIM_VERDICT_OVERLOADED;
    result->latency = (SimLatency){unknown, unknown, unknown, unknown};
}

/* Neither the backlog nor the users' waiting shows all the work that nobody waits for. */
static void judge_abandoned_work(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    if (!model_abandons_work(scenario) || result->verdict == SIM_VERDICT_OVERLOADED ||
        !(result->utilisation[result->bottleneck] > saturated))
        return;
    double left = model_share_left_over(scenario, runs, result->bottleneck);
    if (left > outrun && !model_has_periods(scenario)) {
        declare_overloaded(result);
    } else if (left > lagging) {
        result->verdict = SIM_VERDICT_UNDECIDED;
        base_warn(result->warnings,
                  "work that nobody waits for is piling up at the %s, which had %s more to do "
                  "after the last answer; lower the load, or set policy.cancel: waiting",
                  model_resource_name(result->bottleneck), base_format_share(left).text);
    }
}

/* Work is charged as it begins, so some of it falls after the last arrival. */
static void cap_utilisations(ModelResult *result)
{
    for (ModelResource resource = 0; resource < MODEL_RESOURCES; resource++) {
        if (result->utilisation[resource] > 1)
            result->utilisation[resource] = 1;
    }
    if (result->mean_searcher_utilisation > 1)
        result->mean_searcher_utilisation = 1;
}

void model_result_account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    count_queries(result, runs);
    find_costs(result, scenario, runs);
    find_utilisations(result, scenario, runs);
    for (const ModelPart *const *part = model_parts; *part; part++) {
        if ((*part)->account)
            (*part)->account(result, scenario, runs);
    }
    if (scenario->policy.backoff > 0)
        cap_utilisations(result);
    result->bottleneck = find_bottleneck(result->utilisation);
    if (result->verdict == SIM_VERDICT_STABLE && is_suspiciously_busy(result, scenario))
        result->verdict = SIM_VERDICT_UNDECIDED;
    /* Bounds on queues or on users keep the backlog of a retry storm from growing. */
    if (model_result_mostly_times_out(result) &&
        result->utilisation[result->bottleneck] > saturated)
        declare_overloaded(result);
    judge_abandoned_work(result, scenario, runs);
    model_result_check_span(result, scenario, runs);
    if (result->verdict == SIM_VERDICT_OVERLOADED && !model_has_periods(scenario))
        estimate_capacity(result, scenario, runs);
}

void model_result_outline(ModelResult *result, ModelRecord *records, uint32_t count)
{
    g_autofree SimSeries **latencies = g_new(SimSeries *, count);
    for (uint32_t i = 0; i < count; i++)
        latencies[i] = records[i].latency;
    g_autoptr(SimSummary) summary = sim_summary_new(latencies, count);
    result->latency_outline = sim_outline_new(summary, records[0].latency);
    result->queues = g_steal_pointer(&records[0].queues);
    result->last_arrival = records[0].last_arrival;
}

void model_result_free(ModelResult *result)
{
    g_clear_pointer(&result->latency_outline, sim_outline_free);
    g_clear_pointer(&result->queues, petri_census_free);
    if (result->answers)
        g_string_free(result->answers, TRUE);
    g_array_unref(result->figures);
    g_ptr_array_unref(result->warnings);
    g_string_chunk_free(result->texts);
    g_free(result->breakdown);
    g_free(result->limit);
    g_free(result);
}

const char *model_resource_name(ModelResource resource)
{
    static const char *const names[MODEL_RESOURCES] = {
        "searchers", "brokers", "sending", "barriers", "cores", "disks", "network"};
    return names[resource];
}
