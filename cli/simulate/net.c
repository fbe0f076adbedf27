/* Simulating a net on its own. */
#include "cli/report/net.h"
#include "base/quantity.h"
#include "cli/interrupt.h"
#include "cli/report/charts.h"
#include "cli/simulate/parts.h"
#include "models/request.h"

bool cli_net_experiment(const CliSimulation *request, PetriExperiment *experiment, GError **error)
{
    const char *const texts[MODEL_OPTIONS] = {
        [MODEL_OPTION_SEED] = request->model.seed,
        [MODEL_OPTION_FIRINGS] = request->firings,
        [MODEL_OPTION_UNTIL] = request->until,
        [MODEL_OPTION_PRECISION] = request->precision,
        [MODEL_OPTION_REPLICATIONS] = request->replications,
    };
    *experiment = model_default_experiment();
    experiment->threads = request->threads;
    for (ModelOption option = 0; option < MODEL_OPTIONS; option++) {
        g_autoptr(GError) cause = NULL;
        if (texts[option] && !model_option_read(option, texts[option], experiment, &cause))
            return cli_misuse(error, "--%s: %s", model_option_names[option], cause->message);
    }
    if (request->precision && (request->firings || request->until))
        return cli_misuse(error, "--precision and %s both say when to stop; keep one",
                          request->firings ? "--firings" : "--until");
    return true;
}

bool cli_net_can_run(const PetriNet *net, const CliSimulation *request, GError **error)
{
    if (request->precision && net->final)
        return cli_misuse(error, "--precision is for a net that never ends, and %s has a \"final\"",
                          net->path);
    return cli_net_stands_alone(net, error);
}

static bool show_progress(SimProgress progress, void *data)
{
    cli_progress_report(data, progress.goal ? (double)progress.done / (double)progress.goal : -1,
                        "%s firings", base_format_count(progress.done).text);
    return !cli_interrupted();
}

/* The goal here is only the end of a round, so the time that is left would mislead. */
static bool show_progress_to_precision(SimProgress progress, void *data)
{
    cli_progress_report(data, -1, "%s firings, not yet precise; Ctrl-C gives the results so far",
                        base_format_count(progress.done).text);
    return !cli_interrupted();
}

static CliStatus conclude(const PetriNet *net, const PetriResult *result)
{
    if (result->outcome == SIM_RUN_UNFINISHED)
        cli_warn("interrupted; these are the results so far");
    if (result->outcome == SIM_RUN_LIMITED)
        cli_warn("stopped early, and these are the results so far: %s", result->limit);
    if (result->outcome == SIM_RUN_CAPPED)
        cli_warn("not yet precise after %s firings: the net may have no steady state; "
                 "--firings or --until sets the length",
                 base_format_count(PETRI_MOST_UNASKED_FIRINGS).text);
    g_autofree char *doubt = petri_result_doubt(result);
    if (doubt)
        cli_warn("%s", doubt);
    bool deadlocked = result->dead_marking && net->final;
    bool answered = result->outcome == SIM_RUN_COMPLETE || result->outcome == SIM_RUN_ENDED;
    return answered && !deadlocked ? CLI_ANSWERED : CLI_STOPPED;
}

CliStatus cli_simulate_net(const CliSimulation *request)
{
    g_autoptr(GError) error = NULL;
    PetriExperiment experiment = {0};
    if (!cli_net_experiment(request, &experiment, &error))
        return cli_fail(error);
    g_autoptr(PetriNet) net = cli_read_net(request->path, &request->model, &error);
    if (!net || !cli_net_can_run(net, request, &error))
        return cli_fail(error);
    g_autoptr(PlotTrace) trace = cli_trace_open(request, NULL, &error);
    if (error)
        return cli_fail(error);

    g_autoptr(CliProgress) progress = cli_progress_new();
    bool to_precision = !net->final && !request->firings && !request->until;
    experiment.progress = to_precision ? show_progress_to_precision : show_progress;
    experiment.data = progress;
    experiment.outlines = request->plot->wanted;
    experiment.follower = trace ? plot_trace_follower(trace) : NULL;
    g_autoptr(PetriResult) result = petri_experiment_run(net, experiment, &error);
    cli_progress_clear(progress);
    if (!result)
        return cli_fail(error);
    CliStatus status = conclude(net, result);
    (request->as_json ? cli_print_net_json : cli_print_net)(net, result);
    g_autoptr(PlotChart) chart = request->plot->wanted ? cli_chart_net(net, result) : NULL;
    if (!cli_trace_save(request, trace, &error) ||
        (chart && !cli_plot_emit(request->plot, chart, request->as_json, &error)))
        return cli_fail(error);
    return status;
}
