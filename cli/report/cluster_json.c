/* docs/cluster.md lists the keys. */
#include "cli/report/cluster.h"
#include "cli/report/explanation.h"
#include "cli/report/performance.h"
#include "cli/report/profile.h"
#include "cli/report/traffic.h"

static void add_endings(JsonBuilder *json, const ModelResult *result)
{
    static const char *const names[MODEL_ENDINGS] = {"answered", "partial", "refused", "timed_out"};
    cli_add_estimate(json, "partial", result->partial);
    cli_add_estimate(json, "refused", result->refused);
    cli_add_estimate(json, "timed_out", result->timed_out);
    cli_json_count(json, "arrivals", result->arrivals);
    cli_json_begin_object(json, "endings");
    for (ModelEnding ending = 0; ending < MODEL_ENDINGS; ending++)
        cli_json_count(json, names[ending], result->endings[ending]);
    cli_json_end_object(json);
}

static void add_figures(JsonBuilder *json, const ModelResult *result)
{
    for (unsigned i = 0; i < result->figures->len; i++) {
        const ModelFigure *figure = &g_array_index(result->figures, ModelFigure, i);
        if (figure->is_estimate)
            cli_add_estimate(json, figure->key, figure->estimate);
        else if (figure->kind == MODEL_COUNT)
            cli_json_count(json, figure->key, (guint64)figure->estimate.value);
        else
            cli_json_number(json, figure->key, figure->estimate.value);
    }
}

static void add_costs(JsonBuilder *json, const ModelResult *result)
{
    cli_json_begin_object(json, "ledger");
    cli_json_number(json, "fetched", result->ledger.fetched);
    cli_json_number(json, "ranked", result->ledger.ranked);
    cli_json_number(json, "messages", result->ledger.messages);
    cli_json_end_object(json);
    cli_json_begin_object(json, "cost");
    cli_json_number(json, "F", result->cost.fetching);
    cli_json_number(json, "R", result->cost.ranking);
    cli_json_number(json, "l", result->cost.messages);
    cli_json_number(json, "service", result->cost.service);
    cli_json_number(json, "fixed", result->cost.fixed);
    cli_json_number(json, "barriers", result->cost.barriers);
    cli_json_end_object(json);
}

static void add_resources(JsonBuilder *json, const ModelResult *result)
{
    cli_json_string(json, "bottleneck", model_resource_name(result->bottleneck));
    cli_json_begin_object(json, "utilisation");
    for (ModelResource resource = 0; resource < MODEL_RESOURCES; resource++)
        cli_json_number(json, model_resource_name(resource), result->utilisation[resource]);
    cli_json_number(json, "mean_searcher", result->mean_searcher_utilisation);
    cli_json_end_object(json);
}

void cli_add_cluster_json(JsonBuilder *json, const ModelScenario *scenario,
                          const ModelResult *result)
{
    cli_json_string(json, "verdict", sim_verdict_name(result->verdict));
    cli_json_bool(json, "complete", result->outcome == SIM_RUN_COMPLETE);
    cli_json_string(json, "units", scenario->units == MODEL_SECONDS ? "seconds" : "cost units");
    cli_json_count(json, "queries", result->queries);
    cli_json_count(json, "replications", result->replications);
    cli_json_count(json, "firings", result->firings);
    cli_add_estimate(json, "throughput", result->throughput);
    cli_add_latency_json(json, result->verdict, result->latency, result->capacity);
    add_endings(json, result);
    add_figures(json, result);
    cli_add_breakdown_json(json, scenario, result);
    add_costs(json, result);
    add_resources(json, result);
    cli_add_explanation_json(json, scenario, result);
    cli_add_profile_json(json, &result->profile);
    cli_add_inputs_json(json, scenario);
}
