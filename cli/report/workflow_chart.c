/* A workflow's course over time, and how busy its stages were. */
#include "cli/report/workflow.h"

#include <math.h>

static const PlotAxis time_axis = {"time", .quantity = PLOT_SECONDS};

void cli_add_course_panel(PlotChart *chart, const ModelWorkflowResult *result)
{
    PlotPanel *panel = plot_chart_add_panel(chart, "The archive's progress", time_axis,
                                            (PlotAxis){"of the archive", .quantity = PLOT_SHARE});
    PlotSeries *searchable = plot_panel_add_series(panel, "searchable", PLOT_STEPS);
    PlotSeries *indexed = plot_panel_add_series(panel, "indexed", PLOT_LINE);
    for (unsigned i = 0; i < result->course->len; i++) {
        const ModelMilestone *milestone = &g_array_index(result->course, ModelMilestone, i);
        plot_series_add(searchable, milestone->time_s, milestone->searchable);
        plot_series_add(indexed, milestone->time_s, milestone->indexed);
    }
}

static void add_storage_panel(PlotChart *chart, const ModelWorkflow *workflow, const GArray *course)
{
    bool is_large = workflow->size * workflow->index_share >= 1e13;
    double unit_bytes = is_large ? 1e12 : 1e9;
    PlotPanel *panel = plot_chart_add_panel(chart, "Shared storage", time_axis,
                                            (PlotAxis){"in use", .unit = is_large ? "TB" : "GB"});
    PlotSeries *stored = plot_panel_add_series(panel, NULL, PLOT_LINE);
    for (unsigned i = 0; i < course->len; i++) {
        const ModelMilestone *milestone = &g_array_index(course, ModelMilestone, i);
        plot_series_add(stored, milestone->time_s, milestone->stored_bytes / unit_bytes);
    }
    if (workflow->storage > 0)
        plot_panel_mark_y(panel, "all of it", plot_exactly(workflow->storage / unit_bytes));
}

bool cli_add_stages_panel(PlotChart *chart, const ModelWorkflowResult *result)
{
    BaseText texts[MODEL_STAGES];
    const char *names[MODEL_STAGES + 1] = {0};
    double shares[MODEL_STAGES];
    unsigned count = 0;
    for (ModelStage stage = 0; stage < MODEL_STAGES; stage++) {
        if (stage == MODEL_STAGE_STORAGE || isnan(result->utilisation[stage]))
            continue;
        texts[count] = cli_stage_name(stage);
        names[count] = texts[count].text;
        shares[count++] = result->utilisation[stage];
    }
    if (count == 0)
        return false;
    PlotPanel *panel = plot_chart_add_panel(chart, "Utilisation",
                                            (PlotAxis){"busy", .quantity = PLOT_SHARE, .most = 1},
                                            (PlotAxis){.categories = names});
    PlotSeries *bars = plot_panel_add_series(panel, NULL, PLOT_BARS);
    for (unsigned i = 0; i < count; i++)
        plot_series_add(bars, shares[i], i);
    return true;
}

PlotChart *cli_chart_workflow(const char *title, const ModelScenario *scenario,
                              const ModelWorkflowResult *result)
{
    PlotChart *chart = plot_chart_new(title);
    if (result->is_random)
        plot_chart_add_note(chart, "The curves are those of the first replication.");
    cli_add_course_panel(chart, result);
    add_storage_panel(chart, &scenario->workflow, result->course);
    cli_add_stages_panel(chart, result);
    return chart;
}
