/* What a simulation and a measurement both report, so that the two read alike. */
#pragma once

#include "cli/report/estimate.h"
#include "sim/verdict.h"

typedef struct {
    SimVerdict verdict;
    SimEstimate throughput, capacity;
    SimLatency latency;
} CliPerformance;

const char *cli_describe_verdict(SimVerdict verdict);

/* One line: the heading, the name, the value and its interval. */
void cli_print_estimate(const char *heading, const char *name, SimEstimate estimate,
                        CliFormatter format);

/* The capacity if it is overloaded, and otherwise the throughput and the latency. */
void cli_print_performance(CliPerformance performance, CliFormatter rate, CliFormatter time);

/* Adds "latency" and "capacity", one of which is null. */
void cli_add_latency_json(JsonBuilder *json, SimVerdict verdict, SimLatency latency,
                          SimEstimate capacity);
