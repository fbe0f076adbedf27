/* The result of simulating a scenario. */
#pragma once

#include "cli/report/estimate.h"
#include "models/cluster/result.h"
#include "models/collection.h"

typedef struct {
    ModelScenario *scenario;
    ModelResult *result;
} CliRun;

/* Each fits one screen. */
void cli_print_cluster(const ModelScenario *scenario, const ModelCollection *collection,
                       const ModelResult *result);
/* Of runs that differ in mode and load only. */
void cli_print_comparison(const CliRun *runs, size_t count, const ModelCollection *collection);

/* Adds the keys to the object that is open. */
void cli_add_cluster_json(JsonBuilder *json, const ModelScenario *scenario,
                          const ModelResult *result);

/* What the reports share. */

void cli_add_inputs_json(JsonBuilder *json, const ModelScenario *scenario);
void cli_print_hardware(const ModelScenario *scenario);
void cli_print_assumptions(const ModelScenario *scenario);
CliFormatter cli_time_format(const ModelScenario *scenario);
CliFormatter cli_rate_format(const ModelScenario *scenario);
/* As it was written, or as its default would be. */
const char *cli_input(const ModelScenario *scenario, const char *key);
CliText cli_describe_load(const ModelScenario *scenario);
void cli_print_setting(const ModelScenario *scenario, const ModelCollection *collection,
                       bool with_mode);
