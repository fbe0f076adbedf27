/* The page of a workflow's plan. */
#include "cli/plan/deadline.h"
#include "cli/report/workflow.h"
#include "config.h"

#include <math.h>

enum { MOST_ALTERNATIVES = 12 };

static void add_answer(PlotPage *page, CliDeadline report)
{
    const PlanAttempt *best = report.plan->best, *shown = best ? best : report.plan->closest;
    g_autofree char *target = cli_deadline_target(report.brief);
    plot_page_begin_section(page, "The answer");
    plot_page_add(page, "<p>The archive's indexing has to %s.%s</p>\n", target,
                  best ? "" : " None of the candidates does.");
    if (!shown)
        return;
    g_autofree char *values = cli_attempt_values(report.brief, shown);
    g_autofree char *price = cli_attempt_offer(report.brief, shown);
    g_autofree char *outcome = cli_attempt_outcome(report.brief, shown);
    plot_page_add(page, "<p>%s is <b>%s</b>%s. It is %s.</p>\n",
                  best ? "The cheapest way" : "The closest", values, price, outcome);
    for (unsigned i = 0; i < report.plan->scenario->warnings->len; i++)
        plot_page_add(page, "<p><b>Check:</b> %s.</p>\n",
                      (const char *)report.plan->scenario->warnings->pdata[i]);
    for (unsigned i = 0; i < report.plan->result->warnings->len; i++)
        plot_page_add(page, "<p><b>Check:</b> %s.</p>\n",
                      (const char *)report.plan->result->warnings->pdata[i]);
}

static void add_course(PlotPage *page, const ModelWorkflowResult *result)
{
    plot_page_begin_section(page, "What to expect");
    g_autoptr(PlotChart) course = plot_chart_new(NULL), stages = plot_chart_new(NULL);
    cli_add_course_panel(course, result);
    plot_page_add(page, "<div class=\"pair\">\n");
    plot_page_add_figure(page, course,
                         "The share of the archive that can be searched, in one run.");
    if (cli_add_stages_panel(stages, result))
        plot_page_add_figure(page, stages, "The share of the time that each stage is busy.");
    plot_page_add(page, "</div>\n");
    plot_page_begin_table(page, "Figure", ">Mean", NULL);
    for (ModelWorkflowFigure figure = 0; figure < MODEL_WORKFLOW_FIGURES; figure++) {
        const ModelFigureName *name = &model_workflow_figures[figure];
        if (result->of[figure].value > 0)
            plot_page_add_row(page, name->label,
                              model_figure_format(name->kind)(result->of[figure].value).text, NULL);
    }
    plot_page_end_table(page);
}

static void add_levers(PlotPage *page, const GArray *levers)
{
    if (levers->len == 0)
        return;
    plot_page_begin_section(page, "What to add");
    plot_page_begin_table(page, "With", ">Time saved", NULL);
    for (unsigned i = 0; i < levers->len; i++) {
        const ModelLever *lever = &g_array_index(levers, ModelLever, i);
        g_autofree char *saving = isnan(lever->saving)
                                      ? g_strdup("it gets stuck")
                                      : g_strdup_printf("%.0f%%", round(100 * lever->saving) + 0.0);
        plot_page_add_row(page, lever->change, saving, NULL);
    }
    plot_page_end_table(page);
}

static void add_alternatives(PlotPage *page, CliDeadline report)
{
    const GArray *attempts = report.plan->attempts;
    plot_page_begin_section(page, "The alternatives");
    plot_page_add(page, "<p>%s candidates were tried, the cheapest first. These came last.</p>\n",
                  base_format_count(attempts->len).text);
    plot_page_begin_table(page, ">Price", "Candidate", "Outcome", NULL);
    for (unsigned i = attempts->len; i-- > attempts->len - MIN(attempts->len, MOST_ALTERNATIVES);) {
        const PlanAttempt *attempt = &g_array_index(attempts, PlanAttempt, i);
        g_autofree char *values = cli_attempt_values(report.brief, attempt);
        g_autofree char *price = cli_attempt_price(report.brief, attempt);
        g_autofree char *outcome = cli_attempt_outcome(report.brief, attempt);
        plot_page_add_row(page, price, values, outcome, NULL);
    }
    plot_page_end_table(page);
}

static void add_inputs(PlotPage *page, const ModelScenario *scenario)
{
    plot_page_begin_section(page, "What it rests on");
    plot_page_add(page, "<p>These figures come from a simulation, and are only as good as its "
                        "inputs. Measure those that are assumed before you rely on them.</p>\n");
    plot_page_begin_table(page, "Key", "Value", "Origin", NULL);
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        plot_page_add_row(page, input->key, input->text, model_origin_name(input->origin), NULL);
    }
    plot_page_end_table(page);
}

PlotPage *cli_deadline_page(CliDeadline report)
{
    PlotPage *page = plot_page_new("Plan for indexing a web archive");
    add_answer(page, report);
    if (report.plan->result) {
        add_course(page, report.plan->result);
        add_levers(page, report.plan->levers);
    }
    add_alternatives(page, report);
    if (report.plan->scenario)
        add_inputs(page, report.plan->scenario);
    plot_page_begin_section(page, "To reproduce it");
    plot_page_add(page, "<p>With wpse %s and the same files:</p>\n<pre>%s</pre>\n", PACKAGE_VERSION,
                  report.command);
    return page;
}
