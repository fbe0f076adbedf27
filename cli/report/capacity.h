/* The result of a search for a scenario's capacity. */
#pragma once

#include "cli/report/cluster.h"
#include "plan/loads.h"
#include "plots/chart.h"

typedef struct {
    const ModelScenario *scenario;
    const ModelCollection *collection;
    PlanTarget target;
    const PlanCapacity *capacity;
    const ModelResult *explained; /* as in PlanLoads */
} CliCapacity;

void cli_print_capacity(const CliCapacity *report);
void cli_print_capacity_json(const CliCapacity *report);
/* The built-in scenario has no `path`. */
PlotChart *cli_chart_capacity(const char *path, const CliCapacity *report);

/* "p99 at most 200 ms". The caller frees it. */
char *cli_describe_target(const ModelScenario *scenario, const PlanTarget *target);
/* The first panel of that chart. */
PlotPanel *cli_add_latency_against_load(PlotChart *chart, const CliCapacity *report);
