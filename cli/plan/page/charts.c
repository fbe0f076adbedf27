/* Price against latency, and latency against load. */
#include "cli/report/charts.h"
#include "cli/plan/page.h"
#include "cli/report/capacity.h"

#include <math.h>

/* More kinds of machine than this share one symbol. */
enum { MOST_KINDS = 5 };

/* One that is under the target's line must not have failed for another reason. */
static bool has_a_place(const CliPlan *plan, const PlanCandidate *candidate, PlanMeasure latency)
{
    const PlanFinding *finding = &candidate->finding;
    double found = finding->measures.of[latency].value, most = plan->brief->target.most[latency];
    return finding->ground == PLAN_SIMULATED && found > 0 &&
           (finding->judgement != PLAN_FAILS || (most > 0 && found > most) ||
            candidate == plan->purchase->chosen);
}

static const char *kind_of(const CliPlan *plan, const PlanCandidate *candidate, GPtrArray *named)
{
    const char *name = plan_brief_machine(plan->brief, candidate->choice)->name;
    if (named->len < MOST_KINDS && !g_ptr_array_find(named, name, NULL))
        g_ptr_array_add(named, (void *)name);
    return g_ptr_array_find(named, name, NULL) ? name : "others";
}

static void add_prices(PlotPage *page, const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    PlanMeasure latency = cli_plan_latency(plan);
    g_autoptr(GPtrArray) shown = g_ptr_array_new(), named = g_ptr_array_new();
    g_ptr_array_add(shown, (void *)purchase->chosen);
    g_ptr_array_extend(shown, purchase->runners_up, NULL, NULL);
    g_ptr_array_extend_and_steal(shown, cli_plan_cheaper_purchases(plan));

    g_autoptr(PlotChart) chart = plot_chart_new(NULL);
    const char *currency = plan->brief->catalogue->currency;
    PlotAxis y = cli_time_axis(purchase->scenario, plan_measure_names[latency]);
    y.logarithmic = true;
    PlotPanel *panel =
        plot_chart_add_panel(chart, "Price against latency",
                             (PlotAxis){.label = "price", .unit = *currency ? currency : NULL}, y);
    for (unsigned i = 0; i < shown->len; i++) {
        const PlanCandidate *each = shown->pdata[i];
        if (has_a_place(plan, each, latency))
            plot_series_add_estimate(
                plot_panel_add_series(panel, kind_of(plan, each, named), PLOT_POINTS), each->price,
                each->finding.measures.of[latency]);
    }
    plot_panel_mark_x(panel, purchase->best ? "recommended" : "closest",
                      plot_exactly(purchase->chosen->price));
    if (plan->brief->target.most[latency] > 0)
        plot_panel_mark_y(panel, "target", plot_exactly(plan->brief->target.most[latency]));
    plot_page_add_figure(page, chart,
                         "A point is a purchase that was simulated, with its 95% interval. Those "
                         "that are overloaded, or fail for another reason, are not drawn.");
}

static void add_loads(PlotPage *page, const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    const ModelScenario *scenario = purchase->scenario;
    g_autoptr(PlotChart) chart = plot_chart_new(NULL);
    CliCapacity capacity = {.scenario = scenario,
                            .capacity = purchase->traffic,
                            .target = plan_target_for(plan->brief, scenario)};
    PlotPanel *panel = cli_add_latency_against_load(chart, &capacity);
    if (scenario->load.rate > 0)
        plot_panel_mark_x(panel, "planned", plot_exactly(scenario->load.rate));
    plot_page_add_figure(page, chart,
                         plan->brief->survive > 0
                             ? "The recommended cluster as traffic grows, with the machines down "
                               "that the target allows for."
                             : "The recommended cluster as traffic grows.");
}

void cli_plan_add_charts(PlotPage *page, const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    if (!purchase->result || purchase->result->verdict == SIM_VERDICT_OVERLOADED)
        return;
    plot_page_begin_section(page, "Price, load and latency");
    plot_page_add(page, "<div class=\"pair\">\n");
    add_prices(page, plan);
    if (purchase->traffic)
        add_loads(page, plan);
    plot_page_add(page, "</div>\n");
}
