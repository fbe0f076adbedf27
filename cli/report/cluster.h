/* The result of simulating a scenario. */
#pragma once

#include "cli/report/scenario.h"
#include "models/cluster/result.h"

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
