/* Rank 0, from start to end: it waits until all are ready, warms up, runs, and adds up. */
#include "measure/mose/mose.h"

#include "base/error.h"
#include "base/quantity.h"
#include "measure/arrivals.h"
#include "measure/mose/account.h"
#include "measure/mose/generator.h"
#include "measure/mose/keys.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* How long a rank may take to send its account. mpirun allows one second after its signal. */
static const double patience_s = 30, hurried_patience_s = 0.6;

/* As in a simulation's result. */
static const double brokers_margin = 1.05, never_idle = 0.99;

static bool await_ready(MeasureWatch *watch)
{
    const MeasureMose *mose = watch->mose;
    g_autofree char *digest = measure_digest(mose->scenario, mose->collection);
    for (int ready = 1; ready < watch->wire->place.size && measure_watch_is_calm(watch);) {
        g_autoptr(MeasureMessage) message = measure_watch_receive(watch);
        if (!message && mose->progress)
            mose->progress("preparing the lists", 0, -1, mose->data);
        if (!message)
            measure_wire_wait(watch->wire, MEASURE_WATCH_S);
        else if (g_str_equal(message->body, digest))
            ready++;
        else
            measure_watch_blame(watch, (int)message->from,
                                ": its scenario, options, files or wpse differ from rank 0's");
    }
    return measure_watch_is_calm(watch);
}

/* Every other rank's account, by rank, or NULL if one is lost. Each rank then starts a new one. */
static GPtrArray *collect_accounts(MeasureWatch *watch)
{
    MeasureWire *wire = watch->wire;
    g_autoptr(GPtrArray) accounts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(accounts, wire->place.size);
    for (int rank = 1; rank < wire->place.size; rank++)
        measure_wire_send(wire, rank, (MeasureDraft){.says = MEASURE_SAY_COUNT}, false);
    double since_s = measure_now_s();
    for (int lacking = 1; lacking < wire->place.size;) {
        double limit_s = measure_watch_is_calm(watch) ? patience_s : hurried_patience_s;
        if (wire->is_broken)
            return NULL;
        g_autoptr(MeasureMessage) message = measure_watch_receive(watch);
        if (message && message->says == MEASURE_SAY_ACCOUNT) {
            accounts->pdata[message->from] = g_memdup2(message->body, message->size_bytes);
        } else if (!message && measure_now_s() - since_s > limit_s) {
            wire->is_broken = true;
            measure_watch_blame(watch, lacking, " has died or does not answer");
        } else if (!message) {
            measure_wire_wait(wire, MEASURE_WATCH_S);
        }
        while (lacking < wire->place.size && accounts->pdata[lacking])
            lacking++;
    }
    return g_steal_pointer(&accounts);
}

/* The processor time of both ends for a byte of a long message, or NAN if a rank is lost. */
static double time_bytes(MeasureWatch *watch)
{
    enum { TRIALS = 9, MESSAGES = 8, MESSAGE_BYTES = 1 << 16 };
    g_autofree char *bytes = g_malloc0(MESSAGE_BYTES);
    MeasureDraft ballast = {MEASURE_SAY_BALLAST, .body = bytes, .size_bytes = MESSAGE_BYTES};
    double times_s[TRIALS];
    for (int trial = 0; trial < TRIALS; trial++) {
        double since_s = measure_thread_s();
        for (int i = 0; i < MESSAGES; i++)
            measure_wire_send(watch->wire, 1, ballast, false);
        times_s[trial] = measure_thread_s() - since_s;
        g_autoptr(GPtrArray) accounts = collect_accounts(watch);
        if (!accounts)
            return NAN;
        times_s[trial] += ((const MeasureAccount *)accounts->pdata[1])->steps.processor_s;
    }
    return gsl_stats_median(times_s, 1, TRIALS) / (MESSAGES * MESSAGE_BYTES);
}

static bool warm_up(MeasureWatch *watch)
{
    if (watch->mose->warm_up_s > 0)
        measure_result_free(measure_generate(watch, true));
    g_autoptr(GPtrArray) dropped = collect_accounts(watch);
    return dropped && measure_watch_is_calm(watch);
}

static void find_bottleneck(MeasureResult *result, const ModelScenario *scenario)
{
    double most = fmax(result->utilisation.searchers, result->utilisation.cores);
    if (isnan(most))
        return;
    result->bottleneck = most > result->utilisation.searchers ? "cores" : "searchers";
    if (result->utilisation.brokers > most * brokers_margin) {
        result->bottleneck = "brokers";
        most = result->utilisation.brokers;
    }
    if (result->verdict == SIM_VERDICT_STABLE && most > never_idle && scenario->load.users == 0 &&
        scenario->cluster.mode == MODEL_ASYNC && result->endings[MEASURE_REFUSED] == 0)
        result->verdict = SIM_VERDICT_UNDECIDED;
}

static void describe(MeasureResult *result, const ModelScenario *scenario, int machines,
                     const char *failure)
{
    result->machines = (unsigned)machines;
    if (machines > 1)
        result->machine.total_s = 0;
    if (failure)
        result->failure = g_strconcat(failure, "; these are the results so far", NULL);
    for (int rank = 0; rank < (int)measure_rank_count(scenario); rank++)
        result->steps[measure_role_of(scenario, rank)].ranks++;
    measure_list_inputs(scenario, result);
    if (result->arrivals > 0 && result->arrivals != scenario->run.queries) {
        g_autofree char *count = g_strdup_printf("%" G_GUINT64_FORMAT, result->arrivals);
        measure_result_set_input(result, "run.queries", count, MODEL_MEASURED);
    }
}

static MeasureResult *measure(MeasureWatch *watch)
{
    const ModelScenario *scenario = watch->mose->scenario;
    g_autofree MeasureAccount *own = measure_account_new(watch->wire, scenario->run.seed);
    measure_account_reset(own, watch->wire);
    MeasureResult *result = measure_generate(watch, false);
    measure_account_close(own, watch->wire);
    g_autoptr(GPtrArray) accounts = collect_accounts(watch);
    describe(result, scenario, watch->wire->machines, watch->failure);
    if (accounts) {
        accounts->pdata[0] = g_steal_pointer(&own);
        measure_account_sum((const MeasureAccount *const *)accounts->pdata, scenario, result);
    }
    if (accounts && measure_watch_is_calm(watch))
        result->byte_s = time_bytes(watch);
    find_bottleneck(result, scenario);
    if (scenario->work.index && result->queries > 0 && result->ledger.fetched == 0)
        base_warn(result->warnings,
                  "no query of %s fetched anything from %s; do they belong together?",
                  scenario->work.queries, scenario->work.index);
    result->interrupted = !watch->failure && watch->mose->is_signalled();
    if (result->arrivals == 0 && !result->failure && !result->interrupted)
        result->failure = g_strdup(MEASURE_NONE_DUE);
    return result;
}

MeasureResult *measure_mose_lead(MeasureWire *wire, const MeasureMose *mose, GError **error)
{
    MeasureWatch watch = {.wire = wire, .mose = mose};
    for (uint32_t replica = 0; replica < mose->scenario->cluster.n; replica++)
        wire->link->post->listen(wire->post, measure_brokers_rank(mose->scenario, replica), 1);
    MeasureResult *result = await_ready(&watch) && warm_up(&watch) ? measure(&watch) : NULL;
    if (!result && watch.failure)
        g_set_error_literal(error, BASE_ERROR, BASE_ERROR_INPUT, watch.failure);
    else if (!result)
        g_set_error(error, BASE_ERROR, BASE_ERROR_LIMIT,
                    "interrupted before anything was measured");
    g_free(watch.failure);
    measure_journal_forget(mose->journal);
    return result;
}

MeasureResult *measure_mose_salvage(const ModelScenario *scenario, const MeasureJournal *journal,
                                    const char *reason)
{
    g_autoptr(MeasureRecord) record = measure_record_new(scenario, scenario->load.users > 0);
    bool is_whole = measure_journal_replay(journal, record);
    MeasureResult *result = measure_record_result(record);
    result->machine.total_s = 0; /* the counters were read around the replay, not the run */
    describe(result, scenario, 1, reason);
    if (!is_whole)
        base_warn(result->warnings, "only the run's first %s queries were kept",
                  base_format_count(result->arrivals).text);
    return result;
}
