/* The question, the answer and its grounds. */
#include "cli/plan/report.h"
#include "cli/report/capacity.h"
#include "cli/report/cluster.h"
#include "plan/purchase/search.h"

#include <math.h>

static char *count_of(guint64 count, const char *noun)
{
    return g_strdup_printf("%s %s%s", base_format_count(count).text, noun, count == 1 ? "" : "s");
}

static void append_growth(GString *text, double factor, bool has_grown)
{
    if (factor != 1)
        g_string_append_printf(text, " (%s %s %.0f%%)", has_grown ? "after" : "before",
                               factor > 1 ? "growing" : "shrinking", 100 * fabs(factor - 1));
}

char *cli_plan_load(const ModelScenario *scenario)
{
    if (scenario->load.users > 0)
        return count_of(scenario->load.users, "user");
    if (scenario->load.replay.file)
        return g_strdup_printf("the arrivals in %s", cli_input(scenario, "load.replay.file"));
    double rate = scenario->load.rate, peak = model_peak_level(scenario);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s queries a %s", base_format_number(rate).text,
                    scenario->units == MODEL_SECONDS ? "second" : "cost unit");
    if (peak > 1)
        g_string_append_printf(text, " on average and %s at the peak",
                               base_format_number(peak * rate).text);
    return g_string_free(text, FALSE);
}

/* Without a chosen cluster there are only the scenario's own values, which have not grown. */
char *cli_plan_question(const CliPlan *plan)
{
    const PlanBrief *brief = plan->brief;
    bool has_grown = plan->purchase->scenario;
    const ModelScenario *scenario = has_grown ? plan->purchase->scenario : brief->values;
    PlanTarget target = has_grown ? plan_target_for(brief, scenario) : brief->target;
    GString *text = g_string_new(NULL);
    g_autofree char *bounds = cli_describe_target(scenario, &target),
                    *load = cli_plan_load(scenario);
    g_string_append(text, bounds);
    if (scenario->load.users > 0 || scenario->load.rate > 0 || scenario->load.replay.file) {
        g_string_append_printf(text, ", for %s", load);
        append_growth(text, brief->traffic, has_grown);
    }
    if (scenario->work.scale_to.document_bytes > 0)
        g_string_append_printf(text, ", on %s of documents",
                               base_format_size(scenario->work.scale_to.document_bytes).text);
    else if (scenario->work.scale_to.documents > 0)
        g_string_append_printf(text, ", on %s documents",
                               base_format_number(scenario->work.scale_to.documents).text);
    else if (brief->data != 1)
        g_string_append(text, ", on the documents");
    append_growth(text, brief->data, has_grown);
    g_autofree char *down = count_of(brief->survive, "machine");
    if (brief->survive > 0)
        g_string_append_printf(text, ", with %s down", down);
    return g_string_free(text, FALSE);
}

/* "2 replicas of 4 partitions (mode=sync)". */
static char *describe_layout(const CliPlan *plan, const PlanCandidate *candidate)
{
    g_autofree char *replicas = count_of(candidate->n, "replica"),
                    *partitions = count_of(candidate->p, "partition"),
                    *others = cli_plan_other_keys(plan, candidate);
    return *others ? g_strdup_printf("%s of %s (%s)", replicas, partitions, others)
                   : g_strdup_printf("%s of %s", replicas, partitions);
}

char *cli_plan_recommendation(const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    const PlanCandidate *chosen = purchase->chosen;
    const char *verdict = purchase->is_interrupted
                              ? "No cluster was confirmed before the interruption."
                              : "No cluster is sure to meet the target.";
    if (!chosen)
        return g_strdup(verdict);
    g_autofree char *order = cli_plan_order(plan, chosen), *price = cli_plan_price(plan, chosen),
                    *layout = describe_layout(plan, chosen),
                    *reason = cli_plan_reason(plan, &chosen->finding);
    PlanCost cost = plan_brief_cost(plan->brief, chosen->choice);
    if (purchase->best)
        return g_strdup_printf("%s %s for %s, and run %s: %s.",
                               cost.purchase == 0 && cost.rent > 0 ? "Rent" : "Buy", order, price,
                               layout, reason);
    return g_strdup_printf("%s The closest is %s for %s, with %s, but %s.", verdict, order, price,
                           layout, reason);
}

char *cli_plan_evidence(const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    if (!purchase->best)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        "In a fresh simulation of %s queries, which played no part in the search, the whole "
        "95%% interval is within the target.",
        base_format_count(purchase->best->finding.queries).text);
    if (plan->brief->survive > 0) {
        g_autofree char *reason = cli_plan_reason(plan, &purchase->all_up);
        g_string_append_printf(text, " That is without the machine%s that it can least spare; %s.",
                               plan->brief->survive == 1 ? "" : "s", reason);
    }
    return g_string_free(text, FALSE);
}

char *cli_plan_cost(const CliPlan *plan)
{
    const PlanCandidate *chosen = plan->purchase->chosen;
    if (!chosen)
        return NULL;
    PlanCost cost = plan_brief_cost(plan->brief, chosen->choice);
    if (cost.rent + cost.power == 0)
        return NULL;
    const struct {
        double each;
        const char *name;
    } parts[] = {{cost.purchase, "to buy"},
                 {cost.rent, "in monthly payments"},
                 {cost.power, "for electricity"}};
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i].each > 0)
            g_string_append_printf(
                text, "%s %s, ",
                plan_format_price(plan->brief->catalogue, parts[i].each * chosen->machines).text,
                parts[i].name);
    }
    g_autofree char *span = cli_plan_span(plan, chosen);
    g_string_append_printf(text, "%s%s.", span,
                           plan->brief->values->plan.years > 0 ? "" : " (assumed)");
    return g_string_free(text, FALSE);
}

char *cli_plan_effort(const CliPlan *plan)
{
    g_autofree char *candidates = count_of(plan->purchase->candidates->len, "candidate"),
                    *runs = count_of(plan->purchase->runs, "run");
    return g_strdup_printf("%s, in %s", candidates, runs);
}

PlanMeasure cli_plan_latency(const CliPlan *plan)
{
    PlanMeasure shown = PLAN_P99;
    for (PlanMeasure measure = 0; !plan_measure_is_share(measure); measure++)
        shown = plan->brief->target.most[measure] > 0 ? measure : shown;
    return shown;
}
