/* The first thing that a newcomer runs: sync against async, at low and at high traffic. What the
 * command line sets is not varied. */
#include "cli/interrupt.h"
#include "cli/report/charts.h"
#include "cli/simulate/parts.h"

static const char *const modes[] = {"cluster.mode: async\n", "cluster.mode: sync\n"};
static const char *const loads[] = {CLI_LOW_LOAD, CLI_HIGH_LOAD};

enum { MOST_RUNS = G_N_ELEMENTS(modes) * G_N_ELEMENTS(loads) };

typedef struct {
    ModelCollection *collection;
    CliRun runs[MOST_RUNS];
    size_t count;
} Comparison;

static void comparison_clear(Comparison *comparison)
{
    for (size_t i = 0; i < MOST_RUNS; i++) {
        g_clear_pointer(&comparison->runs[i].scenario, model_scenario_free);
        g_clear_pointer(&comparison->runs[i].result, model_result_free);
    }
    g_clear_pointer(&comparison->collection, model_collection_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_clear)

static bool add_run(Comparison *comparison, const CliSimulation *request, const char *mode,
                    const char *load, GError **error)
{
    CliRun *run = &comparison->runs[comparison->count++];
    g_autofree char *variant = g_strconcat(mode, load, NULL);
    run->scenario = cli_read_scenario(NULL, &request->model, variant, error);
    if (!run->scenario)
        return false;
    if (!comparison->collection)
        comparison->collection = cli_open_collection(run->scenario, error);
    CliSimulation own = *request;
    if (!request->as_json) /* the table has no room for it */
        own.explains = MODEL_EXPLAIN_NOTHING;
    if (comparison->collection)
        run->result = cli_run_scenario(&own, run->scenario, comparison->collection, NULL, error);
    return run->result != NULL;
}

/* The first run's keys stand at the top too, as they would for any scenario. */
static void print_json(const Comparison *comparison)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_add_cluster_json(json, comparison->runs[0].scenario, comparison->runs[0].result);
    cli_json_begin_array(json, "comparison");
    for (size_t i = 0; i < comparison->count; i++) {
        cli_json_begin_object(json, NULL);
        cli_add_cluster_json(json, comparison->runs[i].scenario, comparison->runs[i].result);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
    cli_json_print(json);
}

CliStatus cli_simulate_built_in(const CliSimulation *request)
{
    g_autoptr(GError) error = NULL;
    g_auto(Comparison) comparison = {0};
    size_t mode_count = cli_model_sets(&request->model, "cluster.mode") ? 1 : G_N_ELEMENTS(modes);
    bool load_given = cli_model_sets(&request->model, "load.");
    size_t count = mode_count * (load_given ? 1 : G_N_ELEMENTS(loads));
    /* A rate or users replace either load, but only users can think. */
    const char *only_load =
        cli_model_sets(&request->model, "load.think") ? CLI_HIGH_LOAD : CLI_LOW_LOAD;
    if (count == 1 || request->answers || request->trace || request->explains == MODEL_EXPLAIN_ALL)
        return cli_simulate_scenario(request, only_load);

    CliStatus status = CLI_ANSWERED;
    for (size_t i = 0; i < count && (i == 0 || !cli_interrupted()); i++) {
        const char *load = load_given ? only_load : loads[i / mode_count];
        if (!add_run(&comparison, request, modes[i % mode_count], load, &error))
            return cli_fail(error);
        status = MAX(status, cli_result_status(comparison.runs[i].result));
    }
    /* The last run has the most users, and so every doubt that the others have. */
    const CliRun *last = &comparison.runs[comparison.count - 1];
    cli_warn_of_doubts(last->scenario, last->result);
    if (request->as_json)
        print_json(&comparison);
    else
        cli_print_comparison(comparison.runs, comparison.count, comparison.collection);
    g_autoptr(PlotChart) chart =
        request->plot->wanted ? cli_chart_cluster(NULL, comparison.runs, comparison.count) : NULL;
    if (chart && !cli_plot_emit(request->plot, chart, request->as_json, &error))
        return cli_fail(error);
    return comparison.count < count ? CLI_STOPPED : status;
}
