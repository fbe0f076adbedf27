#include "plots/scale.h"
#include "tests/harness.h"

#include <math.h>

/* Checks "label: tick | tick | ..." for an x axis of 60 columns with data at two values. */
static void check_axis(PlotAxis axis, double first, double second, const char *wanted)
{
    g_autoptr(PlotChart) chart = plot_chart_new("");
    axis.label = "x";
    PlotPanel *panel = plot_chart_add_panel(chart, "", axis, (PlotAxis){0});
    PlotSeries *series = plot_panel_add_series(panel, NULL, PLOT_LINE);
    plot_series_add(series, first, 1);
    plot_series_add(series, second, 1);
    g_auto(PlotScale) scale = plot_scale_fit(panel, PLOT_X, 60);
    g_autoptr(GString) found = g_string_new(scale.label);
    for (unsigned i = 0; i < scale.ticks->len; i++)
        g_string_append_printf(found, "%s%s", i ? " | " : ": ",
                               g_array_index(scale.ticks, PlotTick, i).label);
    g_string_append_c(found, '.');
    ASSERT_CONTAINS(found->str, wanted);
}

TEST(times_get_the_unit_that_suits_their_range)
{
    const PlotAxis times = {.quantity = PLOT_SECONDS};
    check_axis(times, 1e-5, 2.8e-4, "x (us): 0 | 50 | 100 | 150 | 200 | 250 | 300.");
    check_axis(times, 0.01, 0.07, "x (ms): 0 | 20 | 40 | 60 | 80.");
    check_axis(times, 0.5, 1.2, "x (s): 0 | 0.2 | 0.4 | 0.6 | 0.8 | 1 | 1.2.");
    check_axis(times, 1, 3600, "x (min): 0 | 10 | 20 | 30 | 40 | 50 | 60.");
}

TEST(a_linear_axis_holds_zero_unless_it_is_tight)
{
    check_axis((PlotAxis){.unit = "kg"}, 96, 99, "x (kg): 0 | 20 | 40 | 60 | 80 | 100.");
    check_axis((PlotAxis){.tight = true, .quantity = PLOT_COUNT}, 96, 99, "x: 96 | 97 | 98 | 99.");
    check_axis((PlotAxis){.quantity = PLOT_SHARE}, -0.1, 0.3, "x: -10% | 0% | 10% | 20% | 30%.");
}

TEST(a_logarithmic_axis_is_labelled_however_wide_it_is)
{
    const PlotAxis times = {.quantity = PLOT_SECONDS, .logarithmic = true};
    check_axis(times, 0.003, 0.008, "x: 2 ms | 5 ms | 10 ms.");
    check_axis(times, 1.1e-4, 1, "x: 100 us | 1 ms | 10 ms | 100 ms | 1 s.");
    check_axis(times, -1, 0.004, "x: 2 ms | 5 ms | 10 ms.");
}

TEST(a_tight_logarithmic_axis_ends_near_its_data_but_keeps_two_ticks)
{
    const PlotAxis loose = {.logarithmic = true}, tight = {.logarithmic = true, .tight = true};
    check_axis(loose, 4, 64, "x: 2 | 5 | 10 | 20 | 50 | 100.");
    check_axis(tight, 4, 64, "x: 5 | 10 | 20 | 50.");
    check_axis(tight, 4, 6, "x: 2 | 5 | 10.");
}

TEST(long_labels_get_fewer_ticks)
{
    check_axis((PlotAxis){0}, 0, 6e8, "x: 0 | 200,000,000 | 400,000,000 | 600,000,000.");
}

TEST(bars_stack_on_each_side_of_zero)
{
    g_autoptr(PlotChart) chart = plot_chart_new("");
    PlotPanel *panel = plot_chart_add_panel(chart, "", (PlotAxis){0}, (PlotAxis){0});
    const double heights[] = {3, -2, 4, -1};
    for (size_t i = 0; i < G_N_ELEMENTS(heights); i++)
        plot_series_add(plot_panel_add_series(panel, NULL, PLOT_BARS), 1, heights[i]);
    g_auto(PlotScale) scale = plot_scale_fit(panel, PLOT_Y, 20);
    CU_ASSERT(scale.start == -3 && scale.end == 7);
}
