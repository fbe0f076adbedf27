#include "models/scenario/keys.h"

#include "base/quantity.h"
#include "models/limits.h"
#include "models/scenario/rows.h"

static const char *const modes[] = {[MODEL_ASYNC] = "async", [MODEL_SYNC] = "sync", NULL};
static const char *const protocols[] = {
    [ENGINE_PROTOCOL_MERGE] = "merge", [ENGINE_PROTOCOL_RANKER] = "ranker", NULL};
static const char *const rankings[] = {
    [ENGINE_RANKING_BM25] = "bm25", [ENGINE_RANKING_COSINE] = "cosine", NULL};
static const char *const pieces[] = {[MODEL_DOUBLING] = "doubling", [MODEL_FIXED] = "fixed", NULL};

static const ModelNeed with_index = {"work.index", .reason = "needs work.index to be run against"};
static const ModelNeed no_index = {"work.index", true, .reason = "stands in place of an index"};
static const ModelNeed not_generated = {
    "work.generate.documents", true,
    .reason = "and work.generate both say what the work is; keep one"};
static const ModelNeed generated = {"work.generate.documents",
                                    .reason = "needs work.generate.documents"};
static const ModelNeed no_service = {
    "work.service", true, .reason = "is for a real index, and work.service stands in place of one"};
static const ModelNeed real_work = {"work.service", true, .lenient = true,
                                    .reason = "is not used: work.service stands in for an index"};
static const ModelNeed with_service = {
    "work.service", .reason = "needs work.service; with an index the lists decide it"};
static const ModelNeed with_ranker = {"cluster.protocol", .text = "ranker",
                                      .reason = "needs cluster.protocol: ranker"};
static const ModelNeed with_insert = {"work.filter.insert", .reason = "needs work.filter.insert"};
static const ModelNeed with_add = {"work.filter.add", .reason = "needs work.filter.add"};
static const ModelNeed no_users = {
    "load.users", true, .reason = "makes an open load and load.users a closed one; keep one"};
static const ModelNeed no_rate = {
    "load.rate", true, .reason = "makes a closed load and load.rate an open one; keep one"};
static const ModelNeed no_replay = {
    "load.replay.file", true,
    .reason = "makes a closed load and load.replay an open one; keep one"};
static const ModelNeed with_users = {"load.users", .reason = "needs load.users, a closed load"};
static const ModelNeed no_precision = {
    "run.precision", true, .reason = "and run.precision both say when to stop; keep one"};
static const ModelNeed no_queries = {"run.queries", true,
                                     .reason = "and run.queries both say when to stop; keep one"};

static char *assume_k(const ModelScenario *scenario)
{
    return g_strdup_printf("%" G_GUINT64_FORMAT, 2 * scenario->work.top);
}

/* Whether the scenario gives a cost in the paper's abstract units. */
static bool has_bare_costs(const ModelScenario *scenario)
{
    return scenario->units == MODEL_COST_UNITS &&
           scenario->costs.F + scenario->costs.R + scenario->costs.l + scenario->costs.barrier > 0;
}

static char *assume_cost(const ModelScenario *scenario, const char *time)
{
    if (scenario->work.service.family)
        return g_strdup("0");
    return g_strdup(has_bare_costs(scenario) ? "1" : time);
}

static char *assume_fetch(const ModelScenario *scenario)
{
    return assume_cost(scenario, "8 ns");
}

static char *assume_rank(const ModelScenario *scenario)
{
    return assume_cost(scenario, "5 ns");
}

static char *assume_message(const ModelScenario *scenario)
{
    return assume_cost(scenario, "20 us");
}

static char *assume_barrier(const ModelScenario *scenario)
{
    if (has_bare_costs(scenario))
        return g_strdup("1");
    return g_strdup(model_scenario_input(scenario, "costs.l")->text);
}

static bool read_generated(const ModelValue *value, void *field, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return base_parse_whole(value->input.text, 1, MODEL_MAX_GENERATED_DOCUMENTS, field, &cause) ||
           model_value_refuse(value, error, "%s; work.scale_to reaches more", cause->message);
}

static bool read_target(const ModelValue *value, void *field, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return model_target_parse(value->input.text, field, &cause) ||
           model_value_refuse(value, error, "%s", cause->message);
}

/* The files are read before any value, by profiles.c. */
static bool read_profile(const ModelValue *value, void *field, GError **error G_GNUC_UNUSED)
{
    *(const char **)field = value->input.text;
    return true;
}

const ModelKey model_basic_keys[] = {
    {CHOICE(cluster.mode, modes), .fallback = "async"},
    {CHOICE(cluster.protocol, protocols), .fallback = "merge"},
    {WHOLE(cluster.n, 1, MODEL_MAX_REPLICAS), .fallback = "1"},
    {KEY(cluster.k, bound), .least = 1, .most = MODEL_MAX_BROKERS, .fallback = "unlimited"},
    {WHOLE(cluster.p, 1, MODEL_MAX_PARTITIONS), .fallback = "1"},
    {KEY(cluster.net, path)},

    {KEY(work.index, path), .needs = {&no_service, &not_generated}},
    {KEY(work.queries, path), .needs = {&no_service, &with_index}},
    {OWN_KEY(work.generate.documents, read_generated), .needs = {&no_service, &no_index}},
    {NUMBER(work.generate.document_words, MODEL_DOCUMENT_WORDS_RANGE), .fallback = "100",
     .needs = {&generated}},
    {NUMBER(work.generate.zipf, MODEL_ZIPF_RANGE), .fallback = "1", .needs = {&generated}},
    {NUMBER(work.generate.heaps, MODEL_HEAPS_RANGE), .fallback = "0.55", .needs = {&generated}},
    {WHOLE(work.generate.queries, 1, MODEL_MAX_GENERATED_QUERIES), .fallback = "1000",
     .needs = {&generated}},
    {NUMBER(work.generate.query_words, MODEL_QUERY_WORDS_RANGE), .fallback = "2.5",
     .needs = {&generated}},
    {NUMBER(work.generate.repeats, MODEL_REPEATS_RANGE), .fallback = "15%", .needs = {&generated}},
    {WHOLE(work.generate.seed, 0, MODEL_MAX_SEED), .fallback = "1", .needs = {&generated}},
    {OWN_KEY(work.scale_to, read_target), .needs = {&no_service}},
    {WHOLE(work.top, 1, MODEL_MAX_TOP), .fallback = "10", .needs = {&real_work}},
    {CHOICE(work.match, engine_match_names), .fallback = "any", .needs = {&real_work}},
    {CHOICE(work.algorithm, engine_algorithm_names), .fallback = "exhaustive",
     .needs = {&real_work}},
    {CHOICE(work.ranking, rankings), .fallback = "bm25", .needs = {&real_work}},
    {NUMBER(work.filter.insert, 0, 1, true), .needs = {&no_service, &with_ranker, &with_add}},
    {NUMBER(work.filter.add, 0, 1, true), .needs = {&no_service, &with_ranker, &with_insert}},
    {WHOLE(work.K, 1, MODEL_MAX_K), .assume = assume_k, .needs = {&real_work}},
    {CHOICE(work.pieces, pieces), .fallback = "doubling", .needs = {&real_work}},
    {KEY(work.service, delay), .needs = {&no_index, &not_generated}},
    {WHOLE(work.rounds, 1, MODEL_MAX_ROUNDS), .fallback = "1",
     .needs = {&with_service, &with_ranker}},

    {KEY(costs.F, time), .assume = assume_fetch, .needs = {&real_work}},
    {KEY(costs.R, time), .assume = assume_rank, .needs = {&real_work}},
    {KEY(costs.l, time), .assume = assume_message},
    {KEY(costs.barrier, time), .assume = assume_barrier},

    {KEY(load.rate, rate), .needs = {&no_users}},
    {WHOLE(load.users, 1, MODEL_MAX_USERS), .needs = {&no_rate, &no_replay}},
    {KEY(load.think, delay), .fallback = "0", .needs = {&with_users}},

    {WHOLE(run.queries, 1, MODEL_MAX_QUERIES), .needs = {&no_precision}},
    {NUMBER(run.precision, MODEL_MIN_PRECISION, MODEL_MAX_PRECISION, true), .fallback = "5%",
     .needs = {&no_queries}},
    {WHOLE(run.replications, 1, MODEL_MAX_REPLICATIONS)},
    {WHOLE(run.seed, 0, MODEL_MAX_SEED), .fallback = "1"},

    {OWN_KEY(profile, read_profile), .takes_list = true},
    {.name = NULL},
};
