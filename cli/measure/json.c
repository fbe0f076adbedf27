/* docs/measuring.md lists the keys. */
#include "cli/measure/parts.h"
#include "cli/report/performance.h"

#include <math.h>

static void add_endings(JsonBuilder *json, const MeasureResult *result)
{
    for (MeasureEnding ending = MEASURE_PARTIAL; ending < MEASURE_ENDINGS; ending++)
        cli_add_estimate(json, measure_ending_name(ending), result->shares[ending]);
    cli_json_count(json, "arrivals", result->arrivals);
    uint64_t unfinished = result->arrivals;
    cli_json_begin_object(json, "endings");
    for (MeasureEnding ending = 0; ending < MEASURE_ENDINGS; ending++) {
        cli_json_count(json, measure_ending_name(ending), result->endings[ending]);
        unfinished -= result->endings[ending];
    }
    cli_json_count(json, "unfinished", unfinished);
    cli_json_end_object(json);
}

static void add_resources(JsonBuilder *json, const MeasureResult *result)
{
    cli_json_begin_object(json, "ledger");
    cli_json_number(json, "fetched", result->ledger.fetched);
    cli_json_number(json, "ranked", result->ledger.ranked);
    cli_json_number(json, "messages", result->ledger.messages);
    cli_json_end_object(json);
    cli_json_string(json, "bottleneck", result->bottleneck);
    cli_json_begin_object(json, "utilisation");
    cli_json_number(json, "searchers", result->utilisation.searchers);
    cli_json_number(json, "brokers", result->utilisation.brokers);
    cli_json_number(json, "cores", result->utilisation.cores);
    cli_json_end_object(json);
    cli_json_begin_object(json, "processor");
    for (MeasureRole role = 0; role < MEASURE_ROLES; role++) {
        if (isfinite(result->processor_s[role]))
            cli_json_number(json, measure_role_name(role), result->processor_s[role]);
    }
    cli_json_number(json, "total", measure_result_processor_s(result));
    cli_json_end_object(json);
}

static void add_conditions(JsonBuilder *json, const MeasureResult *result)
{
    cli_json_count(json, "cores", result->machine.cores);
    cli_json_number(json, "stolen", measure_result_stolen(result));
    cli_json_begin_object(json, "lateness");
    cli_json_number(json, "mean", result->lateness.mean_s);
    cli_json_number(json, "worst", result->lateness.worst_s);
    cli_json_end_object(json);
    cli_json_begin_array(json, "warnings");
    for (unsigned i = 0; i < result->warnings->len; i++)
        cli_json_string(json, NULL, result->warnings->pdata[i]);
    cli_json_end_array(json);
    cli_json_begin_object(json, "inputs");
    for (unsigned i = 0; i < result->inputs->len; i++) {
        const MeasureInput *input = &g_array_index(result->inputs, MeasureInput, i);
        cli_json_begin_object(json, input->key);
        cli_json_string(json, "value", input->value);
        cli_json_string(json, "origin", model_origin_name(input->origin));
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

static void add_steps(JsonBuilder *json, const MeasureResult *result)
{
    cli_json_begin_object(json, "steps");
    for (MeasureRole role = 0; role <= MEASURE_SEARCHERS; role++) {
        const MeasureSteps *steps = &result->steps[role];
        cli_json_begin_object(json, measure_role_name(role));
        cli_json_count(json, "ranks", steps->ranks);
        cli_json_number(json, "processor", steps->processor_s);
        cli_json_number(json, "engine", steps->engine_s);
        cli_json_count(json, "sent", steps->sent);
        cli_json_count(json, "received", steps->received);
        cli_json_count(json, "sent_bytes", steps->sent_bytes);
        cli_json_count(json, "sleeps", steps->sleeps);
        cli_json_count(json, "supersteps", steps->supersteps);
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

static void add_tasks(JsonBuilder *json, const MeasureResult *result)
{
    cli_json_begin_object(json, "kinds");
    for (MeasureKind kind = 0; kind < MEASURE_KINDS; kind++) {
        const MeasureTasks *all = &result->kinds[kind];
        if (all->count == 0)
            continue;
        cli_json_begin_object(json, measure_kind_name(kind));
        cli_json_count(json, "count", all->count);
        cli_json_count(json, "fetched", all->fetched);
        cli_json_count(json, "ranked", all->ranked);
        cli_json_number(json, "processor", all->processor_s);
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
    cli_json_begin_array(json, "tasks");
    for (unsigned i = 0; i < result->tasks->len; i++) {
        const MeasureTask *task = &g_array_index(result->tasks, MeasureTask, i);
        cli_json_begin_array(json, NULL);
        cli_json_string(json, NULL, measure_kind_name(task->kind));
        cli_json_count(json, NULL, task->fetched);
        cli_json_count(json, NULL, task->ranked);
        cli_json_number(json, NULL, task->processor_s);
        cli_json_end_array(json);
    }
    cli_json_end_array(json);
}

void cli_add_measurement_json(JsonBuilder *json, const MeasureResult *result)
{
    cli_json_string(json, "format", MEASURE_FORMAT);
    cli_json_count(json, "version", MEASURE_VERSION);
    cli_json_string(json, "system", measure_system_name(result->system));
    cli_json_string(json, "verdict", sim_verdict_name(result->verdict));
    cli_json_bool(json, "complete", !result->interrupted && !result->failure);
    cli_json_string(json, "failure", result->failure);
    cli_json_count(json, "queries", result->queries);
    cli_json_number(json, "duration", result->duration_s);
    cli_add_estimate(json, "throughput", result->throughput);
    cli_add_latency_json(json, result->verdict, result->latency, result->capacity);
    add_endings(json, result);
    add_resources(json, result);
    add_conditions(json, result);
    if (result->system == MEASURE_MOSE) {
        cli_json_count(json, "machines", result->machines);
        cli_json_number(json, "byte", result->byte_s);
        add_steps(json, result);
        add_tasks(json, result);
    }
    cli_json_begin_array(json, "timeline");
    for (unsigned i = 0; i < result->timeline->len; i++)
        cli_json_count(json, NULL, (uint64_t)g_array_index(result->timeline, double, i));
    cli_json_end_array(json);
    cli_json_begin_array(json, "latencies");
    for (unsigned i = 0; result->verdict != SIM_VERDICT_OVERLOADED && i < result->latencies->len;
         i++)
        cli_json_number(json, NULL, g_array_index(result->latencies, double, i));
    cli_json_end_array(json);
}
