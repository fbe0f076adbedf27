/* The headlines against one axis, with a series for each combination of the others. */
#include "cli/sweep/parts.h"

#include <math.h>
#include <string.h>

enum { MOST_SERIES = 8, MOST_CATEGORIES = 12 };

/* Latencies that span more than this factor get a logarithmic axis. */
static const double widest_linear = 30;

typedef struct {
    double x;
    size_t value; /* its number on the axis */
} Stop;

typedef struct {
    const PlanSweep *sweep;
    PlotChart *chart;
    size_t axis;
    PlotAxis x;
    GArray *stops; /* from left to right */
    size_t series;
    size_t combinations[MOST_SERIES]; /* of the other axes, for each series */
} Drawing;

/* Whether it has several values, all of them numbers of one dimension. */
static bool is_numeric(const PlanAxis *axis, BaseDimension *dimension)
{
    for (unsigned i = 0; i < axis->values->len; i++) {
        BaseQuantity quantity;
        if (!cli_sweep_quantity(axis->values->pdata[i], &quantity))
            return false;
        /* Zero needs no unit. */
        if (quantity.value != 0 && *dimension && quantity.dimension != *dimension)
            return false;
        *dimension = quantity.value != 0 ? quantity.dimension : *dimension;
    }
    return axis->values->len > 1;
}

/* The first that is numeric, or else the first that varies, for which `dimension` is 0. */
static size_t choose_axis(const PlanGrid *grid, BaseDimension *dimension)
{
    size_t count = plan_grid_axes(grid), axis;
    for (axis = 0; axis < count; axis++) {
        *dimension = 0;
        if (is_numeric(plan_grid_axis(grid, axis), dimension))
            return axis;
    }
    *dimension = 0;
    for (axis = 0; axis < count && plan_grid_axis(grid, axis)->values->len == 1; axis++)
        continue;
    return axis < count ? axis : 0;
}

static int compare_stops(const void *one, const void *other)
{
    double a = ((const Stop *)one)->x, b = ((const Stop *)other)->x;
    return (a > b) - (a < b);
}

static double x_at(const Drawing *drawing, size_t i)
{
    return g_array_index(drawing->stops, Stop, i).x;
}

/* Doublings, and lists such as 1, 2, 5, 10: each value is at least half as large again. */
static bool multiplies(const Drawing *drawing)
{
    size_t count = drawing->stops->len;
    bool holds = count > 2 && x_at(drawing, 0) > 0;
    for (size_t i = 1; holds && i < count; i++)
        holds = x_at(drawing, i) >= 1.5 * x_at(drawing, i - 1);
    return holds &&
           x_at(drawing, 2) - x_at(drawing, 1) > 1.25 * (x_at(drawing, 1) - x_at(drawing, 0));
}

/* Returns the bytes in the unit. */
static double choose_size_unit(Drawing *drawing, BaseDimension dimension)
{
    static const char *const units[][2] = {
        {"B", "B/s"}, {"kB", "kB/s"}, {"MB", "MB/s"}, {"GB", "GB/s"}, {"TB", "TB/s"}};
    double bytes = 1, largest = x_at(drawing, drawing->stops->len - 1);
    size_t unit = 0;
    for (; unit + 1 < G_N_ELEMENTS(units) && largest >= 2000 * bytes; unit++)
        bytes *= 1000;
    drawing->x.unit = units[unit][dimension == BASE_BANDWIDTH];
    return bytes;
}

static void lay_numbers(Drawing *drawing, const PlanAxis *axis, BaseDimension dimension)
{
    bool are_whole = true;
    for (unsigned i = 0; i < axis->values->len; i++) {
        BaseQuantity quantity;
        cli_sweep_quantity(axis->values->pdata[i], &quantity);
        g_array_append_vals(drawing->stops, &(Stop){quantity.value, i}, 1);
        are_whole &= quantity.value == floor(quantity.value);
    }
    g_array_sort(drawing->stops, compare_stops);
    drawing->x.logarithmic = multiplies(drawing);
    drawing->x.tight = true;
    drawing->x.quantity = dimension == BASE_TIME                  ? PLOT_SECONDS
                          : dimension == BASE_SHARE               ? PLOT_SHARE
                          : dimension == BASE_NUMBER && are_whole ? PLOT_COUNT
                                                                  : PLOT_NUMBER;
    drawing->x.unit = dimension == BASE_RATE ? "per s" : NULL;
    if (dimension != BASE_SIZE && dimension != BASE_BANDWIDTH)
        return;
    double bytes = choose_size_unit(drawing, dimension);
    for (unsigned i = 0; i < drawing->stops->len; i++)
        g_array_index(drawing->stops, Stop, i).x /= bytes;
}

/* The length of the start that all the values share, up to a bracket or a slash. */
static size_t shared_start(const PlanAxis *axis)
{
    const char *first = axis->values->pdata[0];
    size_t length = axis->values->len > 1 ? strlen(first) : 0;
    for (unsigned i = 1; i < axis->values->len; i++) {
        while (strncmp(first, axis->values->pdata[i], length) != 0)
            length--;
    }
    while (length > 0 && !strchr("(/", first[length - 1]))
        length--;
    return length;
}

/* A narrow label loses its end, which is where exponential(1 ms) and exponential(2 ms) differ. So
 * a note gives the start that they share. Returns the names, which the axis borrows. */
static GStrv lay_categories(Drawing *drawing, const PlanAxis *axis)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    size_t shared = shared_start(axis);
    for (unsigned i = 0; i < MIN(axis->values->len, MOST_CATEGORIES); i++) {
        g_autofree char *name =
            g_strconcat(shared ? "…" : "", (char *)axis->values->pdata[i] + shared, NULL);
        g_strv_builder_add(names, name);
        g_array_append_vals(drawing->stops, &(Stop){i, i}, 1);
    }
    if (shared)
        plot_chart_add_note(drawing->chart, "Every %s starts with \"%.*s\".", axis->key,
                            (int)shared, (char *)axis->values->pdata[0]);
    if (axis->values->len > MOST_CATEGORIES)
        plot_chart_add_note(drawing->chart, "Only the first %d of %u values of %s are drawn.",
                            MOST_CATEGORIES, axis->values->len, axis->key);
    GStrv all = g_strv_builder_end(names);
    drawing->x.categories = (const char *const *)all;
    return all;
}

static size_t point_at(const Drawing *drawing, size_t series, size_t stop)
{
    size_t value = g_array_index(drawing->stops, Stop, stop).value;
    return plan_slice_point(plan_slice_at(drawing->sweep->model.grid, drawing->axis, value),
                            drawing->combinations[series]);
}

static bool has_figures(const Drawing *drawing, size_t combination)
{
    const PlanGrid *grid = drawing->sweep->model.grid;
    for (size_t value = 0; value < plan_grid_axis(grid, drawing->axis)->values->len; value++) {
        size_t point = plan_slice_point(plan_slice_at(grid, drawing->axis, value), combination);
        if (drawing->sweep->rows[point] && drawing->sweep->rows[point]->figures->len > 0)
            return true;
    }
    return false;
}

static void choose_series(Drawing *drawing)
{
    size_t found = 0, count = plan_slice_at(drawing->sweep->model.grid, drawing->axis, 0).count;
    for (size_t combination = 0; combination < count; combination++) {
        if (has_figures(drawing, combination) && found++ < MOST_SERIES)
            drawing->combinations[drawing->series++] = combination;
    }
    if (found > MOST_SERIES)
        plot_chart_add_note(
            drawing->chart,
            "Only the first %d of %zu series are drawn. To chart along another key, name it first.",
            MOST_SERIES, found);
}

/* Whether all its values are words such as "sync", which need no key. */
static bool speaks_for_itself(const PlanAxis *axis)
{
    bool holds = true;
    for (unsigned i = 0; holds && i < axis->values->len; i++)
        holds =
            g_regex_match_simple("^(?!true$|false$|unlimited$)[a-z]", axis->values->pdata[i], 0, 0);
    return holds;
}

/* NULL for the only one. */
static char *name_series(const Drawing *drawing, size_t series)
{
    const PlanGrid *grid = drawing->sweep->model.grid;
    GString *name = g_string_new(NULL);
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++) {
        const char *value = plan_grid_value(grid, point_at(drawing, series, 0), axis);
        if (axis == drawing->axis || plan_grid_axis(grid, axis)->values->len == 1)
            continue;
        g_string_append(name, name->len ? ", " : "");
        if (!speaks_for_itself(plan_grid_axis(grid, axis)))
            g_string_append_printf(name, "%s=", cli_sweep_short_key(drawing->sweep, axis));
        g_string_append(name, value);
    }
    return g_string_free(name, name->len == 0);
}

/* With no `column`, the bottleneck's utilisation. */
static SimEstimate y_at(const Drawing *drawing, const PlanFigure *column, size_t series,
                        size_t stop)
{
    const PlanRow *row = drawing->sweep->rows[point_at(drawing, series, stop)];
    return column ? cli_sweep_estimate(row, column) : plot_exactly(cli_sweep_utilisation(row));
}

static bool spans_widely(const Drawing *drawing, const PlanFigure *column)
{
    double least = INFINITY, most = 0;
    for (size_t series = 0; series < drawing->series; series++) {
        for (size_t stop = 0; stop < drawing->stops->len; stop++) {
            least = fmin(least, y_at(drawing, column, series, stop).value);
            most = fmax(most, y_at(drawing, column, series, stop).value);
        }
    }
    return least > 0 && most > widest_linear * least;
}

static void add_panel(const Drawing *drawing, const PlanFigure *column)
{
    g_autofree char *label = column ? cli_sweep_label(column) : g_strdup("utilisation");
    ModelFigureKind kind = column ? column->kind : MODEL_SHARE;
    PlotAxis y = {.label = label,
                  .unit = kind == MODEL_RATE ? "queries/s" : NULL,
                  .quantity = kind == MODEL_TIME    ? PLOT_SECONDS
                              : kind == MODEL_SHARE ? PLOT_SHARE
                                                    : PLOT_NUMBER,
                  .logarithmic = kind != MODEL_SHARE && spans_widely(drawing, column)};
    PlotPanel *panel = plot_chart_add_panel(
        drawing->chart, column ? column->name : "utilisation of the bottleneck", drawing->x, y);
    /* Series stand side by side within a category, or they would hide each other. */
    double apart = drawing->x.categories ? 0.5 / (double)drawing->series : 0;
    for (size_t number = 0; number < drawing->series; number++) {
        g_autofree char *name = name_series(drawing, number);
        PlotSeries *series = plot_panel_add_series(
            panel, name, drawing->x.categories ? PLOT_POINTS : PLOT_JOINED_POINTS);
        double shift = apart * ((double)number - (double)(drawing->series - 1) / 2);
        for (size_t stop = 0; stop < drawing->stops->len; stop++)
            plot_series_add_estimate(series, x_at(drawing, stop) + shift,
                                     y_at(drawing, column, number, stop));
    }
}

PlotChart *cli_chart_sweep(const PlanSweep *sweep)
{
    g_autofree char *title = g_path_get_basename(sweep->model.path);
    g_autoptr(GArray) stops = g_array_new(false, false, sizeof(Stop));
    BaseDimension dimension;
    Drawing drawing = {sweep, plot_chart_new(title), choose_axis(sweep->model.grid, &dimension),
                       .stops = stops};
    plot_chart_add_note(drawing.chart, "Intervals are 95%%. A gap is a point that is %s.",
                        sweep->model.is_net ? "growing, impossible or not run"
                                            : "overloaded, impossible or not run");
    const PlanAxis *axis = plan_grid_axis(sweep->model.grid, drawing.axis);
    g_auto(GStrv) names G_GNUC_UNUSED = dimension ? NULL : lay_categories(&drawing, axis);
    drawing.x.label = axis->key;
    if (dimension)
        lay_numbers(&drawing, axis, dimension);
    choose_series(&drawing);
    g_autoptr(GPtrArray) columns = cli_sweep_headlines(sweep);
    for (unsigned i = 0; i < columns->len; i++)
        add_panel(&drawing, columns->pdata[i]);
    if (!sweep->model.is_net || columns->len == 0)
        add_panel(&drawing, NULL);
    return drawing.chart;
}
