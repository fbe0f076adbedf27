/* Measuring a user's own server: the options, and what the measurement records of them. */
#include "base/quantity.h"
#include "cli/interrupt.h"
#include "cli/measure/parts.h"
#include "cli/measure/url_target.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "engine/log/query_file.h"
#include "measure/http/load.h"

#include <string.h>

enum { MOST_CONNECTIONS = 1024, USUAL_CONNECTIONS = 64 };

static const double most_rate_per_s = 50000, most_timeout_s = 600, most_response_bytes = 100e6;
static const double usual_duration_s = 10, usual_timeout_s = 10, usual_response_bytes = 10e6;

struct CliUrl {
    CliTargetOptions target;
    char *queries, *rate, *users, *connections, *timeout, *response, *pid, *certificates;
    gboolean uses_proxy;
};

typedef struct {
    GOptionEntry each[13];
} Entries;

/* A FILENAME is taken as it is typed, whatever the locale. */
static Entries entries_of(CliUrl *url)
{
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    return (Entries){{
        {"url", 0, 0, text, &url->target.url, "Measure the server at this URL, which holds {query}",
         "TEMPLATE"},
        {"body", 0, 0, text, &url->target.body, "POST this JSON, which may hold {query}; or @FILE",
         "JSON"},
        {"queries", 0, 0, text, &url->queries, "The queries to send to the server", "FILE"},
        {"rate", 0, 0, text, &url->rate, "An open load, such as 100/s", "RATE"},
        {"users", 0, 0, text, &url->users, "A closed load, which finds the capacity", "N"},
        {"connections", 0, 0, text, &url->connections, "The most for an open load (default 64)",
         "N"},
        {"timeout", 0, 0, text, &url->timeout, "Give a query up after this long (default 10 s)",
         "TIME"},
        {"max-response", 0, 0, text, &url->response, "The longest response (default 10 MB)",
         "SIZE"},
        {"pid", 0, 0, text, &url->pid, "Read this local server's processor time", "PID"},
        {"header", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &url->target.headers,
         "Send \"Name: value\", or the lines of @FILE or env:NAME", "HEADER"},
        {"credentials", 0, 0, text, &url->target.credentials,
         "Log in as the user:password in @FILE or env:NAME", "SOURCE"},
        {"cacert", 0, 0, text, &url->certificates, "Trust these certificates for https", "FILE"},
        {"use-proxy", 0, 0, G_OPTION_ARG_NONE, &url->uses_proxy,
         "Go through the proxy that the environment names", NULL},
    }};
}

CliUrl *cli_url_new(void)
{
    return g_new0(CliUrl, 1);
}

void cli_url_free(CliUrl *url)
{
    Entries entries = entries_of(url);
    for (size_t i = 0; i < G_N_ELEMENTS(entries.each); i++) {
        if (entries.each[i].arg == G_OPTION_ARG_FILENAME)
            g_free(*(char **)entries.each[i].arg_data);
    }
    g_strfreev(url->target.headers);
    g_free(url);
}

void cli_url_add_options(CliUrl *url, GArray *entries)
{
    Entries own = entries_of(url);
    g_array_append_vals(entries, own.each, G_N_ELEMENTS(own.each));
}

bool cli_url_is_wanted(const CliUrl *url)
{
    CliUrl copy = *url;
    Entries entries = entries_of(&copy);
    bool is_wanted = url->target.headers || url->uses_proxy;
    for (size_t i = 0; i < G_N_ELEMENTS(entries.each); i++)
        is_wanted |=
            entries.each[i].arg == G_OPTION_ARG_FILENAME && *(char **)entries.each[i].arg_data;
    return is_wanted;
}

/* What --set and its short forms say of the server. They change nothing in it. */
static ModelScenario *read_settings(const CliMeasuring *request, GError **error)
{
    static const char *const obeyed[] = {"load.rate", "load.users", "run.seed", NULL};
    g_autoptr(GArray) overrides = cli_model_overrides(&request->model, true);
    g_autoptr(BaseSource) source = base_source_new("the command line", "{}\n");
    g_autoptr(ModelScenario) settings =
        model_scenario_read_values(source, (const void *)overrides->data, overrides->len, error);
    for (unsigned i = 0; settings && i < settings->inputs->len; i++) {
        const char *key = g_array_index(settings->inputs, ModelInput, i).key;
        if ((g_str_has_prefix(key, "load.") || g_str_has_prefix(key, "run.")) &&
            !g_strv_contains(obeyed, key)) {
            cli_misuse(error,
                       "--set %s: a server's load is given by --rate or --users, and --duration",
                       key);
            return NULL;
        }
    }
    return g_steal_pointer(&settings);
}

/* An option's text, or else that of the key that means the same. */
static const char *either(const char *option, const ModelScenario *settings, const char *key)
{
    const ModelInput *input = model_scenario_input(settings, key);
    return option || !input ? option : input->text;
}

static bool parse_up_to(const char *flag, const char *text, unsigned dimensions, double most,
                        BaseText (*format)(double), double *amount, GError **error)
{
    return !text || (cli_parse_amount(flag, text, dimensions, amount, error) &&
                     (*amount <= most || cli_misuse(error, "%s: %s is over the limit of %s", flag,
                                                    text, format(most).text)));
}

static bool read_load(const CliUrl *url, const ModelScenario *settings, MeasureLoad *load,
                      GError **error)
{
    const char *rate = either(url->rate, settings, "load.rate");
    const char *users = either(url->users, settings, "load.users");
    if (!rate == !users)
        return cli_misuse(error, "give either --rate, for an open load, or --users, for a closed");
    /* It may have been meant as curl's --user, so it is not shown. */
    if (users && strchr(users, ':'))
        return cli_misuse(error, "--users takes a number; --credentials gives a login");
    if (users && url->connections)
        return cli_misuse(error, "--connections is for --rate; each of --users has its own");
    guint64 connections = USUAL_CONNECTIONS, pid = 0;
    double timeout_s = usual_timeout_s, response_bytes = usual_response_bytes;
    if (!parse_up_to("--rate", rate, BASE_RATE, most_rate_per_s, base_format_rate,
                     &load->rate_per_s, error) ||
        !cli_parse_whole("--users", users, 1, MOST_CONNECTIONS, &connections, error) ||
        !cli_parse_whole("--connections", url->connections, 1, MOST_CONNECTIONS, &connections,
                         error) ||
        !parse_up_to("--timeout", url->timeout, BASE_TIME, most_timeout_s, base_format_time,
                     &timeout_s, error) ||
        !parse_up_to("--max-response", url->response, BASE_SIZE, most_response_bytes,
                     base_format_size, &response_bytes, error) ||
        !cli_parse_whole("--pid", url->pid, 1, G_MAXINT, &pid, error))
        return false;
    load->client = (MeasureClientOptions){(unsigned)connections, timeout_s, (size_t)response_bytes,
                                          url->uses_proxy, url->certificates};
    load->pid = (int)pid;
    load->seed = model_scenario_input(settings, "run.seed") ? settings->run.seed : 1;
    return true;
}

static bool check_command(const CliUrl *url, const CliMeasuring *request, GError **error)
{
    if (!url->target.url)
        return cli_misuse(error, "these options are for a server, so give its --url; a scenario's "
                                 "load is set by --set load.rate=RATE or --set load.users=N");
    /* It may be the rest of a header that was not quoted, so it is not shown. */
    if (request->path)
        return cli_misuse(error, "--url takes no scenario or other operand; describe the server "
                                 "with --set, and quote any value that holds a space");
    if (url->certificates && !g_file_test(url->certificates, G_FILE_TEST_IS_REGULAR))
        return cli_misuse(error, "--cacert: %s is not a file", url->certificates);
    return cli_claim_input(url->certificates, error);
}

static EngineQueryLog *read_queries(const char *path, GError **error)
{
    if (!path) {
        cli_misuse(error, "give --queries, a file of queries to send; wpse generate makes one up");
        return NULL;
    }
    unsigned misencoded_line = 0;
    EngineQueryLog *log =
        cli_claim_input(path, error) ? engine_query_log_read(path, &misencoded_line, error) : NULL;
    cli_warn_of_encoding(path, log ? misencoded_line : 0);
    return log;
}

static bool goes_on(MeasureLoadProgress progress, void *data)
{
    cli_progress_report(
        data, progress.done, "%s: %" G_GUINT64_FORMAT " answered, %" G_GUINT64_FORMAT " waiting",
        progress.is_warm_up ? "Warming up" : "Measuring", progress.answers, progress.backlog);
    return !cli_interrupted();
}

static MeasureResult *run(MeasureLoad load, GError **error)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    load.goes_on = goes_on;
    load.data = progress;
    return measure_load_run(&load, error);
}

static void record_number(MeasureResult *result, const char *key, double number, const char *unit)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *text =
        g_strconcat(g_ascii_formatd(digits, sizeof digits, "%.15g", number), unit, NULL);
    measure_result_set_input(result, key, text, MODEL_GIVEN);
}

static void record_inputs(MeasureResult *result, const MeasureLoad *load, const char *queries,
                          const ModelScenario *settings)
{
    measure_result_set_input(result, "url", measure_target_shown(load->target), MODEL_GIVEN);
    measure_result_set_input(result, "run.seed", "1", MODEL_ASSUMED);
    for (unsigned i = 0; i < settings->inputs->len; i++) {
        const ModelInput *input = &g_array_index(settings->inputs, ModelInput, i);
        measure_result_set_input(result, input->key, input->text, input->origin);
    }
    g_autofree char *absolute = g_canonicalize_filename(queries, NULL);
    measure_result_set_input(result, "work.queries", absolute, MODEL_GIVEN);
    if (load->rate_per_s > 0)
        record_number(result, "load.rate", load->rate_per_s, "/s");
    else
        record_number(result, "load.users", load->client.connections, "");
}

MeasureResult *cli_url_measure(const CliUrl *url, const CliMeasuring *request, GError **error)
{
    if (!check_command(url, request, error))
        return NULL;
    g_autoptr(MeasureTarget) target = cli_read_target(&url->target, error);
    g_autoptr(ModelScenario) settings = target ? read_settings(request, error) : NULL;
    MeasureLoad load = {target,
                        .duration_s = request->duration_s ? request->duration_s : usual_duration_s,
                        .warm_up_s = request->warm_up_s};
    if (!settings || !read_load(url, settings, &load, error))
        return NULL;
    const char *path = either(url->queries, settings, "work.queries");
    g_autoptr(EngineQueryLog) queries = read_queries(path, error);
    if (!queries)
        return NULL;
    load.queries = queries;
    if (measure_target_exposes_secrets(target))
        cli_warn("what may be credentials will cross the network unencrypted; prefer https");
    MeasureResult *result = run(load, error);
    if (result)
        record_inputs(result, &load, path, settings);
    return result;
}
