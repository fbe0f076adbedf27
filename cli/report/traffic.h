/* A run's traffic, and its results by period and by class. Each does nothing for a steady load of
 * one class. */
#pragma once

#include "cli/report/estimate.h"
#include "models/cluster/result.h"
#include "plots/chart.h"

/* The lines under "Load". */
void cli_print_traffic(const ModelScenario *scenario, const ModelResult *result);
/* In which periods the cluster is overloaded and when it recovers, as the rest of a line. False if
 * there are none. */
bool cli_print_overloaded_periods(const ModelScenario *scenario, const ModelResult *result);
void cli_print_breakdown(const ModelScenario *scenario, const ModelResult *result);

/* Adds the panels of load and of latency by period. False if it has no latencies to draw. */
bool cli_chart_periods(PlotChart *chart, const ModelScenario *scenario, const ModelResult *result);

void cli_add_breakdown_json(JsonBuilder *json, const ModelScenario *scenario,
                            const ModelResult *result);
