/* The parts of `wpse sweep`. */
#pragma once

#include "cli/simulate/parts.h"
#include "cli/table.h"
#include "plan/sweep/sweep.h"

/* options.c */

typedef struct {
    CliSimulation simulation; /* the options that simulate has too */
    CliPlot plot;
    GStrv operands;
    char *output; /* or NULL */
    gboolean refresh;
    CliFormat format, output_format;

    PlanGrid *grid;
    GArray *overrides;
    GStrv settings;
    PlanSweepModel model; /* which borrows those */
} CliSweep;

/* Fills in a `request` that is all zero. It reads and writes no file. */
bool cli_sweep_parse(char **arguments, CliSweep *request, GError **error);
void cli_sweep_clear(CliSweep *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliSweep, cli_sweep_clear)

/* columns.c */

/* One PlanFigure for each name that any row has, in the order in which they first come. The
 * caller frees the array, and the rows keep the figures. */
GPtrArray *cli_sweep_columns(const PlanSweep *sweep);
/* Of those, the few that a table or a chart shows. */
GPtrArray *cli_sweep_headlines(const PlanSweep *sweep);
/* What a table or a chart calls it. The caller frees it. */
char *cli_sweep_label(const PlanFigure *figure);
/* An axis's key, without its section where that is plain: "p" for cluster.p. */
const char *cli_sweep_short_key(const PlanSweep *sweep, size_t axis);
/* NAN where the row, which may be NULL, lacks it. */
SimEstimate cli_sweep_estimate(const PlanRow *row, const PlanFigure *column);
/* That of the row's bottleneck, or NAN. */
double cli_sweep_utilisation(const PlanRow *row);
/* Whether an axis's value is a number, with or without a unit. */
bool cli_sweep_quantity(const char *value, BaseQuantity *quantity);

/* data.c: every figure, as CLI_CSV or CLI_JSON. The caller frees it. */
GString *cli_sweep_data(const PlanSweep *sweep, CliFormat format);

/* text.c: the headlines, in any other format. */
void cli_print_sweep(const PlanSweep *sweep, CliFormat format);

/* chart.c */
PlotChart *cli_chart_sweep(const PlanSweep *sweep);
