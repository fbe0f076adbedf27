/* A cache of results at each replica's brokers: results.tcpn. */
#include "base/error.h"
#include "base/quantity.h"
#include "models/cache/lru.h"
#include "models/limits.h"
#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

static const ModelNeed with_log = {
    "work.service", true, .reason = "is driven by a log of queries, and work.service has none"};

static const ModelKey keys[] = {
    {WHOLE(cluster.result_cache, 0, MODEL_MAX_QUERIES), .needs = {&with_log}},
    {.name = NULL},
};

static bool has_cache(const ModelScenario *scenario)
{
    return scenario->cluster.result_cache > 0;
}

static bool check(ModelScenario *scenario, GError **error)
{
    return !has_cache(scenario) || scenario->load.users == 0 || scenario->load.think.mean > 0 ||
           scenario->costs.query > 0 ||
           model_scenario_refuse(scenario, "cluster.result_cache", error,
                                 "a hit takes no time, so these users could ask without end; give "
                                 "costs.query or load.think");
}

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    model_set_bool(settings, "with_results", has_cache(scenario));
}

typedef struct {
    GPtrArray *caches; /* by replica, from the first use, which an exploration never makes */
    size_t entries;    /* in all of them */
    bool replayed;
} State;

static void *new_state(const ModelFactsOptions *options G_GNUC_UNUSED)
{
    return g_new0(State, 1);
}

static void free_state(void *state)
{
    g_clear_pointer(&((State *)state)->caches, g_ptr_array_unref);
    g_free(state);
}

static State *state_of(void *facts)
{
    return model_facts_state(facts, &model_results_part);
}

/* An entry is a list of one page. */
static ModelSpan entry_of(void *facts, ModelUse use)
{
    return (ModelSpan){
        .list = model_work_first_alike(model_facts_options(facts)->work, use.position), .pages = 1};
}

static void warm_caches(void *facts, State *state)
{
    const ModelFactsOptions *options = model_facts_options(facts);
    int64_t length = (int64_t)options->log_length;
    state->caches = g_ptr_array_new_with_free_func((GDestroyNotify)model_lru_free);
    while (state->caches->len < options->scenario->cluster.n && state->entries <= MODEL_MAX_SPANS) {
        ModelLru *cache = model_lru_new(options->scenario->cluster.result_cache);
        for (int64_t turn = -1; turn >= -length && !model_lru_is_full(cache); turn--) {
            ModelUse use = model_facts_use_at(facts, turn);
            model_lru_touch_earlier(cache, entry_of(facts, use), use);
        }
        state->entries += model_lru_spans(cache);
        g_ptr_array_add(state->caches, cache);
    }
}

/* NULL once every replica has its cache, or why not. Warm ones have little left to grow. */
static const char *prepare(void *facts)
{
    State *state = state_of(facts);
    if (!state->caches)
        warm_caches(facts, state);
    G_STATIC_ASSERT(MODEL_MAX_SPANS == 8000000);
    return state->entries <= MODEL_MAX_SPANS
               ? NULL
               : "the replicas' result caches hold more entries than can be simulated, which is "
                 "8,000,000; lower cluster.result_cache or cluster.n, or use a shorter log";
}

/* The arguments are a replica and an id. */
static const char *find_cache(void *facts, const PetriWord *arguments, ModelLru **cache)
{
    const char *reason = model_facts_refusal(facts, arguments + 1, 1);
    if ((uint64_t)arguments[0].whole >= model_facts_options(facts)->scenario->cluster.n)
        reason = "there is no such replica";
    reason = reason ? reason : prepare(facts);
    if (!reason)
        *cache = state_of(facts)->caches->pdata[arguments[0].whole];
    return reason;
}

static const char *has_results(void *facts, const PetriWord *arguments, PetriWord *result)
{
    ModelLru *cache = NULL;
    const char *reason = find_cache(facts, arguments, &cache);
    if (reason)
        return reason;
    ModelUse use = model_facts_use(facts, arguments[1].whole);
    ModelSpan entry = entry_of(facts, use);
    bool hits = model_lru_holds(cache, entry);
    state_of(facts)->replayed = hits && model_lru_touch(cache, entry, use).replayed > 0;
    if (hits)
        model_facts_collect_all(facts, arguments[1].whole);
    return petri_set_whole(result, hits);
}

static const char *keep_results(void *facts, const PetriWord *arguments,
                                PetriWord *result G_GNUC_UNUSED)
{
    ModelLru *cache = NULL;
    const char *reason = find_cache(facts, arguments, &cache);
    ModelUse use = model_facts_use(facts, arguments[1].whole);
    if (!reason)
        model_lru_touch(cache, entry_of(facts, use), use);
    return reason;
}

static const char *results_replayed(void *facts, const PetriWord *arguments G_GNUC_UNUSED,
                                    PetriWord *result)
{
    return petri_set_whole(result, state_of(facts)->replayed);
}

/* Those of the brokers on a machine. */
static const char *lose_results(void *facts, const PetriWord *arguments,
                                PetriWord *result G_GNUC_UNUSED)
{
    const ModelScenario *scenario = model_facts_options(facts)->scenario;
    const char *reason = model_facts_refusal(facts, arguments, 1);
    reason = reason ? reason : prepare(facts);
    for (uint32_t replica = 0; !reason && replica < scenario->cluster.n; replica++) {
        if (model_machine_of(scenario, replica, (uint32_t)scenario->cluster.p) == arguments->whole)
            model_lru_empty(state_of(facts)->caches->pdata[replica]);
    }
    return reason;
}

static const PetriExtern externs[] = {
    {"has_results", "int, int -> int", true, has_results},
    {"keep_results", "int, int -> unit", true, keep_results},
    {"results_replayed", "unit -> int", true, results_replayed},
    {"lose_results", "int -> unit", true, lose_results},
    {0},
};

static void account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    if (!has_cache(scenario))
        return;
    SimEstimate hits = model_runs_mean(runs, "results.hit");
    double helped = model_runs_mean(runs, "results.helped_by_replay").value;
    model_result_add(result, "result_hits", "Result hits", MODEL_SHARE, hits,
                     "of the queries, from a warm start");
    if (helped > MODEL_HARMLESS_REPLAY)
        base_warn(result->warnings,
                  "replaying a short log inflates the result cache's hit rate: %s of the "
                  "queries found results that only their own last replay had left, and "
                  "without those it is %s; use a longer log",
                  base_format_share(helped).text,
                  base_format_share(fmax(hits.value - helped, 0)).text);
}

const ModelPart model_results_part = {keys,      check,      set_parameters, externs,
                                      new_state, free_state, account};
