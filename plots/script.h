/* Writing a chart as a gnuplot script.
 *
 * Everything is placed on a grid of character cells, counted from the top left. In text they are
 * the terminal's own. In a picture a cell is a little larger than the mean letter, so one layout
 * keeps the labels apart in both. */
#pragma once

#include "plots/scale.h"

typedef struct {
    GString *text;
    bool is_text;         /* rather than a picture */
    bool draws_letters;   /* rather than leave that to the viewer */
    double columns, rows; /* of the whole page */
} PlotScript;

typedef struct {
    double left, top, right, bottom;
} PlotBox;

/* script.c */

void plot_write(PlotScript *script, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The columns that a text takes. */
double plot_text_width(const char *text);
/* The only way in which a chart's text enters a script: as a string of at most `room` columns. */
void plot_write_string(PlotScript *script, const char *text, double room);
/* A position on the page. */
void plot_write_position(PlotScript *script, double column, double row);
/* `options` are those of gnuplot's "set label". */
void plot_write_label(PlotScript *script, const char *text, double room, double column, double row,
                      const char *options);
/* A bold label, `larger` points above the usual size. */
void plot_write_heading(PlotScript *script, const char *text, double room, double column,
                        double row, int larger);

/* panel.c */

/* The rows that a panel wants, given its width. */
double plot_panel_rows(const PlotPanel *panel, bool is_text, double columns);
void plot_write_panel(PlotScript *script, const PlotPanel *panel, PlotBox cell);

/* series.c */

/* Where a series stands in the key, if it does. */
typedef struct {
    bool listed;
    double column, row, room;
} PlotKeyEntry;

/* The columns before an entry's name. */
enum { PLOT_KEY_SAMPLE = 5 };

/* The data and the plot command. `key` has an entry for each series. */
void plot_write_series(PlotScript *script, const PlotPanel *panel, const PlotScale *scales,
                       const PlotKeyEntry *key);
