/* Simulating one scenario. */
#include "base/quantity.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/report/charts.h"
#include "cli/simulate/parts.h"
#include "models/cluster/doubts.h"

typedef struct {
    CliProgress *progress;
    bool length_known;
} Watch;

static bool show_progress(SimProgress progress, void *data)
{
    const Watch *watch = data;
    double share = watch->length_known ? (double)progress.done / (double)progress.goal : -1;
    cli_progress_report(watch->progress, share, "%s queries answered",
                        base_format_count(progress.done).text);
    return !cli_interrupted();
}

static void warn_of_stop(const ModelResult *result)
{
    if (result->outcome == SIM_RUN_UNFINISHED)
        cli_warn("interrupted; these are the results so far");
    if (result->outcome == SIM_RUN_LIMITED)
        cli_warn("stopped early: %s; these are the results so far", result->limit);
    if (result->outcome == SIM_RUN_CAPPED)
        cli_warn("not yet precise after %s queries; set run.queries to go further",
                 base_format_count(MODEL_MOST_UNASKED_QUERIES).text);
    if (result->outcome == SIM_RUN_ENDED)
        cli_warn("the net came to its end before all the queries had arrived");
}

void cli_warn_of_doubts(const ModelScenario *scenario, const ModelResult *result)
{
    g_auto(GStrv) doubts = model_list_doubts(scenario, result);
    for (char **doubt = doubts; *doubt; doubt++)
        cli_warn("%s", *doubt);
}

ModelResult *cli_run_scenario(const CliSimulation *request, const ModelScenario *scenario,
                              const ModelCollection *collection, const PlotTrace *trace,
                              GError **error)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    g_auto(GStrv) settings = cli_net_settings(&request->model);
    Watch watch = {progress, scenario->run.queries > 0};
    ModelRunOptions options = {.threads = request->threads,
                               .answers = request->answers != NULL,
                               .settings = (const char *const *)settings,
                               .progress = show_progress,
                               .data = &watch,
                               .outlines = request->plot->wanted,
                               .follower = trace ? plot_trace_follower(trace) : NULL,
                               .explains = request->explains};
    ModelResult *result = model_simulate(scenario, collection, options, error);
    cli_progress_clear(progress);
    if (result)
        warn_of_stop(result);
    return result;
}

/* "Overloaded" is an answer, even if it was the backlog that ended the run. */
CliStatus cli_result_status(const ModelResult *result)
{
    bool answered =
        result->outcome == SIM_RUN_COMPLETE ||
        (result->outcome == SIM_RUN_LIMITED && result->verdict == SIM_VERDICT_OVERLOADED);
    return answered ? CLI_ANSWERED : CLI_STOPPED;
}

static bool claim_answers(const char *path, const ModelScenario *scenario, GError **error)
{
    if (path && scenario->work.service.family)
        return cli_misuse(error,
                          "--answers needs work.index; with work.service there are no answers");
    if (path && model_scenario_input(scenario, "work.scale_to"))
        return cli_misuse(error,
                          "--answers needs the whole collection; with work.scale_to the work is "
                          "predicted, and there are no answers");
    return cli_claim_output("--answers", path, error);
}

static bool save_answers(const char *path, const ModelResult *result, GError **error)
{
    if (result->answers_missing > 0)
        cli_warn("the answers lack %s of the log's queries, which the run did not reach",
                 base_format_count(result->answers_missing).text);
    return cli_save(path, result->answers->str, result->answers->len, error);
}

CliStatus cli_simulate_scenario(const CliSimulation *request, const char *variant)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelScenario) scenario =
        cli_read_scenario(request->path, &request->model, variant, &error);
    if (scenario && scenario->is_workflow)
        return cli_simulate_workflow(request, scenario);
    g_autoptr(ModelCollection) collection = scenario ? cli_open_collection(scenario, &error) : NULL;
    if (!collection || !claim_answers(request->answers, scenario, &error))
        return cli_fail(error);
    g_autoptr(PlotTrace) trace = cli_trace_open(request, scenario, &error);
    g_autoptr(ModelResult) result =
        error ? NULL : cli_run_scenario(request, scenario, collection, trace, &error);
    if (!result)
        return cli_fail(error);
    cli_warn_of_doubts(scenario, result);
    bool saved = (!request->answers || save_answers(request->answers, result, &error)) &&
                 cli_trace_save(request, trace, &error);
    if (request->as_json) {
        g_autoptr(JsonBuilder) json = cli_json_new();
        cli_add_cluster_json(json, scenario, result);
        cli_json_print(json);
    } else {
        cli_print_cluster(scenario, collection, result);
    }
    g_autoptr(PlotChart) chart =
        request->plot->wanted ? cli_chart_cluster(request->path, &(CliRun){scenario, result}, 1)
                              : NULL;
    if (!saved || (chart && !cli_plot_emit(request->plot, chart, request->as_json, &error)))
        return cli_fail(error);
    return cli_result_status(result);
}
