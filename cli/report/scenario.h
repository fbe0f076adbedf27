/* What any report says of its scenario, and the units in which it gives results. */
#pragma once

#include "cli/report/estimate.h"
#include "models/collection.h"
#include "plots/chart.h"

/* In seconds or in cost units, as the scenario is. */
PlotAxis cli_time_axis(const ModelScenario *scenario, const char *label);
CliFormatter cli_time_format(const ModelScenario *scenario);
CliFormatter cli_rate_format(const ModelScenario *scenario);

/* As it was written, or as its default would be. NULL if the key has no value. */
const char *cli_input(const ModelScenario *scenario, const char *key);
CliText cli_describe_load(const ModelScenario *scenario);

void cli_print_setting(const ModelScenario *scenario, const ModelCollection *collection,
                       bool with_mode);
void cli_print_hardware(const ModelScenario *scenario);
void cli_print_assumptions(const ModelScenario *scenario);

/* Adds "inputs" to the object that is open. */
void cli_add_inputs_json(JsonBuilder *json, const ModelScenario *scenario);
