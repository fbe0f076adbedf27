/* Where a query's time goes, and what would shorten it. */
#pragma once

#include "cli/report/scenario.h"
#include "models/cluster/result.h"

/* Shares, or a table of times if every query was to be followed. With neither, an empty line. */
void cli_print_explanation(const ModelScenario *scenario, const ModelResult *result);
/* What would make it faster, as "add replicas". NULL if there is nothing to say. */
const char *cli_remedy(const ModelScenario *scenario, const ModelResult *result);
/* Unless `always`, only where the cluster is short of something. */
void cli_print_remedy(const ModelScenario *scenario, const ModelResult *result, bool always);
/* Adds the keys "time" and "remedy" to the object that is open. */
void cli_add_explanation_json(JsonBuilder *json, const ModelScenario *scenario,
                              const ModelResult *result);
