/* Latency against load. */
#include "cli/report/capacity.h"
#include "cli/report/charts.h"

#include <math.h>

/* Points further past the capacity than this would squeeze the rest of the curve. */
static const double furthest = 1.3;
/* A longer run at a rate within this share says all that a shorter one does. */
static const double nearby = 0.05;

static bool is_drawn(const PlanCapacity *capacity, const PlanPoint *point)
{
    for (unsigned i = 0; i < capacity->points->len; i++) {
        const PlanPoint *other = plan_capacity_point(capacity, i);
        if (other->queries > point->queries && fabs(other->rate / point->rate - 1) < nearby)
            return false;
    }
    return point->measures.verdict != SIM_VERDICT_OVERLOADED &&
           !(point->rate > furthest * capacity->rate.high);
}

static PlotPanel *add_panel(PlotChart *chart, const CliCapacity *report, const char *title,
                            PlotAxis y)
{
    bool in_seconds = report->scenario->units == MODEL_SECONDS;
    PlotAxis x = {.label = report->scenario->load.daily.curve.count > 0 ? "mean load" : "load",
                  .unit = in_seconds ? "queries/s" : "queries/unit",
                  .logarithmic = isnan(report->capacity->rate.value)};
    PlotPanel *panel = plot_chart_add_panel(chart, title, x, y);
    if (!isnan(report->capacity->rate.value))
        plot_panel_mark_x(panel, "capacity", report->capacity->rate);
    return panel;
}

static void add_measure(PlotPanel *panel, const CliCapacity *report, PlanMeasure measure)
{
    const char *name = plan_measure_names[measure];
    PlotSeries *series = plot_panel_add_series(panel, name, PLOT_JOINED_POINTS);
    for (unsigned i = 0; i < report->capacity->points->len; i++) {
        const PlanPoint *point = plan_capacity_point(report->capacity, i);
        if (is_drawn(report->capacity, point))
            plot_series_add_estimate(series, point->rate, point->measures.of[measure]);
    }
    g_autofree char *label = g_strconcat(name, " target", NULL);
    if (report->target.most[measure] > 0)
        plot_panel_mark_y(panel, label, plot_exactly(report->target.most[measure]));
}

PlotPanel *cli_add_latency_against_load(PlotChart *chart, const CliCapacity *report)
{
    PlotAxis y = cli_time_axis(report->scenario, "latency");
    y.logarithmic = true;
    PlotPanel *panel = add_panel(chart, report, "Latency against load", y);
    for (PlanMeasure measure = 0; !plan_measure_is_share(measure); measure++) {
        if (measure != PLAN_P50 || report->target.most[measure] > 0)
            add_measure(panel, report, measure);
    }
    return panel;
}

static void add_failures(PlotChart *chart, const CliCapacity *report)
{
    PlotPanel *panel = NULL;
    for (PlanMeasure measure = PLAN_REFUSED; measure < PLAN_MEASURES; measure++) {
        if (report->target.most[measure] == 0)
            continue;
        if (!panel)
            panel = add_panel(chart, report, "Failures against load",
                              (PlotAxis){.label = "share of arrivals", .quantity = PLOT_SHARE});
        add_measure(panel, report, measure);
    }
}

PlotChart *cli_chart_capacity(const char *path, const CliCapacity *report)
{
    g_autofree char *title = path ? g_path_get_basename(path) : g_strdup("The built-in cluster");
    g_autofree char *target = cli_describe_target(report->scenario, &report->target);
    PlotChart *chart = plot_chart_new(title);
    SimEstimate rate = report->capacity->rate;
    CliFormatter format = cli_rate_format(report->scenario);
    plot_chart_add_note(chart, "Target: %s. Intervals are 95%%. Overloaded runs are not drawn.",
                        target);
    if (!isnan(rate.value))
        plot_chart_add_note(chart, "Capacity: %s %s.", format(rate.value).text,
                            cli_format_interval(rate, format).text);
    cli_add_latency_against_load(chart, report);
    add_failures(chart, report);
    return chart;
}
