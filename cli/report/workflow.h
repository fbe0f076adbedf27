/* A workflow's result as text, as JSON and as a chart. */
#pragma once

#include "base/quantity.h"
#include "cli/json.h"
#include "models/workflow/levers.h"
#include "plots/chart.h"

/* `levers` holds ModelLever, and may be empty. */
void cli_print_workflow(const ModelScenario *scenario, const ModelWorkflowResult *result,
                        const GArray *levers);
void cli_add_workflow_json(JsonBuilder *json, const ModelScenario *scenario,
                           const ModelWorkflowResult *result, const GArray *levers);

PlotChart *cli_chart_workflow(const char *title, const ModelScenario *scenario,
                              const ModelWorkflowResult *result);
/* Two of its panels, for a chart of the caller's. The second is left out, and returns false, if
 * no stage takes time. */
void cli_add_course_panel(PlotChart *chart, const ModelWorkflowResult *result);
bool cli_add_stages_panel(PlotChart *chart, const ModelWorkflowResult *result);

/* "fat nodes". */
BaseText cli_stage_name(ModelStage stage);
