/* A sweep as a table for people. */
#include "cli/sweep/parts.h"

#include <math.h>

/* The longer side of the interval, rounded up. That of a share is in points, as the share is. */
static BaseText format_margin(const PlanFigure *column, SimEstimate estimate)
{
    BaseText margin = {""};
    double reach = fmax(estimate.high - estimate.value, estimate.value - estimate.low);
    if (!column->is_estimate || estimate.value == 0)
        return margin;
    if (!sim_estimate_has_interval(estimate))
        return (BaseText){" ?"};
    double percent = 100 * reach / (column->kind == MODEL_SHARE ? 1 : fabs(estimate.value));
    if (percent == 0)
        return margin;
    if (percent <= 0.9)
        g_snprintf(margin.text, sizeof margin.text, " ±%.1f%%", ceil(10 * percent) / 10);
    else
        g_snprintf(margin.text, sizeof margin.text, " ±%.0f%%", ceil(percent));
    return margin;
}

static void add_figure(CliTable *table, const PlanRow *row, const PlanFigure *column)
{
    const PlanFigure *figure = plan_row_figure(row, column->name);
    if (!figure || isnan(figure->estimate.value))
        cli_table_add(table, CLI_NUMBER, "-");
    else
        cli_table_add(table, CLI_NUMBER, "%s%s",
                      model_figure_format(figure->kind)(figure->estimate.value).text,
                      format_margin(figure, figure->estimate).text);
}

static void start_heading(CliTable *table, const PlanSweep *sweep)
{
    cli_table_add_row(table);
    for (size_t axis = 0; axis < plan_grid_axes(sweep->model.grid); axis++)
        cli_table_add(table, CLI_WORDS, "%s", cli_sweep_short_key(sweep, axis));
}

static void start_row(CliTable *table, const PlanSweep *sweep, size_t point)
{
    cli_table_add_row(table);
    for (size_t axis = 0; axis < plan_grid_axes(sweep->model.grid); axis++) {
        const char *value = plan_grid_value(sweep->model.grid, point, axis);
        BaseQuantity quantity;
        cli_table_add(table, cli_sweep_quantity(value, &quantity) ? CLI_NUMBER : CLI_WORDS, "%s",
                      value);
    }
}

static void add_bottleneck(CliTable *table, const PlanRow *row)
{
    double utilisation = cli_sweep_utilisation(row);
    if (isnan(utilisation))
        cli_table_add(table, CLI_WORDS, "%s", "");
    else
        cli_table_add(table, CLI_WORDS, "%s %.0f%%", row->bottleneck, 100 * utilisation);
}

static void print_figures(const PlanSweep *sweep, const GPtrArray *columns, CliFormat format)
{
    g_autoptr(CliTable) table = cli_table_new();
    start_heading(table, sweep);
    cli_table_add(table, CLI_WORDS, "verdict");
    for (unsigned i = 0; i < columns->len; i++) {
        g_autofree char *label = cli_sweep_label(columns->pdata[i]);
        cli_table_add(table, CLI_WORDS, "%s", label);
    }
    if (!sweep->model.is_net)
        cli_table_add(table, CLI_WORDS, "bottleneck");
    for (size_t point = 0; point < sweep->points; point++) {
        const PlanRow *row = sweep->rows[point];
        if (!row)
            continue;
        start_row(table, sweep, point);
        cli_table_add(table, CLI_WORDS, "%s", row->verdict);
        for (unsigned i = 0; i < columns->len; i++)
            add_figure(table, row, columns->pdata[i]);
        if (!sweep->model.is_net)
            add_bottleneck(table, row);
    }
    /* A long table is hard to read in blocks, so only a page's width parts it. */
    size_t axes = plan_grid_axes(sweep->model.grid),
           all = axes + 1 + columns->len + !sweep->model.is_net;
    cli_table_print(table, (unsigned)(format == CLI_LATEX ? axes : all), format);
}

static void print_notes(const PlanSweep *sweep, CliFormat format)
{
    g_autoptr(CliTable) table = cli_table_new();
    bool has_any = false;
    start_heading(table, sweep);
    cli_table_add(table, CLI_WORDS, "note");
    for (size_t point = 0; point < sweep->points; point++) {
        const PlanRow *row = sweep->rows[point];
        if (!row || !row->note)
            continue;
        start_row(table, sweep, point);
        cli_table_add(table, CLI_WORDS, "%s", row->note);
        has_any = true;
    }
    if (has_any)
        cli_table_print(table, (unsigned)plan_grid_axes(sweep->model.grid), format);
}

void cli_print_sweep(const PlanSweep *sweep, CliFormat format)
{
    g_autoptr(GPtrArray) columns = cli_sweep_headlines(sweep);
    print_figures(sweep, columns, format);
    print_notes(sweep, format);
    if (columns->len > 0 && ((const PlanFigure *)columns->pdata[0])->is_estimate)
        cli_print_paragraph(format, "%s± covers the 95%% interval, and ? marks too little data.",
                            sweep->model.is_net ? "Monitors are means. " : "");
}
