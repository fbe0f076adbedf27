/* How a request's time follows its shard, its query and chance, which is `paced` in work.tcpn,
 * `visits` in merge.tcpn and `crowded` in ranker.tcpn, and how it follows its machine's moods, in
 * machines.tcpn. */
#include "models/parts/pace.h"

#include "models/limits.h"
#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

#include <math.h>

double model_fetched_share(double p, double fetch_size)
{
    return p > 1 ? 1 - pow(1 - 1 / p, fetch_size) : 0;
}

double model_crowded_share(double others)
{
    const double others_at_half = 4;
    return others / (others + others_at_half);
}

double model_top_drift(const ModelScenario *scenario)
{
    return 1 + sqrt(3) * scenario->machine.drift.spread;
}

/* Keys */

static const char *const draws[] = {
    [MODEL_DRAW_BY_REQUEST] = "request", [MODEL_DRAW_BY_QUERY] = "query", NULL};

static const ModelNeed with_service = {"work.service",
                                       .reason = "needs work.service; an index has its own sizes"};
static const ModelNeed with_spread = {"machine.drift.spread",
                                      .reason = "needs machine.drift.spread"};
static const ModelNeed with_spell = {
    "machine.drift.spell", .reason = "needs machine.drift.spell, the time that one speed lasts"};

static const ModelKey keys[] = {
    {NUMBER(work.service_partitions, 1e-6, 1e12, false), .needs = {&with_service}},
    {CHOICE(work.service_draw, draws), .needs = {&with_service}},
    {WHOLE(cluster.fetch_size, 0, MODEL_MAX_FETCH_SIZE)},
    {NUMBER(costs.spread, 0, MODEL_MAX_SPREAD, true)},
    {NUMBER(costs.crowding, 0, MODEL_MAX_SPREAD, true)},
    {NUMBER(machine.cold, 0, MODEL_MAX_COLD, true)},
    {NUMBER(machine.drift.spread, 0, MODEL_MAX_DRIFT, true), .needs = {&with_spell}},
    {KEY(machine.drift.spell, time), .needs = {&with_spread}},
    {.name = NULL},
};

static bool check(ModelScenario *scenario, GError **error)
{
    if (scenario->cluster.fetch_size > 0 && scenario->cluster.protocol != ENGINE_PROTOCOL_MERGE)
        return model_scenario_refuse(scenario, "cluster.fetch_size", error,
                                     "needs cluster.protocol: merge");
    if (scenario->machine.drift.spread > 0 && scenario->machine.drift.spell == 0)
        return model_scenario_refuse(scenario, "machine.drift.spell", error, "give a time above 0");
    return scenario->machine.cold == 0 || scenario->units == MODEL_SECONDS ||
           model_scenario_refuse(scenario, "machine.cold", error, "needs times in seconds");
}

/* The net */

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    if (scenario->cluster.fetch_size > 0)
        model_set_bool(settings, "two_phases", true);
    if (scenario->costs.spread > 0)
        model_set_bool(settings, "uneven", true);
    if (scenario->cluster.protocol == ENGINE_PROTOCOL_RANKER && scenario->costs.crowding > 0)
        model_set_real(settings, "crowding", scenario->costs.crowding);
    if (scenario->machine.cold > 0)
        model_set_real(settings, "cold", scenario->machine.cold);
    if (scenario->machine.drift.spread > 0)
        model_set_bool(settings, "drifts", true);
}

typedef struct {
    double fetched_share;
    SimRandom results, drift;
} State;

static void *new_state(const ModelFactsOptions *options)
{
    const ModelScenario *scenario = options->scenario;
    State state = {
        model_fetched_share((double)scenario->cluster.p, (double)scenario->cluster.fetch_size),
        sim_random_stream(scenario->run.seed, options->replication, "results held"),
        sim_random_stream(scenario->run.seed, options->replication, "drift")};
    return g_memdup2(&state, sizeof state);
}

static double keyed_chance(const SimRandom *stream, int64_t first, int64_t second)
{
    SimRandom random = sim_random_keyed(stream, (const int64_t[]){first, second}, 2);
    return sim_random_uniform(&random);
}

bool model_holds_a_result(const ModelFacts *facts, int64_t id, int64_t partition)
{
    const State *state = model_facts_state(facts, &model_pace_part);
    return keyed_chance(&state->results, id, partition) < state->fetched_share;
}

static const char *holds_a_result(void *facts, const PetriWord *arguments, PetriWord *result)
{
    return petri_set_whole(result,
                           model_holds_a_result(facts, arguments[0].whole, arguments[1].whole));
}

static const char *pace_of(void *facts, const PetriWord *arguments, PetriWord *result)
{
    result->real =
        model_facts_pace(facts, arguments[0].whole, arguments[1].whole, arguments[2].whole);
    return NULL;
}

static const char *crowded_share(void *facts G_GNUC_UNUSED, const PetriWord *arguments,
                                 PetriWord *result)
{
    result->real = model_crowded_share(fmax(arguments[0].real, 0));
    return NULL;
}

/* Each machine's spells start at a moment of its own, and each has a speed drawn evenly. */
static const char *drift_of(void *facts, const PetriWord *arguments, PetriWord *result)
{
    const ModelScenario *scenario = model_facts_options(facts)->scenario;
    const State *state = model_facts_state(facts, &model_pace_part);
    int64_t machine = arguments[0].whole;
    double spells = arguments[1].real / scenario->machine.drift.spell +
                    keyed_chance(&state->drift, machine, -1);
    double chance = keyed_chance(&state->drift, machine, (int64_t)fmax(fmin(spells, 1e18), 0));
    result->real = 1 + (model_top_drift(scenario) - 1) * (2 * chance - 1);
    return NULL;
}

static const PetriExtern externs[] = {
    {"holds_a_result", "int, int -> int", false, holds_a_result},
    {"pace_of", "int, int, int -> real", false, pace_of},
    {"crowded_share", "real -> real", false, crowded_share},
    {"drift_of", "int, real -> real", false, drift_of},
    {0},
};

const ModelPart model_pace_part = {keys,    check,     set_parameters,
                                   externs, new_state, .free_state = g_free};
