#include "models/cluster/simulate.h"

#include "models/cluster/drain.h"
#include "models/cluster/span.h"
#include "models/explain/rerun.h"
#include "models/parts/traffic/breakdown.h"
#include "models/parts/traffic/periods.h"

/* Each replication keeps its series to the end. Few, and the same number for any long run, keep
 * the memory from growing with the run's length. */
enum { REPLICATIONS = 4, SHORTEST_REPLICATION = 10000, SHORTEST_RESTART = 2000 };

typedef struct {
    const ModelScenario *scenario;
    ModelRunOptions options;
    ModelWork *work;
    size_t log_length;
    const ModelLogPart *class_logs;
    uint32_t count;
    ModelRecord *records;
} Experiment;

static ModelReplication *start_followed(SimShare share, const PetriFollower *follower, void *data,
                                        GError **error)
{
    const Experiment *experiment = data;
    /* The replications replay one stretch of the log after another or, if their length is open,
     * start evenly spread over it. */
    uint64_t spread = experiment->log_length * share.index / experiment->count;
    ModelFactsOptions facts = {
        .scenario = experiment->scenario,
        .replication = share.index,
        .work = experiment->work,
        .log_length = experiment->log_length,
        .class_logs = experiment->class_logs,
        .first_position = experiment->options.log_start +
                          (experiment->scenario->run.queries ? share.offset : spread),
    };
    if (experiment->options.answers)
        facts.answers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return model_replication_new(facts, share.quota, experiment->options.settings, follower, error);
}

static void *start(SimShare share, void *data, GError **error)
{
    const Experiment *experiment = data;
    ModelReplication *replication =
        start_followed(share, share.index == 0 ? experiment->options.follower : NULL, data, error);
    if (replication && experiment->options.outlines && share.index == 0)
        model_replication_watch_queues(replication);
    return replication;
}

static SimOutcome advance(void *replication, uint64_t target, uint64_t *done, GError **error)
{
    return model_replication_advance(replication, target, done, error);
}

static void finish(void *replication, uint32_t index, void *data)
{
    const Experiment *experiment = data;
    experiment->records[index] = model_replication_finish(replication);
}

static bool pass_progress(SimProgress progress, void *data)
{
    const Experiment *experiment = data;
    return !experiment->options.progress ||
           experiment->options.progress(progress, experiment->options.data);
}

/* Appends each query's answer to `run`, unless that is NULL. Returns how many have none. */
static size_t gather_answers(const Experiment *experiment, const ModelRecord *records, GString *run)
{
    size_t missing = 0;
    for (size_t position = 0; position < experiment->log_length; position++) {
        const char *lines = NULL;
        for (uint32_t i = 0; i < experiment->count && !lines; i++) {
            if (records[i].answers)
                lines = g_hash_table_lookup(records[i].answers, GSIZE_TO_POINTER(position));
        }
        if (lines && run)
            g_string_append(run, lines);
        missing += !lines && model_work_belongs_in_run(experiment->work, position);
    }
    return missing;
}

/* Replicas are not at full load while they fill up and empty, so each needs many queries. */
static uint64_t arrivals_for_capacity(const ModelScenario *scenario)
{
    enum { PER_REPLICA = 200, MOST = 250000 };
    return CLAMP(PER_REPLICA * scenario->cluster.n, SHORTEST_REPLICATION, MOST);
}

/* A run that has met few bursts looks precise, and is not. */
static bool has_met_enough_bursts(const ModelScenario *scenario, ModelRuns runs)
{
    enum { BURSTS = 200 };
    double arrivals = (double)sim_series_count(runs.records->backlog) * runs.count;
    return arrivals >= BURSTS * scenario->load.rate * scenario->load.bursts.every;
}

/* Going on would only dilute a restart. */
static bool is_precise(const ModelResult *so_far, const ModelScenario *scenario, ModelRuns runs)
{
    if (scenario->faults.restart.machine > 0)
        return model_runs_span(runs) >= model_span_for_restart(scenario);
    double share = scenario->run.precision;
    return sim_estimate_is_precise(so_far->throughput, share) &&
           sim_estimate_is_precise(so_far->latency.mean, share) &&
           sim_estimate_is_precise(so_far->latency.p99, 2 * share) &&
           model_classes_are_precise(scenario, runs, 2 * share);
}

static bool is_enough(void *const *replications, uint32_t count, void *data)
{
    const Experiment *experiment = data;
    g_autofree ModelRecord *records = g_new(ModelRecord, count);
    for (uint32_t i = 0; i < count; i++)
        records[i] = model_replication_peek(replications[i]);
    ModelResult so_far = {0};
    model_result_estimate(&so_far, experiment->scenario, (ModelRuns){records, count});
    ModelRuns runs = {records, count};
    bool is_storm = model_result_mostly_times_out(&so_far) &&
                    model_runs_span(runs) >= model_span_for_restart(experiment->scenario);
    if (so_far.verdict == SIM_VERDICT_OVERLOADED || is_storm)
        return sim_series_count(records[0].backlog) >= arrivals_for_capacity(experiment->scenario);
    double shortfall = model_backoff_shortfall(experiment->scenario, runs);
    if (shortfall > 1) /* and it is no use going on if no run would be long enough */
        return shortfall * count * (double)sim_series_count(records->backlog) >
               (double)MODEL_MOST_UNASKED_QUERIES;
    return so_far.verdict == SIM_VERDICT_STABLE &&
           is_precise(&so_far, experiment->scenario, runs) &&
           has_met_enough_bursts(experiment->scenario, runs) &&
           (!experiment->options.answers || gather_answers(experiment, records, NULL) == 0);
}

static uint32_t count_replications(const ModelScenario *scenario, uint64_t total)
{
    if (scenario->run.replications)
        return (uint32_t)MIN(scenario->run.replications, total);
    /* Users start with an empty cluster, and it takes each a few queries to settle. */
    uint64_t shortest = MAX(SHORTEST_REPLICATION, 20 * scenario->load.users);
    if (scenario->faults.restart.machine > 0 &&
        total / MODEL_RESTART_REPLICATIONS >= MAX(SHORTEST_RESTART, 20 * scenario->load.users))
        return MODEL_RESTART_REPLICATIONS;
    uint32_t count = REPLICATIONS;
    while (count > 1 && total / count < shortest)
        count /= 2;
    return count;
}

/* One run of all the replications. One that is too short gives way to another. */
typedef struct {
    SimRun plan;
    ModelResult *result;
} Attempt;

static ModelRuns runs_of(const Experiment *experiment)
{
    return (ModelRuns){experiment->records, experiment->count};
}

static void drop_records(Experiment *experiment)
{
    for (uint32_t i = 0; i < experiment->count; i++)
        model_record_clear(&experiment->records[i]);
    g_free(experiment->records);
}

/* `size.queries` is 0 to run to the scenario's precision. It leaves the records in `experiment`. */
static Attempt run(Experiment *experiment, ModelRunSize size, GError **error)
{
    experiment->count = size.replications;
    experiment->records = g_new0(ModelRecord, size.replications);
    Attempt attempt = {{size.queries ? size.queries : MODEL_MOST_UNASKED_QUERIES, size.replications,
                        experiment->options.threads, experiment, start, advance, finish,
                        size.queries ? NULL : is_enough, pass_progress},
                       model_result_new()};
    attempt.result->outcome = sim_run(&attempt.plan, error);
    model_result_estimate(attempt.result, experiment->scenario, runs_of(experiment));
    if (experiment->work)
        attempt.result->profile.partition = model_work_partition_size(experiment->work);
    model_result_account(attempt.result, experiment->scenario, runs_of(experiment));
    return attempt;
}

static ModelRunSize steady_size(const ModelScenario *scenario, uint64_t queries)
{
    uint64_t total = queries ? queries : MODEL_MOST_UNASKED_QUERIES;
    return (ModelRunSize){queries, count_replications(scenario, total)};
}

/* It has no queries if the attempt will do. */
static ModelRunSize next_size(const ModelScenario *scenario, ModelRunSize size, ModelResult *result)
{
    const ModelRunSize none = {0};
    if (scenario->run.queries || result->outcome != SIM_RUN_COMPLETE)
        return none;
    /* The capacity shows when the backlog is cleared, which takes a source that stops. The same
     * arrivals come again, and so does the verdict. Abandoned work that piles up shows only then
     * too. */
    bool may_pile_up =
        model_abandons_work(scenario) && result->utilisation[result->bottleneck] > 0.99;
    if (!model_has_periods(scenario))
        return size.queries == 0 && (result->verdict == SIM_VERDICT_OVERLOADED || may_pile_up)
                   ? steady_size(scenario, result->arrivals)
                   : none;
    /* Days and replays are whole, so they cannot be lengthened as they go. */
    size = model_periods_are_settled(result, scenario) ? none : model_longer_run(scenario, size);
    if (size.queries <= MODEL_MOST_UNASKED_QUERIES)
        return size;
    result->outcome = SIM_RUN_CAPPED;
    return none;
}

/* Adds what only the last attempt needs. */
static ModelResult *conclude(Experiment *experiment, Attempt attempt, GError **error)
{
    g_autoptr(ModelResult) result = attempt.result;
    if (experiment->options.outlines)
        model_result_outline(result, experiment->records, experiment->count);
    if (experiment->options.answers) {
        result->answers = g_string_new(NULL);
        result->answers_missing = gather_answers(experiment, experiment->records, result->answers);
    }
    ModelRerun rerun = {experiment->scenario, runs_of(experiment), &attempt.plan, start_followed};
    if (!model_explain(result, &rerun, experiment->options.explains, error))
        result->outcome = SIM_RUN_FAILED;
    drop_records(experiment);
    return result->outcome == SIM_RUN_FAILED ? NULL : g_steal_pointer(&result);
}

static ModelResult *run_to_verdict(Experiment *experiment, GError **error)
{
    const ModelScenario *scenario = experiment->scenario;
    ModelRunSize size = model_has_periods(scenario) ? model_first_run(scenario)
                                                    : steady_size(scenario, scenario->run.queries);
    for (;;) {
        Attempt attempt = run(experiment, size, error);
        size = next_size(scenario, size, attempt.result);
        if (size.queries == 0)
            return conclude(experiment, attempt, error);
        model_result_free(attempt.result);
        drop_records(experiment);
        experiment->options.follower = NULL;
    }
}

ModelResult *model_simulate(const ModelScenario *scenario, const ModelCollection *collection,
                            ModelRunOptions options, GError **error)
{
    if (scenario->is_workflow) {
        base_error_at(error, (BasePosition){.source = scenario->sources->pdata[0]},
                      "this is a workflow, and has no queries to simulate");
        return NULL;
    }
    bool needs_work = collection->index && !options.work;
    g_autoptr(ModelWork) own =
        needs_work ? model_collection_work(collection, scenario, error) : NULL;
    if (needs_work && !own)
        return NULL;
    ModelWork *work = own ? own : options.work;
    Experiment experiment = {scenario, options, work,
                             .log_length = work ? engine_query_log_count(collection->queries) : 0,
                             .class_logs = collection->class_logs};
    ModelResult *result = run_to_verdict(&experiment, error);
    if (result && work && !options.is_brief)
        result->profile = model_profile(work, result->queries);
    return result;
}
