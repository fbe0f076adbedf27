/* A cluster's latency, costs and queues. */
#include "cli/report/charts.h"
#include "cli/report/traffic.h"
#include "plots/outline.h"

#include <math.h>
#include <stddef.h>

/* The end of the arrivals is marked if the queues take more than this share of the time to clear.
 */
static const double notable_drain = 0.03;

static const struct {
    const char *name;
    size_t field;
    double share_above;
} percentiles[] = {
    {"p50", offsetof(ModelResult, latency.p50), 0.50},
    {"p95", offsetof(ModelResult, latency.p95), 0.05},
    {"p99", offsetof(ModelResult, latency.p99), 0.01},
};

static const struct {
    const char *name;
    size_t field;
} costs[] = {
    {"fetching (F)", offsetof(ModelCost, fetching)},
    {"ranking (R)", offsetof(ModelCost, ranking)},
    {"service", offsetof(ModelCost, service)},
    {"messages (l)", offsetof(ModelCost, messages)},
    {"fixed", offsetof(ModelCost, fixed)},
    {"barriers", offsetof(ModelCost, barriers)},
};

/* A distribution can be narrow and far from zero, as under a closed load. */
static PlotAxis latency_axis(const CliRun *run)
{
    PlotAxis axis = cli_time_axis(run->scenario, "latency");
    axis.tight = true;
    return axis;
}

static bool is_overloaded(const CliRun *run)
{
    return run->result->verdict == SIM_VERDICT_OVERLOADED;
}

static SimEstimate percentile_of(const CliRun *run, size_t number)
{
    return G_STRUCT_MEMBER(SimEstimate, run->result, percentiles[number].field);
}

static double cost_of(const CliRun *run, size_t number)
{
    return G_STRUCT_MEMBER(double, &run->result->cost, costs[number].field);
}

static char *name_run(const CliRun *run)
{
    return g_strdup_printf("%s, %s", cli_input(run->scenario, "cluster.mode"),
                           cli_describe_load(run->scenario).text);
}

static void add_histogram(PlotChart *chart, const CliRun *run)
{
    PlotPanel *panel =
        plot_chart_add_panel(chart, "Latency of the fastest 99.8%", latency_axis(run),
                             (PlotAxis){.label = "share of queries", .quantity = PLOT_SHARE});
    plot_panel_add_histogram(panel, run->result->latency_outline);
    for (size_t i = 0; i < G_N_ELEMENTS(percentiles); i++) {
        SimEstimate at = percentile_of(run, i);
        g_autofree char *label = g_strdup_printf("%s: %s", percentiles[i].name,
                                                 cli_time_format(run->scenario)(at.value).text);
        plot_panel_mark_x(panel, label, at);
    }
}

static void add_tails(PlotChart *chart, const CliRun *runs, size_t count)
{
    PlotAxis latency = latency_axis(runs);
    latency.logarithmic = count > 1;
    PlotPanel *panel = plot_chart_add_panel(chart, "Queries slower than each latency", latency,
                                            (PlotAxis){.label = "share of queries",
                                                       .quantity = PLOT_SHARE,
                                                       .logarithmic = true,
                                                       .least = PLOT_LEAST_TAIL_SHARE,
                                                       .most = 1});
    for (const CliRun *run = runs; run < runs + count; run++) {
        if (is_overloaded(run))
            continue;
        g_autofree char *name = count > 1 ? name_run(run) : NULL;
        plot_panel_add_tail(panel, name, run->result->latency_outline);
        PlotSeries *points = plot_panel_add_series(panel, name, PLOT_POINTS);
        for (size_t i = 0; i < G_N_ELEMENTS(percentiles); i++)
            plot_series_add_x_estimate(points, percentile_of(run, i), percentiles[i].share_above);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(percentiles); i++)
        plot_panel_mark_y(panel, percentiles[i].name, plot_exactly(percentiles[i].share_above));
}

/* A distribution would tell only how long the run was. */
static void add_rising_latency(PlotChart *chart, const CliRun *run)
{
    PlotPanel *panel = plot_chart_add_panel(chart, "Latency has no steady state",
                                            cli_time_axis(run->scenario, "simulated time"),
                                            cli_time_axis(run->scenario, "mean latency"));
    plot_panel_add_course(panel, run->result->latency_outline, false);
}

static const char costs_title[] = "Cost of a query, summed over all processors";

static void add_costs(PlotChart *chart, const CliRun *run)
{
    double total = 0, times[G_N_ELEMENTS(costs)];
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++)
        total += cost_of(run, i);
    g_auto(GStrv) names = g_new0(char *, G_N_ELEMENTS(costs) + 1);
    unsigned count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(costs) && isfinite(total); i++) {
        if (cost_of(run, i) == 0)
            continue;
        times[count] = cost_of(run, i);
        double percent = 100 * cost_of(run, i) / total;
        names[count++] = g_strdup_printf("%s: %s%.1f%%", costs[i].name, percent < 0.1 ? "<" : "",
                                         fmax(percent, 0.1));
    }
    PlotPanel *panel =
        plot_chart_add_panel(chart, costs_title, cli_time_axis(run->scenario, "time"),
                             (PlotAxis){.categories = (const char *const *)names});
    PlotSeries *bars = plot_panel_add_series(panel, NULL, PLOT_BARS);
    for (unsigned i = 0; i < count; i++)
        plot_series_add(bars, times[i], i);
}

static void add_stacked_costs(PlotChart *chart, const CliRun *runs, size_t count)
{
    g_auto(GStrv) names = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++)
        names[i] = name_run(&runs[i]);
    PlotPanel *panel =
        plot_chart_add_panel(chart, costs_title, cli_time_axis(runs->scenario, "time"),
                             (PlotAxis){.categories = (const char *const *)names});
    for (size_t cost = 0; cost < G_N_ELEMENTS(costs); cost++) {
        PlotSeries *bars = NULL;
        for (size_t i = 0; i < count; i++) {
            if (cost_of(&runs[i], cost) == 0)
                continue;
            bars = bars ? bars : plot_panel_add_series(panel, costs[cost].name, PLOT_BARS);
            plot_series_add(bars, cost_of(&runs[i], cost), (double)i);
        }
    }
}

static void add_queues(PlotChart *chart, const CliRun *run, const char *title)
{
    static const char *const names[MODEL_QUEUES] = {
        [MODEL_WAITING] = "queries waiting for a broker",
        [MODEL_IN_FLIGHT] = "queries in flight",
        [MODEL_REQUESTS] = "requests waiting at the searchers",
        [MODEL_FOR_DISKS] = "tasks waiting for a disk",
        [MODEL_FOR_CORES] = "tasks waiting for a core",
    };
    const PetriCensus *census = run->result->queues;
    unsigned stretches = census ? petri_census_stretches(census) : 0;
    double length = census ? petri_census_stretch_time(census) : 0;
    g_autofree char *label =
        g_strconcat("number, averaged over ", cli_time_format(run->scenario)(length).text,
                    run->scenario->units == MODEL_SECONDS ? "" : " units", NULL);
    PlotPanel *panel = plot_chart_add_panel(
        chart, title, cli_time_axis(run->scenario, "simulated time"), (PlotAxis){.label = label});
    for (ModelQueue queue = 0; queue < MODEL_QUEUES; queue++) {
        PlotSeries *series = plot_panel_add_series(panel, names[queue], PLOT_LINE);
        for (unsigned i = 0; i < stretches; i++)
            plot_series_add(series, (i + 0.5) * length, petri_census_mean(census, queue, i));
    }
    if (run->result->last_arrival < (1 - notable_drain) * stretches * length)
        plot_panel_mark_x(panel, "last arrival", plot_exactly(run->result->last_arrival));
}

static void add_notes(PlotChart *chart, const CliRun *runs, size_t count)
{
    const ModelScenario *scenario = runs->scenario;
    plot_chart_add_note(chart,
                        "%s protocol, n=%s k=%s p=%s, seed %s. Intervals are 95%%. What is drawn "
                        "against simulated time is the first replication.",
                        cli_input(scenario, "cluster.protocol"), cli_input(scenario, "cluster.n"),
                        cli_input(scenario, "cluster.k"), cli_input(scenario, "cluster.p"),
                        cli_input(scenario, "run.seed"));
    for (const CliRun *run = runs; run < runs + count; run++) {
        const ModelResult *result = run->result;
        g_autofree char *name = count > 1 ? name_run(run) : g_strdup("The run");
        if (is_overloaded(run))
            plot_chart_add_note(chart, "%s is overloaded, and has no percentiles; capacity %s.",
                                name, cli_rate_format(scenario)(result->capacity.value).text);
        if (result->verdict == SIM_VERDICT_UNDECIDED)
            plot_chart_add_note(chart, "%s is too short to tell whether the cluster keeps up.",
                                name);
        if (result->outcome != SIM_RUN_COMPLETE)
            plot_chart_add_note(chart, "%s was cut short, after %s queries.", name,
                                base_format_count(result->queries).text);
    }
}

PlotChart *cli_chart_cluster(const char *path, const CliRun *runs, size_t count)
{
    g_autofree char *file = path ? g_path_get_basename(path) : g_strdup("The built-in cluster");
    g_autofree char *name = name_run(runs);
    g_autofree char *title = count > 1 ? g_strdup(file) : g_strconcat(file, ": ", name, NULL);
    PlotChart *chart = plot_chart_new(title);
    add_notes(chart, runs, count);
    if (count > 1) {
        add_tails(chart, runs, count);
        add_stacked_costs(chart, runs, count);
        for (size_t i = 0; i < count; i++) {
            g_autofree char *own_name = name_run(&runs[i]);
            g_autofree char *heading = g_strconcat("Queues: ", own_name, NULL);
            add_queues(chart, &runs[i], heading);
        }
        return chart;
    }
    bool has_latency_by_period = cli_chart_periods(chart, runs->scenario, runs->result);
    if (!is_overloaded(runs)) {
        add_histogram(chart, runs);
        add_tails(chart, runs, 1);
    } else if (!has_latency_by_period) {
        add_rising_latency(chart, runs);
    }
    add_costs(chart, runs);
    add_queues(chart, runs, "Queues");
    return chart;
}
