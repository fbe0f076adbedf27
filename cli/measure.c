/* wpse measure: its options, and which system they are for. */
#include "base/quantity.h"
#include "cli/interrupt.h"
#include "cli/measure/parts.h"
#include "cli/output.h"
#include "measure/mpi/load.h"

static const double longest_s = 24 * 3600;

static void cli_measuring_clear(CliMeasuring *request)
{
    cli_model_options_clear(&request->model);
    g_free(request->output);
    g_free(request->answers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliMeasuring, cli_measuring_clear)

static bool parse_time(const char *flag, const char *text, double *time_s, GError **error)
{
    return cli_parse_amount(flag, text, BASE_TIME, time_s, error) &&
           (*time_s <= longest_s ||
            cli_misuse(error, "%s: %s is over the limit of 24 h", flag, text));
}

/* Even one without its scheme, if it has a login or parameters. */
static bool is_url(const char *operand)
{
    return g_regex_match_simple("://|:.*@|\\?.*=", operand, G_REGEX_RAW, 0) &&
           !g_file_test(operand, G_FILE_TEST_EXISTS);
}

static GStrv parse(CliMeasuring *request, CliUrl *url, GError **error)
{
    g_autofree char *duration = NULL, *warm_up = NULL;
    const GOptionEntry common[] = {
        CLI_MODEL_ENTRIES(&request->model),
        {"answers", 0, 0, G_OPTION_ARG_FILENAME, &request->answers,
         "Write the answers that reached the brokers as a TREC run", "RUN"},
        {"duration", 0, 0, G_OPTION_ARG_STRING, &duration, "Send queries for this long", "TIME"},
        {"warm-up", 0, 0, G_OPTION_ARG_STRING, &warm_up,
         "First send queries for this long, and count none of them", "TIME"},
        CLI_SEED_ENTRY(&request->model.seed),
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output,
         "Save the measurement, for wpse calibrate and wpse validate", "FILE"},
        CLI_JSON_ENTRY(&request->as_json),
    };
    g_autoptr(GArray) entries = g_array_new(true, true, sizeof(GOptionEntry));
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++) {
        if (!g_str_equal(common[i].long_name, "net"))
            g_array_append_val(entries, common[i]);
    }
    cli_url_add_options(url, entries);
    g_auto(GStrv) operands =
        cli_parse(&cli_measure_command, (const void *)entries->data, request->arguments, error);
    if (!operands || !parse_time("--duration", duration, &request->duration_s, error) ||
        !parse_time("--warm-up", warm_up, &request->warm_up_s, error))
        return NULL;
    /* These may be a URL, or the rest of a header that was not quoted, and so are not shown. */
    if (operands[0] && (operands[1] || is_url(operands[0]))) {
        cli_misuse(error, "give one scenario, or a server's URL after --url; quote any value that "
                          "holds a space");
        return NULL;
    }
    request->path = operands[0];
    return g_steal_pointer(&operands);
}

static CliStatus measure_server(const CliMeasuring *request, const CliUrl *url)
{
    g_autoptr(GError) error = NULL;
    if (request->answers) {
        cli_misuse(&error, "--answers is for a scenario; a server's answers are not kept");
        return cli_fail(error);
    }
    if (!cli_claim_output("-o", request->output, &error))
        return cli_fail(error);
    cli_catch_termination();
    g_autoptr(MeasureResult) result = cli_url_measure(url, request, &error);
    return result ? cli_measuring_report(request, result) : cli_fail(error);
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(CliMeasuring) request = {.command = cli_measure_command.name, .arguments = arguments};
    g_autoptr(CliUrl) url = cli_url_new();
    g_auto(GStrv) operands = parse(&request, url, &error);
    MeasurePlace place = measure_launched_place();
    if (operands && cli_url_is_wanted(url) && place.size > 1)
        cli_misuse(&error, "--url is for one process; %d ranks would each send the whole load",
                   place.size);
    if (error)
        return place.rank > 0 ? CLI_ANSWERED : cli_fail(error);
    if (cli_url_is_wanted(url))
        return measure_server(&request, url);
    if (request.path)
        return cli_measure_mose(&request);
    cli_misuse(&error, "give a scenario to run as a real cluster, or --url for a server of yours");
    return cli_fail(error);
}

const CliCommand cli_measure_command = {
    .name = "measure",
    .operands = "[SCENARIO]",
    .most_operands = G_MAXUINT, /* parse() refuses a second without showing it */
    .summary = "Run a real cluster, or load a server of yours, and measure it",
    .example = "wpse measure examples/scenarios/open-load.yaml -n 1 -p 2 --set load.rate=50/s\n"
               "wpse measure cluster.yaml --duration 30s -o measured.json",
    .run = run,
};
