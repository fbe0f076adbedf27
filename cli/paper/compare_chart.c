/* The comparison as a chart: the two modes against traffic, and the crossover along each sweep. */
#include "cli/paper/compare.h"

#include <math.h>

enum { CURVE_POINTS = 100, LOGARITHMIC_SPREAD = 8 };

/* As factors: the room that a view leaves around what it must show, and how much further the close
 * view goes to take in a trial. */
#define MARGIN 1.15
#define REACH 2.0

#define TRAFFIC "queries in flight"
#define SIMULATED "simulated"

static const char *const formula_names[PLAN_FORMULAS] = {
    [PLAN_EQUATIONS] = "equations",
    [PLAN_NETS] = "nets",
    [PLAN_NETS_PER_REPLY] = "nets, per reply",
};

static const PlotAxis axes[] = {
    ['P'] = {.label = "processors, P", .quantity = PLOT_COUNT},
    ['K'] = {.label = "postings in a round, K"},
    ['F'] = {.label = "cost of fetching, F", .unit = "cost units"},
    ['R'] = {.label = "cost of ranking, R", .unit = "cost units"},
    ['l'] = {.label = "latency of a message, l", .unit = "cost units"},
};

/* It is empty while both are NAN. */
typedef struct {
    double least, most;
} Span;

static void widen(Span *span, double value)
{
    *span = (Span){fmin(span->least, value), fmax(span->most, value)};
}

static Span with_margin(Span span)
{
    return (Span){span.least / MARGIN, span.most * MARGIN};
}

/* The simulated series comes first in the key, and its values are drawn again over the curves. */
typedef struct {
    PlotSeries *simulated, *curves[PLAN_FORMULAS], *on_top;
} Sources;

static Sources add_sources(PlotPanel *panel)
{
    Sources sources = {.simulated = plot_panel_add_series(panel, SIMULATED, PLOT_JOINED_POINTS)};
    for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++)
        sources.curves[kind] = plot_panel_add_series(panel, formula_names[kind], PLOT_LINE);
    sources.on_top = plot_panel_add_series(panel, SIMULATED, PLOT_JOINED_POINTS);
    return sources;
}

static void add_simulated(const Sources *sources, double x, SimEstimate y)
{
    plot_series_add_estimate(sources->simulated, x, y);
    plot_series_add(sources->on_top, x, y.value);
}

static void add_ratios(PlotChart *chart, const char *title, const PlanModes *modes, Span span,
                       bool is_close)
{
    PlotAxis x = {"traffic", TRAFFIC, .logarithmic = !is_close};
    if (!isnan(span.least)) {
        x.least = span.least;
        x.most = span.most;
    }
    PlotAxis y = {"time per query, async / sync", .tight = true};
    PlotPanel *panel = plot_chart_add_panel(chart, title, x, y);
    Sources sources = add_sources(panel);
    const PlanCrossover *crossover = modes->simulated;
    for (unsigned i = 0; i < crossover->trials->len; i++) {
        const PlanTrial *trial = &g_array_index(crossover->trials, PlanTrial, i);
        if (trial->in_flight >= span.least && trial->in_flight <= span.most)
            add_simulated(&sources, trial->in_flight, trial->ratio);
    }
    for (unsigned i = 0; i <= CURVE_POINTS; i++) {
        double in_flight = span.least * pow(span.most / span.least, (double)i / CURVE_POINTS);
        double q = in_flight / plan_in_flight_per_q(&modes->values);
        for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++)
            plot_series_add(sources.curves[kind], in_flight,
                            plan_formula_ratio(&modes->formulas[kind], q));
    }
    plot_panel_mark_y(panel, "equal", plot_exactly(1));
    if (crossover->outcome == PLAN_CROSSES) {
        g_autofree char *label = g_strconcat(
            "simulated crossover at ", base_format_number(crossover->in_flight.value).text, NULL);
        plot_panel_mark_x(panel, label, crossover->in_flight);
    }
}

/* Out to the next trial on each side, so that the simulated curve crosses the whole view. */
static Span out_to_trials(Span span, const GArray *trials)
{
    Span next = {NAN, NAN};
    for (unsigned i = 0; i < trials->len; i++) {
        double in_flight = g_array_index(trials, PlanTrial, i).in_flight;
        if (in_flight <= span.least && in_flight >= span.least / REACH)
            next.least = fmax(next.least, in_flight);
        if (in_flight >= span.most && in_flight <= span.most * REACH)
            next.most = fmin(next.most, in_flight);
    }
    widen(&span, next.least);
    widen(&span, next.most);
    return span;
}

static void add_traffic(PlotChart *chart, const PlanModes *modes)
{
    const PlanCrossover *crossover = modes->simulated;
    Span close = {crossover->in_flight.low, crossover->in_flight.high};
    for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++)
        widen(&close, modes->formulas[kind].q * plan_in_flight_per_q(&modes->values));
    Span whole = close;
    for (unsigned i = 0; i < crossover->trials->len; i++)
        widen(&whole, g_array_index(crossover->trials, PlanTrial, i).in_flight);
    add_ratios(chart, "Above 1, sync is faster", modes, with_margin(whole), false);
    if (!isnan(close.least))
        add_ratios(chart, "Close to the crossovers", modes,
                   with_margin(out_to_trials(close, crossover->trials)), true);
}

static bool is_spread_widely(Span span)
{
    return span.least > 0 && span.most >= LOGARITHMIC_SPREAD * span.least;
}

static void add_sweep(PlotChart *chart, const CliCompareSweep *sweep)
{
    Span crossovers = {NAN, NAN};
    for (unsigned i = 0; i < sweep->done; i++) {
        const PlanModes *point = sweep->points[i];
        widen(&crossovers, point->simulated->in_flight.value);
        widen(&crossovers, point->formulas[PLAN_NETS].q * plan_in_flight_per_q(&point->values));
    }
    if (isnan(crossovers.least))
        return;
    Span values = {sweep->values[0], sweep->values[sweep->done - 1]};
    PlotAxis x = axes[(int)sweep->symbol];
    x.logarithmic = is_spread_widely(values);
    x.least = with_margin(values).least;
    x.most = with_margin(values).most;
    PlotAxis y = {"crossover", TRAFFIC,
                  .logarithmic = x.logarithmic && is_spread_widely(crossovers)};
    g_autofree char *title = g_strdup_printf("The crossover against %c", sweep->symbol);
    PlotPanel *panel = plot_chart_add_panel(chart, title, x, y);
    Sources sources = add_sources(panel);
    for (unsigned i = 0; i < sweep->done; i++) {
        const PlanModes *point = sweep->points[i];
        add_simulated(&sources, sweep->values[i], point->simulated->in_flight);
        for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++)
            plot_series_add(sources.curves[kind], sweep->values[i],
                            point->formulas[kind].q * plan_in_flight_per_q(&point->values));
    }
}

/* A gap in a curve could otherwise be overlooked. */
static void note_gaps(PlotChart *chart, const CliCompareSweep *sweep)
{
    g_autoptr(GString) values = g_string_new(NULL);
    for (unsigned i = 0; i < sweep->done; i++) {
        if (sweep->points[i]->simulated->outcome != PLAN_CROSSES)
            g_string_append_printf(values, "%s%s", values->len ? ", " : "",
                                   cli_paper_number(sweep->values[i], CLI_CSV).text);
    }
    if (values->len)
        plot_chart_add_note(chart, "The simulation found no crossover at %c=%s.", sweep->symbol,
                            values->str);
}

PlotChart *cli_compare_chart(const CliCompare *compare)
{
    PlotChart *chart = plot_chart_new("Where sync overtakes async");
    g_autofree char *marked = cli_paper_values_text(&compare->base->values, CLI_COMPARE_SYMBOLS);
    g_auto(GStrv) pieces = g_strsplit(marked, "$", -1);
    g_autofree char *values = g_strjoinv("", pieces);
    plot_chart_add_note(chart, "%s unless varied; %s service.", values,
                        compare->question.random_service ? "exponential" : "constant");
    plot_chart_add_note(chart, "Ratios have 95%% intervals; crossovers range from an async win to "
                               "a sync win.");
    add_traffic(chart, compare->base);
    for (unsigned i = 0; i < compare->sweep_count; i++) {
        note_gaps(chart, &compare->sweeps[i]);
        if (compare->sweeps[i].done > 1)
            add_sweep(chart, &compare->sweeps[i]);
    }
    return chart;
}
