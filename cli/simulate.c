/* wpse simulate: its options, and which kind of model they are for. */
#include "cli/simulate/parts.h"

#include "cli/interrupt.h"

void cli_simulation_clear(CliSimulation *request)
{
    cli_model_options_clear(&request->model);
    char *texts[] = {request->answers,       request->firings,      request->until,
                     request->precision,     request->replications, request->trace,
                     request->trace_firings, request->capacity};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliSimulation, cli_simulation_clear)

static GStrv parse(char **arguments, CliSimulation *request, GError **error)
{
    g_autofree char *threads = NULL;
    gboolean explains_all = FALSE;
    const GOptionEntry options[] = {
        CLI_MODEL_ENTRIES(&request->model),
        {"answers", 0, 0, G_OPTION_ARG_FILENAME, &request->answers,
         "Write the answers that reached the brokers as a TREC run", "RUN"},
        {"capacity", 0, 0, G_OPTION_ARG_STRING, &request->capacity,
         "Find the highest rate that meets a target, as in p99=200ms,refused=1%", "[TARGET]"},
        {"explain", 0, 0, G_OPTION_ARG_NONE, &explains_all,
         "Follow every query, and tabulate where the time goes", NULL},
        CLI_NET_RUN_ENTRIES(request),
        CLI_SEED_ENTRY(&request->model.seed),
        CLI_THREADS_ENTRY(&threads),
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &request->trace,
         "Write the firings as .csv, or a timeline for Perfetto as .json", "FILE"},
        {"trace-firings", 0, 0, G_OPTION_ARG_STRING, &request->trace_firings,
         "The trace holds at most this many (default 100000)", "N"},
        CLI_PLOT_ENTRY(request->plot),
        CLI_JSON_ENTRY(&request->as_json),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_simulate_command, options, arguments, error);
    if (!operands || !cli_parse_threads(threads, &request->threads, error))
        return NULL;
    request->explains = explains_all ? MODEL_EXPLAIN_ALL : MODEL_EXPLAIN_SAMPLE;
    request->path = operands[0];
    return g_steal_pointer(&operands);
}

bool cli_simulation_suits(const CliSimulation *request, CliModelKind kind, GError **error)
{
    if (kind == CLI_NET && (request->capacity || request->explains == MODEL_EXPLAIN_ALL))
        return cli_misuse(error, "%s is for a scenario",
                          request->capacity ? "--capacity" : "--explain");
    if (request->capacity && (request->answers || request->trace || request->trace_firings))
        return cli_misuse(error, "%s is for one run, and --capacity makes many",
                          request->answers ? "--answers" : "--trace");
    if (kind == CLI_NET)
        return !request->answers || cli_misuse(error, "--answers is for a scenario with an index");
    if (request->firings || request->until)
        return cli_misuse(error, "%s is for a net; a scenario's length is --set run.queries=N",
                          request->firings ? "--firings" : "--until");
    if (request->precision || request->replications)
        return cli_misuse(error, "for a scenario, write --set run.%s=%s",
                          request->precision ? "precision" : "replications",
                          request->precision ? request->precision : request->replications);
    return true;
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(CliPlot) plot = {0};
    g_auto(CliSimulation) request = {.plot = &plot};
    g_auto(GStrv) operands = parse(arguments, &request, &error);
    CliModelKind kind;
    if (!operands || !cli_model_kind(request.path, &kind, &error) ||
        !cli_simulation_suits(&request, kind, &error) || !cli_plot_open(&plot, &error))
        return cli_fail(error);
    cli_catch_interrupt();
    if (kind == CLI_NET)
        return cli_simulate_net(&request);
    if (request.capacity)
        return cli_simulate_capacity(&request);
    return request.path ? cli_simulate_scenario(&request, NULL) : cli_simulate_built_in(&request);
}

const CliCommand cli_simulate_command = {
    .name = "simulate",
    .operands = "[MODEL]",
    .most_operands = 1,
    .summary = "Simulate a scenario or a net; with neither, compare sync with async",
    .example = "wpse simulate\n"
               "wpse simulate examples/scenarios/open-load.yaml -p 8 --mode sync\n"
               "wpse simulate examples/scenarios/overload.yaml --plot overload.svg\n"
               "wpse simulate examples/scenarios/open-load.yaml --capacity p99=50ms\n"
               "wpse simulate examples/nets/fork-join.tcpn --set P=64 --json",
    .run = run,
};
