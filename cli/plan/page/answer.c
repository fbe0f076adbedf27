/* What to buy, and how sure that is. */
#include "cli/plan/page.h"
#include "cli/report/cluster.h"

#include <math.h>
#include <string.h>

static const char *const meanings[PLAN_MEASURES] = {
    [PLAN_MEAN] = "the average wait for an answer",
    [PLAN_P50] = "half of the answers come sooner",
    [PLAN_P95] = "95 of 100 answers come sooner",
    [PLAN_P99] = "99 of 100 answers come sooner",
    [PLAN_REFUSED] = "queries turned away",
    [PLAN_TIMED_OUT] = "queries given up on",
    [PLAN_PARTIAL] = "answers that lack a partition",
    [PLAN_UTILISATION] = "of the busiest cores, disk or link",
};

static void add_tile(PlotPage *page, const char *name, const char *value, const char *note)
{
    plot_page_add(page, "<div>%s<b>%s</b><small>%s</small></div>\n", name, value, note);
}

static void add_tiles(PlotPage *page, const CliPlan *plan, const PlanCandidate *best)
{
    const PlanCapacity *traffic = plan->purchase->traffic;
    const ModelScenario *scenario = plan->purchase->scenario;
    PlanMeasure latency = cli_plan_latency(plan);
    g_autofree char *span = cli_plan_span(plan, best);
    plot_page_add(page, "<div class=\"tiles\">\n");
    add_tile(page, "Machines", base_format_count(best->machines).text,
             plan_brief_machine(plan->brief, best->choice)->name);
    add_tile(page, "Price", plan_format_price(plan->brief->catalogue, best->price).text,
             span ? span : "in all");
    add_tile(page, plan_measure_names[latency],
             cli_plan_amount(plan, latency, best->finding.measures.of[latency].value).text,
             meanings[latency]);
    if (traffic && !isnan(traffic->rate.value))
        add_tile(page, "Capacity", cli_rate_format(scenario)(traffic->rate.value).text,
                 model_has_periods(scenario) ? "mean rate of queries, within the target"
                                             : "queries within the target");
    plot_page_add(page, "</div>\n");
}

void cli_plan_add_answer(PlotPage *page, const CliPlan *plan)
{
    g_autofree char *answer = cli_plan_recommendation(plan), *question = cli_plan_question(plan);
    plot_page_add(page, "<p class=\"lead\">%s</p>\n<p><b>The target:</b> %s.</p>\n", answer,
                  question);
    if (plan->brief->catalogue->is_example)
        plot_page_add(page, "<p class=\"warning\">The prices are examples, not quotes.</p>\n");
    if (plan->purchase->best)
        add_tiles(page, plan, plan->purchase->best);
}

void cli_plan_add_order(PlotPage *page, const CliPlan *plan)
{
    const PlanCandidate *chosen = plan->purchase->chosen;
    if (!chosen)
        return;
    const PlanCatalogue *catalogue = plan->brief->catalogue;
    const PlanMachine *machine = plan_brief_machine(plan->brief, chosen->choice);
    g_autoptr(GString) parts = g_string_new(NULL);
    for (unsigned i = 0; i < machine->specifications->len; i++) {
        PlanSpecification cell = g_array_index(machine->specifications, PlanSpecification, i);
        g_autofree char *name = g_strdelimit(g_strdup(strchr(cell.key, '.') + 1), ".", ' ');
        g_string_append_printf(parts, "%s%s %s", i ? ", " : "", name, cell.text);
    }
    plot_page_begin_section(page, plan->purchase->best ? "The order" : "What comes closest");
    plot_page_begin_table(page, "Machine", ">Number", ">Each", ">In all", NULL);
    plot_page_add(page,
                  "<tr><td>%s</td><td class=\"amount\">%s</td>"
                  "<td class=\"amount\">%s</td><td class=\"amount\"><b>%s</b></td></tr>\n",
                  machine->name, base_format_count(chosen->machines).text,
                  plan_format_price(catalogue, chosen->price / chosen->machines).text,
                  plan_format_price(catalogue, chosen->price).text);
    plot_page_end_table(page);
    plot_page_add(page, "<p class=\"aside\">Each has: %s.</p>\n", parts->str);
    g_autofree char *cost = cli_plan_cost(plan);
    if (cost)
        plot_page_add(page, "<p>That is %s</p>\n", cost);
}

static void add_estimate(PlotPage *page, const CliPlan *plan, const PlanFinding *finding,
                         PlanMeasure measure)
{
    SimEstimate found = finding->measures.of[measure];
    plot_page_add(page, "<td class=\"amount\">%s",
                  cli_plan_amount(plan, measure, found.value).text);
    if (cli_plan_shows_interval(plan, measure, found))
        plot_page_add(page, "<small><span>%s to</span> <span>%s</span></small>",
                      cli_plan_amount(plan, measure, found.low).text,
                      cli_plan_amount(plan, measure, found.high).text);
    plot_page_add(page, "</td>");
}

void cli_plan_add_evidence(PlotPage *page, const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    if (!purchase->result || purchase->result->verdict == SIM_VERDICT_OVERLOADED)
        return;
    const PlanFinding *finding = &purchase->chosen->finding;
    PlanTarget target = plan_target_for(plan->brief, purchase->scenario);
    g_autofree char *evidence = cli_plan_evidence(plan);
    g_autofree char *down = g_strdup_printf(">With %u down", plan->brief->survive);
    bool has_all_up = purchase->all_up.ground == PLAN_SIMULATED && purchase->best;
    plot_page_begin_section(page, evidence ? "How sure it is" : "How close it comes");
    if (evidence)
        plot_page_add(page, "<p>%s</p>\n", evidence);
    plot_page_begin_table(page, "Measure", ">Limit",
                          plan->brief->survive > 0 && !finding->is_all_up ? down : ">Simulated",
                          has_all_up ? ">With all up" : NULL, NULL);
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        double most = target.most[measure];
        if (most == 0 && plan_measure_is_share(measure) && measure != PLAN_UTILISATION)
            continue;
        plot_page_add(page, "<tr><td>%s<small>%s</small></td><td class=\"amount\">%s</td>",
                      plan_measure_names[measure], meanings[measure],
                      most > 0 ? cli_plan_amount(plan, measure, most).text : "");
        add_estimate(page, plan, finding, measure);
        if (has_all_up)
            add_estimate(page, plan, &purchase->all_up, measure);
        plot_page_add(page, "</tr>\n");
    }
    plot_page_end_table(page);
    plot_page_add(page, "<p class=\"aside\">A range is a 95%% interval: how far chance may have "
                        "moved the figure above it.</p>\n");
}
