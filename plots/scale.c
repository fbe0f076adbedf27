#include "plots/scale.h"

#include "base/quantity.h"

#include <math.h>
#include <string.h>

/* From one tick to the next, at the least. */
static const double tick_characters = 9, tick_lines = 1.9;
/* Keeps a value that rounding put just past a tick from claiming the next one. */
static const double slack = 1e-6;
/* A range narrower than this share of its values is drawn as a single value. */
static const double narrowest = 1e-9;

/* From the middle of the outermost bar to the end of the axis, in bars. */
static const double bar_reach = 0.75;

typedef struct {
    double least, most;
} Range;

typedef struct {
    const char *name;
    double size;
    double from; /* the least value for which it is used */
} Unit;

static void include(Range *range, const PlotAxis *axis, SimEstimate estimate)
{
    const double values[] = {estimate.value, estimate.low, estimate.high};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        if (plot_axis_admits(axis, values[i]))
            *range = (Range){fmin(range->least, values[i]), fmax(range->most, values[i])};
    }
}

static Range find_range(const PlotPanel *panel, PlotDirection direction)
{
    const PlotAxis *axis = &panel->axes[direction];
    Range range = {INFINITY, -INFINITY};
    double reach =
        direction == plot_bar_direction(panel) ? 0 : bar_reach * plot_bar_thickness(panel);
    for (unsigned i = 0; i < panel->series->len; i++) {
        const PlotSeries *series = panel->series->pdata[i];
        for (unsigned j = 0; j < series->points->len; j++) {
            const PlotPoint *point = &g_array_index(series->points, PlotPoint, j);
            if (!plot_point_is_drawn(panel, point))
                continue;
            double value = point->at[direction].value;
            include(&range, axis, point->at[direction]);
            if (series->style == PLOT_BARS)
                include(&range, axis, (SimEstimate){value, value - reach, value + reach});
        }
    }
    for (unsigned i = 0; i < panel->marks[direction]->len; i++)
        include(&range, axis, g_array_index(panel->marks[direction], PlotMark, i).at);
    if (!axis->tight)
        include(&range, axis, plot_exactly(0));
    if (range.least > range.most)
        return (Range){1, 10};
    if (axis->quantity == PLOT_COUNT && !axis->logarithmic && range.most - range.least < 1)
        return (Range){floor(range.least), floor(range.least) + 2};
    double size = fmax(fabs(range.least), fabs(range.most));
    if (size < G_MINDOUBLE / narrowest)
        return (Range){0, 1};
    if (range.most - range.least < narrowest * size)
        return (Range){range.least - size / 2, range.most + size / 2};
    return range;
}

static Unit choose_unit(const PlotAxis *axis, double size)
{
    static const Unit times[] = {{"d", 86400, 864000}, {"h", 3600, 36000}, {"min", 60, 1000},
                                 {"s", 1, 1},          {"ms", 1e-3, 1e-3}, {"us", 1e-6, 1e-6},
                                 {"ns", 1e-9, 0}};
    if (axis->quantity != PLOT_SECONDS)
        return axis->quantity == PLOT_SHARE ? (Unit){NULL, 0.01, 0} : (Unit){axis->unit, 1, 0};
    /* Powers of ten of a second are not round in minutes. */
    const Unit *unit = axis->logarithmic ? &times[3] : times;
    while (size * (1 + slack) < unit->from)
        unit++;
    return *unit;
}

static char *format_number(double number)
{
    double size = fabs(number), whole = round(size);
    if (size >= 1e3 && size < 1e9 && fabs(size - whole) < slack)
        return g_strconcat(number < 0 ? "-" : "", base_format_count((guint64)whole).text, NULL);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, size < 1e9 ? "%.11g" : "%.8g", number + 0));
}

/* On a logarithmic axis of times, each tick names its own unit. */
static void add_tick(PlotScale *scale, const PlotAxis *axis, Unit unit, double value)
{
    bool own_unit = axis->logarithmic && axis->quantity == PLOT_SECONDS;
    unit = own_unit ? choose_unit(axis, value) : unit;
    g_autofree char *number = format_number(value / unit.size);
    PlotTick tick = {value,
                     own_unit ? g_strconcat(number, " ", unit.name, NULL)
                              : g_strconcat(number, axis->quantity == PLOT_SHARE ? "%" : "", NULL)};
    g_array_append_val(scale->ticks, tick);
}

double plot_round_up(double value)
{
    double power = pow(10, floor(log10(value))), digit = value / power * (1 - slack);
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

/* The reciprocal of a round number is round too. */
static double round_down(double value)
{
    return 1 / plot_round_up(1 / value);
}

/* Out to round numbers. A tight one gets only a margin, if that leaves it two ticks. */
static Range widen_logarithmic(Range range, bool is_tight)
{
    const double margin_share = 0.04;
    if (!is_tight || plot_round_up(range.least) * (1 + slack) >= round_down(range.most))
        return (Range){round_down(range.least), plot_round_up(range.most)};
    double margin = exp(margin_share * (log(range.most) - log(range.least)));
    return (Range){fmax(range.least / margin, round_down(range.least)),
                   fmin(range.most * margin, plot_round_up(range.most))};
}

static void tick_evenly(PlotScale *scale, const PlotAxis *axis, Unit unit, double gaps, bool widen)
{
    double step = unit.size * plot_round_up((scale->end - scale->start) / unit.size / gaps);
    step = axis->quantity == PLOT_COUNT ? fmax(step, 1) : step;
    if (widen) {
        scale->start = step * floor(scale->start / step + slack);
        scale->end = step * ceil(scale->end / step - slack);
    }
    double first = ceil(scale->start / step - slack);
    for (unsigned i = 0; first + i <= scale->end / step + slack; i++)
        add_tick(scale, axis, unit, (first + i) * step);
}

static void tick_by_powers(PlotScale *scale, const PlotAxis *axis, Unit unit, double gaps)
{
    double decades = log10(scale->end) - log10(scale->start);
    bool between = 3 * decades <= gaps + 1 || decades < 2;
    int stride = (int)ceil(decades / (gaps + 1));
    static const double digits[] = {1, 2, 5};
    for (int power = (int)floor(log10(scale->start)); power <= log10(scale->end) + slack; power++) {
        for (size_t i = 0; i < (between ? G_N_ELEMENTS(digits) : 1) && power % stride == 0; i++) {
            double value = digits[i] * pow(10, power), share = plot_scale_share(scale, value);
            if (share > -slack && share < 1 + slack)
                add_tick(scale, axis, unit, value);
        }
    }
}

/* The first category is at the left, or at the top. */
static void name_categories(PlotScale *scale, const PlotAxis *axis, PlotDirection direction)
{
    unsigned count = 0;
    for (; axis->categories[count]; count++) {
        PlotTick tick = {count, g_strdup(axis->categories[count])};
        g_array_append_val(scale->ticks, tick);
    }
    double last = MAX(count, 1) - 0.5;
    scale->start = direction == PLOT_X ? -0.5 : last;
    scale->end = direction == PLOT_X ? last : -0.5;
    scale->label = g_strdup(axis->label ? axis->label : "");
}

static bool has_bars_side_by_side(const PlotPanel *panel, PlotDirection direction)
{
    for (unsigned i = 0; i < panel->series->len; i++) {
        if (((const PlotSeries *)panel->series->pdata[i])->style == PLOT_BARS)
            return direction != plot_bar_direction(panel);
    }
    return false;
}

/* Of a level axis: leaves out every other tick until the labels keep apart. */
static void thin_ticks(PlotScale *scale, double columns)
{
    for (unsigned i = 1; i < scale->ticks->len; i++) {
        const PlotTick *right = &g_array_index(scale->ticks, PlotTick, i), *left = right - 1;
        double gap = columns *
                     (plot_scale_share(scale, right->value) - plot_scale_share(scale, left->value));
        if (gap >= (double)(strlen(left->label) + strlen(right->label)) / 2 + 1)
            continue;
        for (unsigned odd = 1; odd < scale->ticks->len; odd++)
            g_array_remove_index(scale->ticks, odd);
        i = 0;
    }
}

static void tick_clear(void *tick)
{
    g_free(((PlotTick *)tick)->label);
}

PlotScale plot_scale_fit(const PlotPanel *panel, PlotDirection direction, double room)
{
    const PlotAxis *axis = &panel->axes[direction];
    PlotScale scale = {.ticks = g_array_new(FALSE, FALSE, sizeof(PlotTick))};
    g_array_set_clear_func(scale.ticks, tick_clear);
    if (axis->categories) {
        name_categories(&scale, axis, direction);
        return scale;
    }
    bool given = axis->least < axis->most && plot_axis_admits(axis, axis->least) &&
                 plot_axis_admits(axis, axis->most);
    Range range = given ? (Range){axis->least, axis->most} : find_range(panel, direction);
    if (axis->logarithmic && !given)
        range = widen_logarithmic(range, axis->tight);
    scale.start = range.least;
    scale.end = range.most;
    scale.logarithmic = axis->logarithmic;

    Unit unit = choose_unit(axis, fmax(fabs(range.least), fabs(range.most)));
    double gaps = fmax(room / (direction == PLOT_X ? tick_characters : tick_lines), 2);
    if (axis->logarithmic)
        tick_by_powers(&scale, axis, unit, gaps);
    else
        tick_evenly(&scale, axis, unit, gaps, !given && !has_bars_side_by_side(panel, direction));
    if (direction == PLOT_X)
        thin_ticks(&scale, room);
    bool named = unit.name && !(axis->logarithmic && axis->quantity == PLOT_SECONDS);
    const char *label = axis->label ? axis->label : "";
    scale.label = named ? g_strdup_printf("%s (%s)", label, unit.name) : g_strdup(label);
    return scale;
}

void plot_scale_clear(PlotScale *scale)
{
    g_clear_pointer(&scale->label, g_free);
    g_clear_pointer(&scale->ticks, g_array_unref);
}

double plot_scale_share(const PlotScale *scale, double value)
{
    if (scale->logarithmic)
        return (log(value) - log(scale->start)) / (log(scale->end) - log(scale->start));
    return (value - scale->start) / (scale->end - scale->start);
}

double plot_scale_clamp(const PlotScale *scale, double value)
{
    return CLAMP(value, fmin(scale->start, scale->end), fmax(scale->start, scale->end));
}
