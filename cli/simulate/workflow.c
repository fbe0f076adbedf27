/* Simulating a workflow. */
#include "cli/report/workflow.h"
#include "cli/interrupt.h"
#include "cli/simulate/parts.h"

static bool show_files(SimProgress done, void *progress)
{
    cli_progress_report(progress, (double)done.done / (double)done.goal, "%s files indexed",
                        base_format_count(done.done).text);
    return !cli_interrupted();
}

static bool show_levers(SimProgress done G_GNUC_UNUSED, void *progress)
{
    cli_progress_report(progress, -1, "finding what to add");
    return !cli_interrupted();
}

static bool suits(const CliSimulation *request, GError **error)
{
    if (request->answers || request->explains == MODEL_EXPLAIN_ALL)
        return cli_misuse(error, "%s is for a cluster, and %s is a workflow",
                          request->answers ? "--answers" : "--explain", request->path);
    return true;
}

static ModelWorkflowResult *run(const CliSimulation *request, const ModelScenario *scenario,
                                const PlotTrace *trace, GArray **levers, GError **error)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    g_auto(GStrv) settings = cli_net_settings(&request->model);
    ModelWorkflowOptions options = {request->threads, (const char *const *)settings, show_files,
                                    progress, trace ? plot_trace_follower(trace) : NULL};
    g_autoptr(ModelWorkflowResult) result = model_workflow_simulate(scenario, options, error);
    if (!result)
        return NULL;
    options.progress = show_levers;
    *levers = result->outcome == SIM_RUN_COMPLETE ? model_workflow_levers(scenario, options, error)
                                                  : g_array_new(false, false, sizeof(ModelLever));
    return *levers ? g_steal_pointer(&result) : NULL;
}

CliStatus cli_simulate_workflow(const CliSimulation *request, const ModelScenario *scenario)
{
    g_autoptr(GError) error = NULL;
    if (!suits(request, &error))
        return cli_fail(error);
    cli_warn_of_all(scenario->warnings);
    g_autoptr(PlotTrace) trace = cli_trace_open(request, scenario, &error);
    g_autoptr(GArray) levers = NULL;
    g_autoptr(ModelWorkflowResult) result =
        error ? NULL : run(request, scenario, trace, &levers, &error);
    if (!result)
        return cli_fail(error);
    cli_warn_of_all(result->warnings);
    if (request->as_json) {
        g_autoptr(JsonBuilder) json = cli_json_new();
        cli_add_workflow_json(json, scenario, result, levers);
        cli_json_print(json);
    } else {
        cli_print_workflow(scenario, result, levers);
    }
    g_autoptr(PlotChart) chart =
        request->plot->wanted ? cli_chart_workflow(request->path, scenario, result) : NULL;
    if (!cli_trace_save(request, trace, &error) ||
        (chart && !cli_plot_emit(request->plot, chart, request->as_json, &error)))
        return cli_fail(error);
    return result->outcome == SIM_RUN_COMPLETE && !cli_interrupted() ? CLI_ANSWERED : CLI_STOPPED;
}
