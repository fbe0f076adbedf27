/* How a request's time follows its shard, its query and chance, which is `paced` in work.tcpn,
 * and its machine's recent load, in machines.tcpn. */
#include "models/cluster/nets.h"
#include "models/limits.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

static const char *const draws[] = {
    [MODEL_DRAW_BY_REQUEST] = "request", [MODEL_DRAW_BY_QUERY] = "query", NULL};

static const ModelNeed with_service = {"work.service",
                                       .reason = "needs work.service; an index has its own sizes"};

static const ModelKey keys[] = {
    {NUMBER(work.service_partitions, 1e-6, 1e12, false), .needs = {&with_service}},
    {CHOICE(work.service_draw, draws), .needs = {&with_service}},
    {NUMBER(costs.spread, 0, MODEL_MAX_SPREAD, true)},
    {NUMBER(machine.cold, 0, MODEL_MAX_COLD, true)},
    {.name = NULL},
};

static bool check(ModelScenario *scenario, GError **error)
{
    return scenario->machine.cold == 0 || scenario->units == MODEL_SECONDS ||
           model_scenario_refuse(scenario, "machine.cold", error, "needs times in seconds");
}

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    if (scenario->costs.spread > 0)
        model_set_bool(settings, "uneven", true);
    if (scenario->machine.cold > 0)
        model_set_real(settings, "cold", scenario->machine.cold);
}

static const char *pace_of(void *facts, const PetriWord *arguments, PetriWord *result)
{
    result->real =
        model_facts_pace(facts, arguments[0].whole, arguments[1].whole, arguments[2].whole);
    return NULL;
}

static const PetriExtern externs[] = {{"pace_of", "int, int, int -> real", false, pace_of}, {0}};

const ModelPart model_pace_part = {keys, check, set_parameters, .externs = externs};
