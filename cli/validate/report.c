#include "cli/validate/report.h"

#include "cli/json.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* To predict an overload where there was none is the worst of errors. */
CliErrors cli_errors_of(const GArray *cases, PlanCompared figure, bool is_formula)
{
    g_autofree double *sizes = g_new(double, cases->len);
    CliErrors errors = {0, NAN, NAN};
    for (unsigned i = 0; i < cases->len; i++) {
        const PlanCase *each = &g_array_index(cases, PlanCase, i);
        const PlanComparison *of = &each->of[figure];
        double error = plan_error_of(of, is_formula ? of->formula : of->predicted);
        if (cli_is_compared(each, figure) && !each->was_calibrated)
            sizes[errors.count++] = isnan(error) ? INFINITY : fabs(error);
    }
    if (errors.count > 0) {
        errors.worst = gsl_stats_max(sizes, 1, errors.count);
        errors.median = gsl_stats_median(sizes, 1, errors.count);
    }
    return errors;
}

static void add_case(JsonBuilder *json, const PlanCase *each)
{
    cli_json_begin_object(json, NULL);
    cli_json_string(json, "configuration", each->configuration);
    cli_json_string(json, "load", each->load);
    cli_json_bool(json, "calibrated", each->was_calibrated);
    cli_json_count(json, "repeats", each->repeats);
    cli_json_number(json, "utilisation", each->utilisation);
    for (PlanCompared figure = 0; figure < PLAN_FIGURES; figure++) {
        const PlanComparison *of = &each->of[figure];
        cli_json_begin_object(json, plan_figure_names[figure]);
        cli_json_number(json, "measured", of->measured);
        cli_json_number(json, "noise", of->noise);
        cli_json_number(json, "predicted", of->predicted);
        cli_json_number(json, "error", plan_error_of(of, of->predicted));
        cli_json_number(json, "formula", of->formula);
        cli_json_number(json, "formula_error", plan_error_of(of, of->formula));
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

static void add_errors(JsonBuilder *json, const char *name, const GArray *cases, bool is_formula)
{
    cli_json_begin_object(json, name);
    for (PlanCompared figure = 0; figure < PLAN_FIGURES; figure++) {
        CliErrors errors = cli_errors_of(cases, figure, is_formula);
        cli_json_begin_object(json, plan_figure_names[figure]);
        cli_json_count(json, "cases", errors.count);
        cli_json_number(json, "median", errors.median);
        cli_json_number(json, "worst", errors.worst);
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

void cli_print_validation_json(const GArray *cases, bool is_complete)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_json_bool(json, "complete", is_complete);
    cli_json_begin_array(json, "cases");
    for (unsigned i = 0; i < cases->len; i++)
        add_case(json, &g_array_index(cases, PlanCase, i));
    cli_json_end_array(json);
    add_errors(json, "errors", cases, false);
    add_errors(json, "formula_errors", cases, true);
    cli_json_print(json);
}

static void add_panel(PlotChart *chart, const GArray *cases, PlanCompared figure)
{
    static const char *const titles[] = {"Throughput", "Mean latency", "p99 latency"};
    PlotAxis x = {"measured", figure == PLAN_THROUGHPUT ? "queries/s" : NULL,
                  figure == PLAN_THROUGHPUT ? PLOT_NUMBER : PLOT_SECONDS, .logarithmic = true};
    PlotPanel *panel = NULL;
    for (unsigned i = 0; i < cases->len; i++) {
        const PlanCase *each = &g_array_index(cases, PlanCase, i);
        const PlanComparison *of = &each->of[figure];
        if (!cli_is_compared(each, figure))
            continue;
        if (!panel) {
            panel = plot_chart_add_panel(chart, titles[figure], x,
                                         (PlotAxis){"error", .quantity = PLOT_SHARE});
            plot_panel_mark_y(panel, "exact", plot_exactly(0));
        }
        double error = plan_error_of(of, of->predicted),
               reach = (1 + error) * plan_doubt_of(each, figure);
        plot_series_add_estimate(plot_panel_add_series(panel, each->configuration, PLOT_POINTS),
                                 of->measured,
                                 (SimEstimate){error, fmax(error - reach, -1), error + reach});
    }
}

PlotChart *cli_chart_validation(const GArray *cases)
{
    PlotChart *chart = plot_chart_new("Prediction against measurement");
    plot_chart_add_note(chart, "An error above zero is a prediction that is too high. A bar is the "
                               "95%% interval of the median of repeated measurements.");
    for (PlanCompared figure = 0; figure < PLAN_FIGURES; figure++)
        add_panel(chart, cases, figure);
    return chart;
}
