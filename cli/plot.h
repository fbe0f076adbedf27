/* The --plot option: where a command's chart goes.
 *
 * Put CLI_PLOT_ENTRY among the options, and call cli_plot_open before the work. After the tables
 * are printed, if `wanted`, make the chart and call cli_plot_emit. */
#pragma once

#include "plots/chart.h"

typedef struct {
    char *path; /* as typed: NULL without the option, and empty for the terminal */
    bool wanted;
    PlotFormat format;
} CliPlot;

void cli_plot_clear(CliPlot *plot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliPlot, cli_plot_clear)

// clang-format off
#define CLI_PLOT_ENTRY(plot)                                                                       \
    {"plot", 0, 0, G_OPTION_ARG_FILENAME, &(plot)->path,                                           \
     "Draw charts: in the terminal, or as .svg, .png, .pdf or .txt", "[FILE]"}
// clang-format on

/* Refuses an unknown extension, and claims the file. */
bool cli_plot_open(CliPlot *plot, GError **error);

/* A chart for the terminal goes to standard error if standard output `is_data`, such as JSON or
 * CSV. */
bool cli_plot_emit(const CliPlot *plot, const PlotChart *chart, bool is_data, GError **error);
