#include "cli/plan/page.h"

#include "config.h"

enum { MOST_CHEAPER = 12 };

/* Takes `text`, which may be NULL. */
static void add_item(PlotPage *page, const char *lead, char *text)
{
    if (text)
        plot_page_add(page, *lead ? "<li><b>%s</b> %s</li>\n" : "<li>%s%s</li>\n", lead, text);
    g_free(text);
}

static void add_growth(PlotPage *page, const CliPlan *plan)
{
    if (!plan->purchase->traffic)
        return;
    plot_page_begin_section(page, "Room to grow, and what breaks first");
    plot_page_add(page, "<ul>\n");
    add_item(page, "Traffic.", cli_plan_traffic(plan));
    add_item(page, "Data.", cli_plan_data(plan));
    plot_page_add(page, "</ul>\n");
}

static void add_assumptions(PlotPage *page, const CliPlan *plan)
{
    const GArray *sensitivities = plan->purchase->sensitivities;
    if (!sensitivities) {
        plot_page_add(page, "<li>This plan stopped early, and did not try what happens if an "
                            "assumption is off.</li>\n");
        return;
    }
    unsigned changes = 0;
    for (unsigned i = 0; i < sensitivities->len; i++) {
        char *change = cli_plan_change(plan, &g_array_index(sensitivities, PlanSensitivity, i));
        changes += change != NULL;
        add_item(page, "", change);
    }
    if (changes < sensitivities->len)
        plot_page_add(
            page,
            "<li>Each assumed amount was tried %.0f%% lower and higher, by itself, except "
            "the years and what is in the price list. %s changed the purchase.</li>\n",
            100 * PLAN_DOUBT, changes ? "Nothing else" : "None");
}

static void add_doubts(PlotPage *page, const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    g_auto(GStrv) caveats = cli_plan_caveats(plan);
    if (!caveats[0] && purchase->runs == 0)
        return;
    plot_page_begin_section(page, purchase->best ? "Before you sign" : "What to check");
    plot_page_add(page, "<ul>\n");
    if (purchase->best)
        add_assumptions(page, plan);
    for (char **caveat = caveats; *caveat; caveat++)
        add_item(page, "", g_strdup(*caveat));
    if (purchase->runs > 0)
        plot_page_add(page,
                      "<li>These figures come from a simulation. Its intervals cover chance, and "
                      "not a wrong input or what the model leaves out. Real clusters have often "
                      "been slower than predicted, so leave a margin.</li>\n");
    plot_page_add(page, "</ul>\n");
}

static void add_candidates(PlotPage *page, const CliPlan *plan, const char *outcome,
                           const GPtrArray *candidates, unsigned most)
{
    plot_page_begin_table(page, ">Price", "Machines", outcome, NULL);
    for (unsigned i = 0; i < candidates->len; i++) {
        const PlanCandidate *each = candidates->pdata[i];
        if (i >= most && !cli_plan_is_undecided(each))
            continue;
        g_autofree char *order = cli_plan_order(plan, each), *layout = cli_plan_layout(plan, each),
                        *reason = cli_plan_reason(plan, &each->finding),
                        *span = cli_plan_span(plan, each);
        plot_page_add(
            page,
            "<tr><td class=\"amount\">%s<small>%s</small></td>"
            "<td class=\"half\">%s<small>%s</small></td><td class=\"half\">%s</td></tr>\n",
            plan_format_price(plan->brief->catalogue, each->price).text, span ? span : "", order,
            layout, reason);
    }
    plot_page_end_table(page);
}

static void add_rejected(PlotPage *page, const CliPlan *plan)
{
    size_t counts[CLI_OUTCOMES];
    if (cli_plan_tally(plan, counts) == 0)
        return;
    plot_page_add(page, "<h3>%s</h3>\n",
                  plan->purchase->best ? "Why not something cheaper" : "Why none is recommended");
    g_autoptr(GPtrArray) nearest = cli_plan_cheaper_purchases(plan);
    add_candidates(page, plan, "What stands in the way of its best layout", nearest, MOST_CHEAPER);
    plot_page_begin_table(page, ">Number",
                          plan->purchase->best ? "All cheaper candidates" : "All candidates", NULL);
    for (unsigned outcome = 0; outcome < CLI_OUTCOMES; outcome++) {
        if (counts[outcome] > 0)
            plot_page_add_row(page, base_format_count(counts[outcome]).text,
                              cli_plan_phrase(plan, outcome), NULL);
    }
    plot_page_end_table(page);
}

static void add_alternatives(PlotPage *page, const CliPlan *plan)
{
    g_autofree char *effort = cli_plan_effort(plan);
    plot_page_begin_section(page, "The alternatives");
    plot_page_add(page,
                  "<p>The search covered %s. A candidate is a kind of machine, a number of them "
                  "and a layout: n copies of the index, each split into p partitions.</p>\n",
                  effort);
    if (plan->purchase->runners_up->len > 0) {
        plot_page_add(page, "<h3>Runners-up</h3>\n");
        add_candidates(page, plan, "In a shorter run", plan->purchase->runners_up, G_MAXUINT);
    }
    add_rejected(page, plan);
}

static void add_commands(PlotPage *page, const CliPlan *plan)
{
    g_autofree char *simulation = cli_plan_simulation(plan);
    plot_page_begin_section(page, "To reproduce it");
    plot_page_add(page,
                  "<p>With wpse %s and the same files, this gives %s:</p>\n"
                  "<pre>%s</pre>\n",
                  PACKAGE_VERSION,
                  plan->purchase->is_interrupted ? "the whole plan, of which this page is a part"
                                                 : "the same page",
                  plan->command);
    if (simulation)
        plot_page_add(page, "<p>This simulates the cluster by itself:</p>\n<pre>%s</pre>\n",
                      simulation);
}

PlotPage *cli_plan_page(const CliPlan *plan)
{
    PlotPage *page = plot_page_new("Purchase plan for a search cluster");
    cli_plan_add_answer(page, plan);
    cli_plan_add_order(page, plan);
    cli_plan_add_evidence(page, plan);
    add_doubts(page, plan);
    cli_plan_add_charts(page, plan);
    add_growth(page, plan);
    cli_plan_add_cluster(page, plan);
    cli_plan_add_time(page, plan);
    add_alternatives(page, plan);
    cli_plan_add_inputs(page, plan);
    add_commands(page, plan);
    return page;
}
