/* What the files of `wpse paper compare` share. */
#pragma once

#include "cli/paper/parts.h"
#include "plan/modes.h"
#include "plots/chart.h"

/* The paper's values without q, which is the traffic. */
#define CLI_COMPARE_SYMBOLS "PKFRl"

enum { CLI_MOST_SWEEPS = sizeof CLI_COMPARE_SYMBOLS - 1, CLI_MOST_SWEEP_POINTS = 32 };

/* One value varies, and the others are the question's. */
typedef struct {
    char symbol;
    unsigned count;
    double values[CLI_MOST_SWEEP_POINTS]; /* rising */
    unsigned done;                        /* fewer than `count` after Ctrl-C */
    const PlanModes *points[CLI_MOST_SWEEP_POINTS];
} CliCompareSweep;

typedef struct {
    PlanQuestion question;
    const PlanModes *base; /* at the question's own values */
    unsigned sweep_count;
    CliCompareSweep sweeps[CLI_MOST_SWEEPS];
    bool complete;
    GPtrArray *points; /* owns every PlanModes, the base first, and has none twice */
} CliCompare;

/* compare_text.c: for a terminal, Markdown or LaTeX. */
void cli_compare_print_text(const CliCompare *compare, CliFormat format);

/* compare_chart.c */
PlotChart *cli_compare_chart(const CliCompare *compare);

/* compare_data.c */

/* To eight digits. The nets are within one part in 10^9 of their steady state. */
double cli_compare_rounded(double number);
void cli_compare_print_csv(const CliCompare *compare);
void cli_compare_print_json(const CliCompare *compare);
