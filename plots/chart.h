/* Charts from plain numbers, drawn by the gnuplot program. A chart has panels, and a panel has two
 * axes, series and marks. Ranges, ticks, units, colours and the layout follow from the data.
 *
 *     g_autoptr(PlotChart) chart = plot_chart_new("Two replicas");
 *     PlotPanel *panel = plot_chart_add_panel(
 *         chart, "Latency against load", (PlotAxis){.label = "load", .unit = "queries/s"},
 *         (PlotAxis){.label = "p99", .quantity = PLOT_SECONDS});
 *     PlotSeries *series = plot_panel_add_series(panel, "async", PLOT_JOINED_POINTS);
 *     plot_series_add_estimate(series, 200, (SimEstimate){0.033, 0.030, 0.036});
 *     plot_panel_mark_y(panel, "target", plot_exactly(0.05));
 *     g_autoptr(GBytes) svg = plot_chart_draw(chart, PLOT_SVG, error);
 *
 * The chart owns its parts and copies every text. A text may be any bytes, and is only ever shown:
 * on one line, and cut short with an ellipsis where it has no room. */
#pragma once

#include "sim/estimate.h"

#include <glib.h>

typedef struct PlotChart PlotChart;
typedef struct PlotPanel PlotPanel;
typedef struct PlotSeries PlotSeries;

typedef enum {
    PLOT_NUMBER,
    PLOT_COUNT,   /* has ticks at whole numbers only */
    PLOT_SECONDS, /* shown in ns, us, ms, s, min, h or d, as suits the range */
    PLOT_SHARE,   /* 0.05 is shown as 5% */
} PlotQuantity;

/* An axis reaches far enough for every value, interval and mark, unless it is given a range. */
typedef struct {
    const char *label;
    const char *unit; /* of a number or a count; may be NULL */
    PlotQuantity quantity;
    bool logarithmic;   /* values that are not positive are left out */
    bool tight;         /* may leave out zero or, if logarithmic, end short of a round number */
    double least, most; /* the range, if they differ */
    const char *const *categories; /* in place of a scale, names for 0, 1, ...; ends with NULL */
} PlotAxis;

typedef enum {
    PLOT_LINE,          /* with its intervals as a band */
    PLOT_STEPS,         /* the same, with each y held up to the next x */
    PLOT_HISTOGRAM,     /* steps, filled from below; the last point only ends the last step */
    PLOT_POINTS,        /* with its intervals as error bars */
    PLOT_JOINED_POINTS, /* the same, on a line */
    /* With error bars, and stacked on the panel's earlier bars at the same place. They stand on
     * the x axis, unless the y axis has categories. */
    PLOT_BARS,
} PlotStyle;

typedef enum { PLOT_SVG, PLOT_PNG, PLOT_PDF, PLOT_TEXT } PlotFormat;

/* Without a title it is a figure for a page: one panel, narrow enough for a phone. */
PlotChart *plot_chart_new(const char *title);
void plot_chart_free(PlotChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlotChart, plot_chart_free)

/* A line under the title. */
void plot_chart_add_note(PlotChart *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Panels go two abreast in a picture, and one under another in text. One without data says so. */
PlotPanel *plot_chart_add_panel(PlotChart *chart, const char *title, PlotAxis x, PlotAxis y);

/* Each new name in a panel takes the next colour, dash pattern and point shape, and series that
 * share a name share those. The key lists the names that have data; NULL stays out of it. */
PlotSeries *plot_panel_add_series(PlotPanel *panel, const char *name, PlotStyle style);

/* Points are joined in the order given. One that is not finite leaves a gap. */
void plot_series_add(PlotSeries *series, double x, double y);
void plot_series_add_estimate(PlotSeries *series, double x, SimEstimate y);
/* For points and bars only. */
void plot_series_add_x_estimate(PlotSeries *series, SimEstimate x, double y);

/* A labelled line across the panel at an x or a y, with its interval as a band. */
void plot_panel_mark_x(PlotPanel *panel, const char *label, SimEstimate x);
void plot_panel_mark_y(PlotPanel *panel, const char *label, SimEstimate y);

/* An estimate without an interval. */
SimEstimate plot_exactly(double value);

/* By the extension, in either case: .svg, .png, .pdf or .txt. */
bool plot_format_of_path(const char *path, PlotFormat *format, GError **error);

/* The bytes of the file, for a chart with at least one panel. Text is UTF-8, 79 columns wide.
 * Fails if gnuplot is missing, naming its package, or if gnuplot fails, with its message. */
GBytes *plot_chart_draw(const PlotChart *chart, PlotFormat format, GError **error);
