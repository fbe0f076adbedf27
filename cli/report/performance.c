#include "cli/report/performance.h"

#include <stdio.h>

const char *cli_describe_verdict(SimVerdict verdict)
{
    static const char *const verdicts[] = {
        [SIM_VERDICT_STABLE] = "stable",
        [SIM_VERDICT_OVERLOADED] = "overloaded: queries arrive faster than they are answered",
        [SIM_VERDICT_UNDECIDED] = "undecided: the run is too short to tell whether it keeps up",
    };
    return verdicts[verdict];
}

void cli_print_estimate(const char *heading, const char *name, SimEstimate estimate,
                        CliFormatter format)
{
    printf("%-12s%-9s%12s  %s\n", heading, name, format(estimate.value).text,
           cli_format_interval(estimate, format).text);
}

void cli_print_performance(CliPerformance performance, CliFormatter rate, CliFormatter time)
{
    if (performance.verdict == SIM_VERDICT_OVERLOADED) {
        cli_print_estimate("Capacity", "", performance.capacity, rate);
        return;
    }
    cli_print_estimate("Throughput", "", performance.throughput, rate);
    cli_print_estimate("Latency", "mean", performance.latency.mean, time);
    cli_print_estimate("", "p50", performance.latency.p50, time);
    cli_print_estimate("", "p95", performance.latency.p95, time);
    cli_print_estimate("", "p99", performance.latency.p99, time);
}

void cli_add_latency_json(JsonBuilder *json, SimVerdict verdict, SimLatency latency,
                          SimEstimate capacity)
{
    if (verdict == SIM_VERDICT_OVERLOADED) {
        cli_json_null(json, "latency");
        cli_add_estimate(json, "capacity", capacity);
        return;
    }
    cli_json_begin_object(json, "latency");
    cli_add_estimate(json, "mean", latency.mean);
    cli_add_estimate(json, "p50", latency.p50);
    cli_add_estimate(json, "p95", latency.p95);
    cli_add_estimate(json, "p99", latency.p99);
    cli_json_end_object(json);
    cli_json_null(json, "capacity");
}
