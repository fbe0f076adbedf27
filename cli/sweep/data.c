/* A sweep for programs and spreadsheets. docs/sweeps.md lists the columns and the keys. */
#include "cli/report/point.h"
#include "cli/sweep/parts.h"

#include <math.h>
#include <string.h>

/* A net's parameter may have the name of another column. */
static bool is_taken(const char *key, const GPtrArray *columns)
{
    bool taken = g_strv_contains((const char *[]){"verdict", "complete", "note", NULL}, key);
    for (unsigned i = 0; i < columns->len; i++)
        taken |= g_str_equal(key, ((const PlanFigure *)columns->pdata[i])->name);
    return taken;
}

static void add_heading(CliTable *table, const PlanSweep *sweep, const GPtrArray *columns)
{
    for (size_t axis = 0; axis < plan_grid_axes(sweep->model.grid); axis++) {
        const char *key = plan_grid_axis(sweep->model.grid, axis)->key;
        cli_table_add(table, CLI_WORDS, "%s%s", is_taken(key, columns) ? "values." : "", key);
    }
    cli_table_add(table, CLI_WORDS, "verdict");
    cli_table_add(table, CLI_WORDS, "complete");
    for (unsigned i = 0; i < columns->len; i++) {
        const PlanFigure *column = columns->pdata[i];
        cli_table_add(table, CLI_WORDS, "%s", column->name);
        if (column->is_estimate) {
            cli_table_add(table, CLI_WORDS, "%s.low", column->name);
            cli_table_add(table, CLI_WORDS, "%s.high", column->name);
        }
    }
    if (!sweep->model.is_net)
        cli_table_add(table, CLI_WORDS, "bottleneck");
    cli_table_add(table, CLI_WORDS, "note");
}

static void add_cells(CliTable *table, const PlanSweep *sweep, const GPtrArray *columns,
                      size_t point)
{
    const PlanRow *row = sweep->rows[point];
    for (size_t axis = 0; axis < plan_grid_axes(sweep->model.grid); axis++) {
        const char *value = plan_grid_value(sweep->model.grid, point, axis);
        BaseText number = cli_plain_number(value);
        cli_table_add(table, *number.text ? CLI_NUMBER : CLI_WORDS, "%s",
                      *number.text ? number.text : value);
    }
    cli_table_add(table, CLI_WORDS, "%s", row->verdict);
    cli_table_add(table, CLI_WORDS, "%s", row->state == PLAN_ROW_COMPLETE ? "true" : "false");
    for (unsigned i = 0; i < columns->len; i++) {
        const PlanFigure *column = columns->pdata[i];
        SimEstimate estimate = cli_sweep_estimate(row, column);
        const double numbers[] = {estimate.value, estimate.low, estimate.high};
        for (size_t j = 0; j < (column->is_estimate ? G_N_ELEMENTS(numbers) : 1); j++)
            cli_table_add(table, CLI_NUMBER, "%s", plan_exact_text(numbers[j]).text);
    }
    if (!sweep->model.is_net)
        cli_table_add(table, CLI_WORDS, "%s", row->bottleneck ? row->bottleneck : "");
    cli_table_add(table, CLI_WORDS, "%s", row->note ? row->note : "");
}

/* A table for each line, since the cells of a large sweep would take many times its text. */
static void append_csv(GString *csv, const PlanSweep *sweep)
{
    g_autoptr(GPtrArray) columns = cli_sweep_columns(sweep);
    for (size_t line = 0; line <= sweep->points; line++) {
        g_autoptr(CliTable) table = cli_table_new();
        cli_table_add_row(table);
        if (line == 0)
            add_heading(table, sweep, columns);
        else if (sweep->rows[line - 1])
            add_cells(table, sweep, columns, line - 1);
        cli_table_append_csv(table, csv);
    }
}

static void append_name(GString *json, const char *name)
{
    g_string_append(json, json->str[json->len - 1] == '{' ? "" : ", ");
    plan_append_json_text(json, name);
    g_string_append(json, ": ");
}

static void append_text(GString *json, const char *name, const char *text)
{
    append_name(json, name);
    plan_append_json_text(json, text);
}

static void append_number(GString *json, const char *name, double number)
{
    append_name(json, name);
    g_string_append(json, isnan(number) ? "null" : plan_exact_text(number).text);
}

static void open_object(GString *json, const char *name)
{
    append_name(json, name);
    g_string_append_c(json, '{');
}

static void append_figure(GString *json, const char *name, const PlanFigure *figure)
{
    if (!figure->is_estimate || isnan(figure->estimate.value)) {
        append_number(json, name, figure->estimate.value);
        return;
    }
    open_object(json, name);
    append_number(json, "value", figure->estimate.value);
    append_number(json, "low", figure->estimate.low);
    append_number(json, "high", figure->estimate.high);
    g_string_append_c(json, '}');
}

/* The objects in which a figure lies, and its own name. What a user has named may have dots. */
static GStrv path_of(const PlanFigure *figure)
{
    GStrv path = g_strsplit(figure->name, ".", g_str_has_prefix(figure->name, "ledger.") ? 2 : -1);
    unsigned length = g_strv_length(path), later = g_str_equal(path[0], "monitors")  ? 1
                                                   : g_str_equal(path[0], "classes") ? 2
                                                                                     : 0;
    /* Joins the parts between the group and the `later` ones. */
    for (; later > 0 && length > later + 2; length--) {
        g_autofree char *start = path[1], *end = path[2];
        path[1] = g_strconcat(start, ".", end, NULL);
        memmove(&path[2], &path[3], (length - 2) * sizeof *path);
    }
    return path;
}

/* Closes the objects of one path and opens those of the next. Returns the last name of that. */
static const char *go_between(GString *json, char **from, char **to)
{
    for (; from[1] && to[1] && g_str_equal(*from, *to); from++)
        to++;
    for (; from[1]; from++)
        g_string_append_c(json, '}');
    for (; to[1]; to++)
        open_object(json, *to);
    return *to;
}

static void append_figures(GString *json, const PlanRow *row)
{
    char *outside[] = {"", NULL};
    g_auto(GStrv) last = g_strdupv(outside);
    bool is_overloaded = g_str_equal(row->verdict, sim_verdict_name(SIM_VERDICT_OVERLOADED));
    if (is_overloaded)
        append_text(json, "latency", NULL);
    for (unsigned i = 0; i < row->figures->len; i++) {
        const PlanFigure *figure = &g_array_index(row->figures, PlanFigure, i);
        if (is_overloaded && g_str_has_prefix(figure->name, "latency."))
            continue;
        GStrv path = path_of(figure);
        append_figure(json, go_between(json, last, path), figure);
        g_strfreev(last);
        last = path;
    }
    go_between(json, last, outside);
}

static void append_point(GString *json, const PlanSweep *sweep, size_t point)
{
    const PlanGrid *grid = sweep->model.grid;
    const PlanRow *row = sweep->rows[point];
    g_string_append(json, "{\"values\": {");
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++) {
        const char *value = plan_grid_value(grid, point, axis);
        BaseText number = cli_plain_number(value);
        append_name(json, plan_grid_axis(grid, axis)->key);
        if (*number.text)
            g_string_append(json, number.text);
        else
            plan_append_json_text(json, value);
    }
    g_string_append_c(json, '}');
    append_text(json, "verdict", row->verdict);
    append_name(json, "complete");
    g_string_append(json, row->state == PLAN_ROW_COMPLETE ? "true" : "false");
    append_text(json, "note", row->note);
    if (row->units) {
        append_text(json, "units", row->units);
        append_text(json, "bottleneck", row->bottleneck);
    }
    append_figures(json, row);
    g_string_append_c(json, '}');
}

/* A point to a line. */
static void append_json(GString *json, const PlanSweep *sweep)
{
    g_string_append(json, "{\n  \"format\": \"wpse-sweep\",\n  \"version\": 1,\n  \"keys\": [");
    for (size_t axis = 0; axis < plan_grid_axes(sweep->model.grid); axis++) {
        g_string_append(json, axis ? ", " : "");
        plan_append_json_text(json, plan_grid_axis(sweep->model.grid, axis)->key);
    }
    g_string_append_printf(json, "],\n  \"complete\": %s,\n  \"missing\": %zu,\n  \"points\": [",
                           plan_sweep_left(sweep) == 0 ? "true" : "false", plan_sweep_left(sweep));
    for (size_t point = 0, written = 0; point < sweep->points; point++) {
        if (sweep->rows[point])
            append_point(g_string_append(json, written++ ? ",\n    " : "\n    "), sweep, point);
    }
    g_string_append(json, "\n  ]\n}\n");
}

GString *cli_sweep_data(const PlanSweep *sweep, CliFormat format)
{
    GString *text = g_string_new(NULL);
    (format == CLI_JSON ? append_json : append_csv)(text, sweep);
    return text;
}
