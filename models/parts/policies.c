/* Routing, bounded queues, timeouts, retries, partial results and hedging: clients.tcpn,
 * router.tcpn, balancer.tcpn, dispatch.tcpn. */
#include "models/limits.h"
#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

#include <gsl/gsl_statistics_double.h>

/* Hedging at a percentile follows the latest replies. */
enum { REPLIES_KEPT = 4096, REPLIES_PER_UPDATE = 128 };

static const char *const routings[] = {"shared",        "rotation", "random", "least-outstanding",
                                       "better-of-two", NULL};
static const char *const routings_in_net[] = {"rotation", "rotation", "random", "fewest",
                                              "better_of_two"};
static const char *const scopes[] = {"replica", "partition", NULL};
static const char *const cancellings[] = {"none", "waiting", NULL};

static bool hedges(const ModelScenario *scenario)
{
    return scenario->policy.hedge_after.time + scenario->policy.hedge_after.share > 0;
}

static bool has_bounded_queue(const ModelScenario *scenario)
{
    return model_scenario_input(scenario, "cluster.queue") != NULL;
}

static bool has_searcher_queue(const ModelScenario *scenario)
{
    return model_scenario_input(scenario, "cluster.searcher_queue") != NULL;
}

bool model_sheds_load(const ModelScenario *scenario)
{
    return has_bounded_queue(scenario) || has_searcher_queue(scenario);
}

static bool has_balancer(const ModelScenario *scenario)
{
    return scenario->policy.routing != MODEL_SHARED_QUEUE &&
           scenario->policy.per == MODEL_PER_REPLICA;
}

/* One of the keys that ask for dispatch.tcpn, or NULL. */
static const char *dispatch_key(const ModelScenario *scenario)
{
    return hedges(scenario)                              ? "policy.hedge_after"
           : scenario->policy.partial_after > 0          ? "policy.partial_after"
           : has_searcher_queue(scenario)                ? "cluster.searcher_queue"
           : scenario->policy.per == MODEL_PER_PARTITION ? "policy.per"
                                                         : NULL;
}

bool model_has_dispatch(const ModelScenario *scenario)
{
    return dispatch_key(scenario) != NULL;
}

bool model_has_clients(const ModelScenario *scenario)
{
    return has_bounded_queue(scenario) || scenario->policy.timeout > 0 ||
           model_has_dispatch(scenario) || model_has_outages(scenario);
}

/* Keys */

static bool read_wait(const ModelValue *value, void *field, GError **error)
{
    return model_read_time(value, field, error) &&
           (*(double *)field > 0 ||
            model_value_refuse(value, error, "give a time above 0, or leave the key out"));
}

static bool read_hedge(const ModelValue *value, void *field G_GNUC_UNUSED, GError **error)
{
    ModelPolicy *policy = &value->scenario->policy;
    if (*value->input.text != 'p')
        return read_wait(value, &policy->hedge_after.time, error);
    if (!model_parse_in_range(value->input.text + 1, (ModelRange){1, 99.9, false},
                              &policy->hedge_after.share, NULL))
        return model_value_refuse(value, error, "give a time, or a percentile from p1 to p99.9");
    policy->hedge_after.share /= 100;
    return true;
}

static char *assume_routing(const ModelScenario *scenario)
{
    return scenario->policy.per == MODEL_PER_PARTITION ? g_strdup("rotation") : NULL;
}

static bool retries(const ModelScenario *scenario)
{
    return scenario->policy.retries > 0;
}

static const ModelNeed with_retries = {"policy.retries", .reason = "needs policy.retries"};

static const ModelKey keys[] = {
    {WHOLE(cluster.queue, 0, MODEL_MAX_QUERIES)},
    {WHOLE(cluster.searcher_queue, 0, MODEL_MAX_QUERIES)},
    {CHOICE(policy.routing, routings), .assume = assume_routing},
    {CHOICE(policy.per, scopes)},
    {OWN_KEY(policy.timeout, read_wait)},
    {WHOLE(policy.retries, 0, MODEL_MAX_RETRIES)},
    {KEY(policy.backoff, time), .fallback = "0", .is_assumed = retries, .needs = {&with_retries}},
    {OWN_KEY(policy.partial_after, read_wait)},
    {OWN_KEY(policy.hedge_after, read_hedge)},
    {CHOICE(policy.cancel, cancellings)},
    {.name = NULL},
};

static bool check_dispatch(const ModelScenario *scenario, GError **error)
{
    const char *key = dispatch_key(scenario);
    if (scenario->cluster.mode == MODEL_SYNC)
        return model_scenario_refuse(
            scenario, key, error,
            "needs cluster.mode: async, since a superstep waits for all of one replica");
    if (scenario->cluster.protocol != ENGINE_PROTOCOL_MERGE)
        return model_scenario_refuse(
            scenario, key, error,
            "needs cluster.protocol: merge, in which a broker asks the partitions itself");
    if (hedges(scenario) && scenario->cluster.n == 1)
        return model_scenario_refuse(scenario, key, error,
                                     "needs a second replica to ask; cluster.n is 1");
    return scenario->policy.per == MODEL_PER_REPLICA ||
           scenario->policy.routing != MODEL_SHARED_QUEUE ||
           model_scenario_refuse(scenario, "policy.routing", error,
                                 "only whole queries can share a queue; choose another routing, or "
                                 "policy.per: replica");
}

/* Requests wait at a searcher only for its threads. Otherwise they wait for a core. */
static bool check_searchers(const ModelScenario *scenario, GError **error)
{
    bool cancels = scenario->policy.cancel == MODEL_CANCEL_WAITING;
    if (cancels && !hedges(scenario) && scenario->policy.partial_after == 0)
        return model_scenario_refuse(
            scenario, "policy.cancel", error,
            "needs policy.hedge_after or policy.partial_after, or every request is wanted");
    if ((cancels || has_searcher_queue(scenario)) && scenario->cluster.machines > 0 &&
        scenario->cluster.threads == MODEL_UNLIMITED)
        return model_scenario_refuse(
            scenario, cancels ? "policy.cancel" : "cluster.searcher_queue", error,
            "needs cluster.threads; with unlimited threads no request waits at a searcher");
    return true;
}

/* The key of a queue that users who do not think could fill, or NULL. What they have given up on
 * stays in the queues, so then any number of them can. */
static const char *queue_that_users_fill(const ModelScenario *scenario)
{
    guint64 users = scenario->load.users;
    if (users == 0 || scenario->load.think.mean > 0)
        return NULL;
    bool abandons = scenario->policy.timeout > 0;
    guint64 brokers =
        has_balancer(scenario) ? scenario->cluster.k : scenario->cluster.k * scenario->cluster.n;
    if (has_bounded_queue(scenario) &&
        (abandons || users > scenario->cluster.queue + (model_has_outages(scenario) ? 0 : brokers)))
        return "cluster.queue";
    abandons |= hedges(scenario) || scenario->policy.partial_after > 0;
    guint64 threads = scenario->cluster.machines > 0 ? scenario->cluster.threads : 1;
    return has_searcher_queue(scenario) &&
                   (abandons || users > scenario->cluster.searcher_queue + threads)
               ? "cluster.searcher_queue"
               : NULL;
}

static bool check(ModelScenario *scenario, GError **error)
{
    if ((model_has_dispatch(scenario) && !check_dispatch(scenario, error)) ||
        !check_searchers(scenario, error))
        return false;
    if (has_bounded_queue(scenario) && scenario->cluster.k == MODEL_UNLIMITED)
        return model_scenario_refuse(
            scenario, "cluster.queue", error,
            "needs cluster.k; with unlimited brokers no query waits for one");
    if (retries(scenario) && !model_sheds_load(scenario) && scenario->policy.timeout == 0)
        return model_scenario_refuse(scenario, "policy.retries", error,
                                     "needs policy.timeout or cluster.queue, or no attempt fails");
    const char *filled = queue_that_users_fill(scenario);
    return !filled || model_scenario_refuse(
                          scenario, filled, error,
                          "needs load.think, or a user who is refused would ask again in no time");
}

/* The net */

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    const ModelPolicy *policy = &scenario->policy;
    if (model_set_bool(settings, "with_clients", model_has_clients(scenario))) {
        model_set_whole(settings, "room",
                        has_bounded_queue(scenario) ? (int64_t)scenario->cluster.queue : -1);
        model_set_real(settings, "timeout", policy->timeout);
        model_set_whole(settings, "retries", (int64_t)policy->retries);
        model_set_real(settings, "backoff", policy->backoff);
    }
    if (model_set_bool(settings, "with_dispatch", model_has_dispatch(scenario))) {
        model_set_bool(settings, "by_partition", policy->per == MODEL_PER_PARTITION);
        model_set_bool(settings, "hedges", hedges(scenario));
        model_set_bool(settings, "recalls", policy->cancel == MODEL_CANCEL_WAITING);
        model_set_real(settings, "partial_after", policy->partial_after);
        if (has_searcher_queue(scenario))
            model_set_whole(settings, "searcher_room", (int64_t)scenario->cluster.searcher_queue);
    }
    if (model_set_bool(settings, "with_balancer", has_balancer(scenario)) ||
        model_has_dispatch(scenario))
        model_set_text(settings, "routing", routings_in_net[policy->routing]);
}

typedef struct {
    double delay, share;
    uint64_t replies;
    double latest[REPLIES_KEPT];
} Hedging;

/* Until a percentile is known, the delay is as good as endless. */
static void *new_state(const ModelFactsOptions *options)
{
    const ModelPolicy *policy = &options->scenario->policy;
    Hedging *hedging = g_new0(Hedging, 1);
    hedging->share = policy->hedge_after.share;
    hedging->delay = hedging->share > 0 ? MODEL_MAX_MAGNITUDE : policy->hedge_after.time;
    return hedging;
}

static const char *hedge_delay(void *facts, const PetriWord *arguments G_GNUC_UNUSED,
                               PetriWord *result)
{
    result->real = ((Hedging *)model_facts_state(facts, &model_policies_part))->delay;
    return NULL;
}

static const char *note_reply(void *facts, const PetriWord *arguments,
                              PetriWord *result G_GNUC_UNUSED)
{
    Hedging *hedging = model_facts_state(facts, &model_policies_part);
    hedging->latest[hedging->replies++ % REPLIES_KEPT] = arguments[0].real;
    if (hedging->share > 0 && hedging->replies % REPLIES_PER_UPDATE == 0) {
        size_t count = MIN(hedging->replies, REPLIES_KEPT);
        g_autofree double *times = g_memdup2(hedging->latest, count * sizeof *times);
        hedging->delay =
            gsl_stats_select(times, 1, count, (size_t)(hedging->share * (double)count));
    }
    return NULL;
}

static const PetriExtern externs[] = {
    {"hedge_delay", "unit -> real", true, hedge_delay},
    {"note_reply", "real -> unit", true, note_reply},
    {0},
};

static void account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    if (scenario->policy.retries > 0)
        model_result_add_total(result, "attempts", "Attempts", MODEL_NUMBER,
                               model_runs_charged(runs, "attempts") / (double)result->arrivals,
                               "for each arrival");
    if (hedges(scenario))
        model_result_add_total(result, "hedged", "Hedged", MODEL_SHARE,
                               model_runs_charged(runs, "hedged") /
                                   model_runs_charged(runs, "dispatched"),
                               "more requests");
}

const ModelPart model_policies_part = {keys,      check,  set_parameters, externs,
                                       new_state, g_free, account};
