/* docs/traffic.md lists the keys. */
#include "cli/report/traffic.h"
#include "models/parts/traffic/breakdown.h"

static void add_slice(JsonBuilder *json, const ModelSlice *slice)
{
    cli_json_count(json, "arrivals", slice->arrivals);
    cli_json_number(json, "rate", slice->rate);
    cli_add_estimate(json, "throughput", slice->throughput);
    if (isnan(slice->mean.value)) {
        cli_json_null(json, "latency");
    } else {
        cli_json_begin_object(json, "latency");
        cli_add_estimate(json, "mean", slice->mean);
        cli_add_estimate(json, "p50", slice->p50);
        cli_add_estimate(json, "p95", slice->p95);
        cli_add_estimate(json, "p99", slice->p99);
        cli_json_end_object(json);
    }
    cli_add_estimate(json, "partial", slice->partial);
    cli_add_estimate(json, "refused", slice->refused);
    cli_add_estimate(json, "timed_out", slice->timed_out);
}

static void add_period(JsonBuilder *json, const char *name, const ModelBreakdown *breakdown,
                       uint32_t number)
{
    const ModelSlice *slice = &breakdown->periods[number];
    cli_json_begin_object(json, name);
    cli_json_count(json, "number", number);
    cli_json_number(json, "start", slice->start);
    cli_json_string(json, "state", model_period_state_name(slice->state));
    cli_json_number(json, "backlog", slice->backlog);
    add_slice(json, slice);
    cli_json_end_object(json);
}

static void add_periods(JsonBuilder *json, const ModelBreakdown *breakdown)
{
    cli_json_begin_object(json, "periods");
    cli_json_number(json, "length", breakdown->length);
    cli_json_number(json, "cycles", breakdown->cycles);
    cli_json_number(json, "scale", breakdown->scale);
    cli_json_begin_object(json, "all");
    add_slice(json, &breakdown->whole);
    cli_json_end_object(json);
    add_period(json, "peak", breakdown, breakdown->peak);
    cli_json_begin_array(json, "each");
    for (uint32_t i = 0; i < breakdown->period_count; i++)
        add_period(json, NULL, breakdown, i);
    cli_json_end_array(json);
    cli_json_end_object(json);
}

static void add_classes(JsonBuilder *json, const ModelClass *classes,
                        const ModelBreakdown *breakdown)
{
    cli_json_begin_object(json, "classes");
    for (uint32_t i = 0; i < breakdown->class_count; i++) {
        cli_json_begin_object(json, classes[i].name);
        cli_json_number(json, "share", classes[i].share);
        add_slice(json, &breakdown->classes[i]);
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

void cli_add_breakdown_json(JsonBuilder *json, const ModelScenario *scenario,
                            const ModelResult *result)
{
    if (result->breakdown && result->breakdown->period_count > 0)
        add_periods(json, result->breakdown);
    if (result->breakdown && result->breakdown->class_count > 0)
        add_classes(json, scenario->load.classes.each, result->breakdown);
}
