/* wpse simulate --capacity. */
#include "cli/report/capacity.h"
#include "cli/interrupt.h"
#include "cli/simulate/parts.h"

typedef struct {
    CliProgress *progress;
    CliFormatter format;
    double rate;
    uint64_t queries;
    unsigned runs;
} Watch;

static void note_run(double rate, uint64_t queries, void *data)
{
    Watch *watch = data;
    *watch = (Watch){watch->progress, watch->format, rate, queries, watch->runs + 1};
}

static bool show_progress(SimProgress progress, void *data)
{
    const Watch *watch = data;
    cli_progress_report(watch->progress, -1, "run %u, at %s: %s of %s queries", watch->runs,
                        watch->format(watch->rate).text, base_format_count(progress.done).text,
                        base_format_count(watch->queries).text);
    return !cli_interrupted();
}

/* The search sets the load, so the scenario need not have one. */
static ModelScenario *read_scenario(const CliSimulation *request, GError **error)
{
    static const char *const loads[] = {"load.rate=1/s", "load.rate=1"};
    g_autoptr(GError) refusal = NULL;
    ModelScenario *scenario = cli_read_scenario(request->path, &request->model, NULL, &refusal);
    for (size_t i = 0; !scenario && i < G_N_ELEMENTS(loads); i++) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_add(builder, loads[i]);
        if (request->model.set)
            g_strv_builder_addv(builder, (const char **)request->model.set);
        g_auto(GStrv) settings = g_strv_builder_end(builder);
        CliModelOptions options = request->model;
        options.set = settings;
        scenario = cli_read_scenario(request->path, &options, NULL, NULL);
    }
    if (!scenario)
        g_propagate_error(error, g_steal_pointer(&refusal));
    return scenario;
}

static bool read_target(const char *text, const ModelScenario *scenario, PlanTarget *target,
                        GError **error)
{
    g_autoptr(GError) refusal = NULL;
    if (!plan_target_parse(target, text, scenario->units, &refusal))
        return cli_misuse(error, "--capacity: %s", refusal->message);
    plan_target_complete(target, scenario);
    return true;
}

static bool search(const CliSimulation *request, CliCapacity *report, PlanLoads *loads,
                   GError **error)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    g_auto(GStrv) settings = cli_net_settings(&request->model);
    Watch watch = {.progress = progress, .format = cli_rate_format(report->scenario)};
    PlanLoadOptions options = {
        .target = report->target,
        .fills = request->plot->wanted,
        .run = {.threads = request->threads,
                .settings = (const char *const *)settings,
                .progress = show_progress,
                .data = &watch,
                .explains = request->explains},
        .announce = note_run,
    };
    bool done = plan_loads_search(loads, report->scenario, report->collection, options, error);
    report->capacity = loads->capacity;
    report->explained = loads->explained;
    return done;
}

static void warn_of_doubts(const CliCapacity *report)
{
    const PlanCapacity *capacity = report->capacity;
    if (capacity->outcome == PLAN_SEARCH_CUT)
        cli_warn("interrupted; these are the points so far");
    if (capacity->outcome == PLAN_FOUND && !capacity->is_precise)
        cli_warn("rates inside the interval were too close to call; a higher run.queries allows "
                 "longer runs");
    ModelScenario open = *report->scenario;
    open.load.users = 0;
    if (report->explained)
        cli_warn_of_doubts(&open, report->explained);
}

CliStatus cli_simulate_capacity(const CliSimulation *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelScenario) scenario = read_scenario(request, &error);
    CliCapacity report = {.scenario = scenario};
    if (!scenario || !read_target(request->capacity, scenario, &report.target, &error))
        return cli_fail(error);
    g_autoptr(ModelCollection) collection = cli_open_collection(scenario, &error);
    g_auto(PlanLoads) loads = {0};
    report.collection = collection;
    if (!collection || !search(request, &report, &loads, &error))
        return cli_fail(error);
    warn_of_doubts(&report);
    if (request->as_json)
        cli_print_capacity_json(&report);
    else
        cli_print_capacity(&report);
    g_autoptr(PlotChart) chart =
        request->plot->wanted ? cli_chart_capacity(request->path, &report) : NULL;
    if (chart && !cli_plot_emit(request->plot, chart, request->as_json, &error))
        return cli_fail(error);
    return loads.capacity->outcome == PLAN_FOUND ? CLI_ANSWERED : CLI_STOPPED;
}
