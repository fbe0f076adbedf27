/* Load and latency over a day or a replayed file. */
#include "cli/report/scenario.h"
#include "cli/report/traffic.h"
#include "models/parts/traffic/breakdown.h"

static const struct {
    const char *name;
    size_t field;
} latencies[] = {
    {"mean", offsetof(ModelSlice, mean)},
    {"p95", offsetof(ModelSlice, p95)},
    {"p99", offsetof(ModelSlice, p99)},
};

static double middle_of(const ModelBreakdown *breakdown, uint32_t period)
{
    double start = period * breakdown->length;
    return (start +
            (period + 1 == breakdown->period_count ? breakdown->end : start + breakdown->length)) /
           2;
}

static PlotPanel *add_panel(PlotChart *chart, const ModelScenario *scenario,
                            const ModelBreakdown *breakdown, const char *title, PlotAxis y)
{
    PlotAxis x =
        cli_time_axis(scenario, scenario->load.replay.file ? "time in the file" : "time of day");
    x.most = breakdown->end;
    PlotPanel *panel = plot_chart_add_panel(chart, title, x, y);
    plot_panel_mark_x(panel, "peak", plot_exactly(middle_of(breakdown, breakdown->peak)));
    return panel;
}

static void add_rates(PlotChart *chart, const ModelScenario *scenario,
                      const ModelBreakdown *breakdown)
{
    PlotAxis y = {.label = "rate",
                  .unit = scenario->units == MODEL_SECONDS ? "queries/s" : "queries/unit"};
    PlotPanel *panel = add_panel(chart, scenario, breakdown, "Load in each period", y);
    PlotSeries *arrivals = plot_panel_add_series(panel, "arrivals", PLOT_JOINED_POINTS);
    PlotSeries *answers = plot_panel_add_series(panel, "answers", PLOT_JOINED_POINTS);
    for (uint32_t i = 0; i < breakdown->period_count; i++) {
        plot_series_add(arrivals, middle_of(breakdown, i), breakdown->periods[i].rate);
        plot_series_add(answers, middle_of(breakdown, i), breakdown->periods[i].throughput.value);
    }
}

static void add_latencies(PlotChart *chart, const ModelScenario *scenario,
                          const ModelResult *result)
{
    const ModelBreakdown *breakdown = result->breakdown;
    PlotAxis y = cli_time_axis(scenario, "latency");
    y.logarithmic = result->verdict == SIM_VERDICT_OVERLOADED;
    PlotPanel *panel = add_panel(chart, scenario, breakdown, "Latency in each period", y);
    for (size_t which = 0; which < G_N_ELEMENTS(latencies); which++) {
        PlotSeries *series =
            plot_panel_add_series(panel, latencies[which].name, PLOT_JOINED_POINTS);
        for (uint32_t i = 0; i < breakdown->period_count; i++)
            plot_series_add_estimate(
                series, middle_of(breakdown, i),
                G_STRUCT_MEMBER(SimEstimate, &breakdown->periods[i], latencies[which].field));
    }
}

bool cli_chart_periods(PlotChart *chart, const ModelScenario *scenario, const ModelResult *result)
{
    if (!result->breakdown || result->breakdown->period_count < 2)
        return false;
    add_rates(chart, scenario, result->breakdown);
    bool has_latency = false;
    for (uint32_t i = 0; i < result->breakdown->period_count; i++)
        has_latency |= !isnan(result->breakdown->periods[i].mean.value);
    if (has_latency)
        add_latencies(chart, scenario, result);
    return has_latency;
}
