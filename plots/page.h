/* One HTML page that needs no other file and runs no script. It suits a screen, a phone and paper.
 * page_style.c has the classes that its markup may use. */
#pragma once

#include "plots/chart.h"

typedef struct PlotPage PlotPage;

PlotPage *plot_page_new(const char *title);
void plot_page_free(PlotPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlotPage, plot_page_free)

/* The format is markup. Every argument is escaped, so it may be any bytes and is only shown. */
void plot_page_add(PlotPage *page, const char *markup, ...) G_GNUC_PRINTF(2, 3);

/* Ends the section before, if there is one. */
void plot_page_begin_section(PlotPage *page, const char *heading);

/* The headings end with NULL, and so do a row's cells. A column whose heading starts with ">" is
 * of amounts, which stand to the right. */
void plot_page_begin_table(PlotPage *page, const char *heading, ...) G_GNUC_NULL_TERMINATED;
void plot_page_add_row(PlotPage *page, const char *cell, ...) G_GNUC_NULL_TERMINATED;
void plot_page_end_table(PlotPage *page);

/* A cell with a bar that fills `share` of it, and `text` beside the bar. */
void plot_page_add_bar(PlotPage *page, double share, const char *text);

/* For a chart without a title. If it cannot be drawn, the page says why in its place. */
void plot_page_add_figure(PlotPage *page, const PlotChart *chart, const char *caption);
/* Why the first such chart could not, or NULL. */
const GError *plot_page_failure(const PlotPage *page);

/* The whole page, in UTF-8. The caller frees it. */
char *plot_page_text(const PlotPage *page);

extern const char *const plot_page_style[]; /* its rules, and then NULL */
