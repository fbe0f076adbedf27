/* From the command line to a sweep's model. */
#include "cli/sweep/parts.h"

#include <string.h>

/* Puts a --vary before each KEY=VALUES that follows another, so the axes keep their order. */
static GStrv spell_out(char **arguments)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    bool follows_axis = false;
    for (char **word = arguments; *word; word++) {
        bool is_value = word > arguments && g_str_equal(word[-1], "--vary");
        bool is_further =
            follows_axis && g_regex_match_simple("^[^-/=][^/=]*=", *word, G_REGEX_RAW, 0);
        if (is_further)
            g_strv_builder_add(words, "--vary");
        g_strv_builder_add(words, *word);
        follows_axis = is_value || is_further || g_str_has_prefix(*word, "--vary=");
    }
    return g_strv_builder_end(words);
}

static bool is_set(const CliSweep *request, const char *key)
{
    g_autofree char *start = g_strconcat(key, "=", NULL);
    g_autoptr(GArray) overrides = cli_model_overrides(&request->simulation.model, true);
    for (unsigned i = 0; i < overrides->len; i++) {
        if (g_str_has_prefix(g_array_index(overrides, ModelOverride, i).assignment, start))
            return true;
    }
    return false;
}

static bool add_axis(CliSweep *request, const char *typed, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(typed, "=", 2);
    if (g_strv_length(parts) < 2 || !*g_strstrip(parts[0]))
        return cli_misuse(error, "--vary %s: give KEY=VALUES, such as cluster.p=1,2,4", typed);
    if (is_set(request, parts[0]))
        return cli_misuse(error, "%s is both set and varied; keep one", parts[0]);
    if (!request->model.is_net && g_str_has_prefix(parts[0], "plan."))
        return cli_misuse(error, "--vary %s: only wpse plan reads it, so no result would change",
                          parts[0]);
    g_autoptr(GError) cause = NULL;
    return plan_grid_add(request->grid, parts[0], parts[1], &cause) ||
           cli_misuse(error, "--vary %s", cause->message);
}

static bool read_grid(CliSweep *request, char **axes, GError **error)
{
    request->model.grid = request->grid = plan_grid_new();
    if (!axes)
        return cli_misuse(error, "say what to vary, as in --vary %s=1,2,4",
                          request->model.is_net ? "PARAMETER" : "cluster.p");
    for (; *axes; axes++) {
        if (!add_axis(request, *axes, error))
            return false;
    }
    return true;
}

static bool read_model(CliSweep *request, GError **error)
{
    CliSimulation *simulation = &request->simulation;
    const CliModelOptions *options = &simulation->model;
    if (request->operands[1])
        return cli_misuse(error,
                          "\"%s\" is one argument too many; put quotes around values with spaces, "
                          "as in --vary 'cluster.p=1..64 x2'",
                          request->operands[1]);
    request->model.path = simulation->path = request->operands[0];
    CliModelKind kind;
    if (!cli_model_kind(simulation->path, &kind, error) ||
        !cli_simulation_suits(simulation, kind, error))
        return false;
    request->model.is_net = kind == CLI_NET;
    if (kind == CLI_NET) {
        request->model.settings = (const char *const *)options->set;
        return cli_options_suit_net(options, error) &&
               cli_net_experiment(simulation, &request->model.experiment, error);
    }
    request->model.overrides = request->overrides = cli_model_overrides(options, false);
    request->settings = cli_net_settings(options);
    request->model.settings = (const char *const *)request->settings;
    return true;
}

static bool read_output(CliSweep *request, GError **error)
{
    if (!request->output)
        return !request->refresh || cli_misuse(error, "--refresh is for a sweep that -o saved");
    g_autofree char *name = g_ascii_strdown(request->output, -1);
    request->output_format = g_str_has_suffix(name, ".json") ? CLI_JSON : CLI_CSV;
    return request->output_format == CLI_JSON || g_str_has_suffix(name, ".csv") ||
           cli_misuse(error, "-o %s: end the name with .csv or .json", request->output);
}

bool cli_sweep_parse(char **arguments, CliSweep *request, GError **error)
{
    CliSimulation *simulation = &request->simulation;
    g_auto(GStrv) axes = NULL;
    g_autofree char *threads = NULL, *format = NULL;
    const GOptionEntry options[] = {
        {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &axes,
         "A key or a parameter, and a list (1,2,4), a range (1..8, '10..50 by 10') or doublings "
         "(1..64x2)",
         "KEY=VALUES..."},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output,
         "Write .csv or .json, saving each point so that a rerun resumes", "FILE"},
        {"refresh", 0, 0, G_OPTION_ARG_NONE, &request->refresh,
         "Simulate again the points that another build of wpse saved", NULL},
        CLI_MODEL_ENTRIES(&simulation->model),
        CLI_NET_RUN_ENTRIES(simulation),
        CLI_SEED_ENTRY(&simulation->model.seed),
        CLI_THREADS_ENTRY(&threads),
        CLI_PLOT_ENTRY(&request->plot),
        CLI_FORMAT_ENTRY(&format),
        CLI_JSON_ENTRY(&simulation->as_json),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) words = spell_out(arguments);
    request->operands = cli_parse(&cli_sweep_command, options, words, error);
    if (!request->operands || !cli_parse_threads(threads, &simulation->threads, error))
        return false;
    return cli_parse_format(format, simulation->as_json, &request->format, error) &&
           read_model(request, error) && read_grid(request, axes, error) &&
           read_output(request, error);
}

void cli_sweep_clear(CliSweep *request)
{
    cli_simulation_clear(&request->simulation);
    cli_plot_clear(&request->plot);
    g_strfreev(request->operands);
    g_free(request->output);
    g_clear_pointer(&request->grid, plan_grid_free);
    g_clear_pointer(&request->overrides, g_array_unref);
    g_strfreev(request->settings);
}
