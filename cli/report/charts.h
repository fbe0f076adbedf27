/* What `wpse simulate --plot` draws. The results must have been run with their outlines. */
#pragma once

#include "cli/report/cluster.h"
#include "petri/experiment.h"
#include "plots/chart.h"

/* One run, or several that differ in mode and load only. The built-in scenario has no `path`.
 */
PlotChart *cli_chart_cluster(const char *path, const CliRun *runs, size_t count);

PlotChart *cli_chart_net(const PetriNet *net, const PetriResult *result);
