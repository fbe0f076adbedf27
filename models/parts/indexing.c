/* Background indexing: indexing.tcpn. */
#include "base/quantity.h"
#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

#include <gsl/gsl_statistics_double.h>

enum { LARGEST_BATCH = 1000000000, MOST_BATCHES_PER_QUERY = 100000 };

static const ModelNeed with_rate = {"load.indexing.rate",
                                    .reason = "needs load.indexing.rate, of documents"};
static const ModelNeed with_time = {
    "load.indexing.time", .reason = "needs load.indexing.time, which a core takes for a document"};

static bool read_documents(const ModelValue *value, void *field, GError **error)
{
    BaseQuantity rate = {0};
    bool is_zero = base_parse_quantity(value->input.text, BASE_RATE | BASE_NUMBER, &rate, NULL) &&
                   rate.value == 0;
    return is_zero || model_read_rate(value, field, error);
}

static const ModelKey keys[] = {
    {OWN_KEY(load.indexing.rate, read_documents), .needs = {&with_time}},
    {KEY(load.indexing.time, time), .needs = {&with_rate}},
    {KEY(load.indexing.written, size), .needs = {&with_rate}},
    {WHOLE(load.indexing.batch, 1, LARGEST_BATCH), .fallback = "1", .needs = {&with_rate}},
    {.name = NULL},
};

/* At one searcher. Every replica indexes every document, on the partition to which it falls. */
static double rate_of_batches(const ModelScenario *scenario)
{
    const ModelIndexing *indexing = &scenario->load.indexing;
    return indexing->rate / (double)scenario->cluster.p / (double)MAX(indexing->batch, 1);
}

static uint32_t fullest_machine(const ModelScenario *scenario, double *searchers)
{
    g_autofree double *counts = g_new0(double, scenario->cluster.machines);
    for (uint32_t replica = 0; replica < scenario->cluster.n; replica++) {
        for (uint32_t partition = 0; partition < scenario->cluster.p; partition++)
            counts[model_machine_of(scenario, replica, partition)]++;
    }
    size_t fullest = gsl_stats_max_index(counts, 1, scenario->cluster.machines);
    *searchers = counts[fullest];
    return (uint32_t)fullest;
}

/* Nothing throttles it, so each query would wait longer than the last at any load, and a closed
 * load would never end. */
static bool check_keeps_up(const ModelScenario *scenario, GError **error)
{
    const ModelIndexing *indexing = &scenario->load.indexing;
    const ModelMachine *machine = &scenario->machine;
    double searchers = 0, batch = (double)indexing->batch;
    uint32_t fullest = fullest_machine(scenario, &searchers);
    double batches = searchers * rate_of_batches(scenario);
    double cores = batches * batch * indexing->time / machine->speed / (double)machine->cores;
    double disk = 0;
    if (machine->disk.bandwidth > 0) {
        double transfer = batch * indexing->written / machine->disk.bandwidth;
        double slots = (machine->disk.latency + transfer) / (double)machine->disk.parallel;
        disk = batches * fmax(transfer, slots);
    }
    return fmax(cores, disk) < 1 ||
           model_scenario_refuse(scenario, "load.indexing.rate", error,
                                 "indexing alone needs %s of machine %u's %s, before any query; "
                                 "lower it, or spread more partitions over more machines",
                                 base_format_share(fmax(cores, disk)).text, fullest + 1,
                                 cores >= disk ? "cores" : "disk");
}

static bool check(ModelScenario *scenario, GError **error)
{
    double batches =
        rate_of_batches(scenario) * (double)(scenario->cluster.n * scenario->cluster.p);
    if (scenario->load.rate > 0 && batches > MOST_BATCHES_PER_QUERY * scenario->load.rate)
        return model_scenario_refuse(scenario, "load.indexing.rate", error,
                                     "comes to more than %s batches for each query; raise "
                                     "load.indexing.batch",
                                     base_format_count(MOST_BATCHES_PER_QUERY).text);
    if (scenario->load.indexing.written > 0 && scenario->machine.disk.bandwidth == 0)
        model_scenario_warn(scenario, model_scenario_input(scenario, "load.indexing.written")->at,
                            "load.indexing.written is not used: the machines have no machine.disk");
    return batches == 0 || check_keeps_up(scenario, error);
}

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    const ModelIndexing *indexing = &scenario->load.indexing;
    if (indexing->rate == 0)
        return;
    model_set_bool(settings, "with_indexing", true);
    model_set_real(settings, "batches", rate_of_batches(scenario));
    model_set_real(settings, "batch_time", indexing->time * (double)indexing->batch);
}

static void account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    if (scenario->load.indexing.rate == 0)
        return;
    double cores = (double)(scenario->cluster.machines * scenario->machine.cores);
    model_result_add_total(result, "indexing", "Indexing", MODEL_SHARE,
                           model_runs_charged(runs, "indexing") / cores / model_runs_duration(runs),
                           "of the time of the searchers' cores");
}

const ModelPart model_indexing_part = {keys, check, set_parameters, .account = account};
