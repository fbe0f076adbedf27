#include "cli/plan/report.h"
#include "cli/report/capacity.h"
#include "plan/purchase/search.h"

#include <math.h>
#include <string.h>

static char *count_of(guint64 count, const char *noun)
{
    return g_strdup_printf("%s %s%s", base_format_count(count).text, noun, count == 1 ? "" : "s");
}

static BaseText price_of(const CliPlan *plan, double price)
{
    return plan_format_price(plan->brief->catalogue, price);
}

static void append_growth(GString *text, double factor)
{
    if (factor != 1)
        g_string_append_printf(text, " (after growing %.0f%%)", 100 * (factor - 1));
}

char *cli_plan_question(const CliPlan *plan)
{
    const PlanBrief *brief = plan->brief;
    const ModelScenario *scenario = plan->purchase->scenario;
    PlanTarget target = scenario ? plan_target_for(brief, scenario) : brief->target;
    g_autofree char *bounds = cli_describe_target(scenario ? scenario : brief->values, &target);
    GString *text = g_string_new(bounds);
    if (scenario) {
        g_string_append_printf(text, ", %s %s", scenario->load.users ? "for" : "at",
                               cli_describe_load(scenario).text);
        append_growth(text, brief->traffic);
    }
    if (scenario && scenario->work.scale_to.document_bytes > 0)
        g_string_append_printf(text, ", on %s of documents",
                               base_format_size(scenario->work.scale_to.document_bytes).text);
    else if (scenario && scenario->work.scale_to.documents > 0)
        g_string_append_printf(text, ", on %s documents",
                               base_format_number(scenario->work.scale_to.documents).text);
    if (scenario)
        append_growth(text, brief->data);
    g_autofree char *down = count_of(brief->survive, "machine");
    if (brief->survive > 0)
        g_string_append_printf(text, ", with %s down", down);
    return g_string_free(text, FALSE);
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
    g_autofree char *order = cli_plan_order(plan, chosen),
                    *replicas = count_of(chosen->n, "replica"),
                    *partitions = count_of(chosen->p, "partition"),
                    *reason = cli_plan_reason(plan, &chosen->finding);
    g_autofree char *span = cli_plan_span(plan, chosen);
    g_autofree char *price = g_strjoin(" ", price_of(plan, chosen->price).text, span, NULL);
    if (purchase->best)
        return g_strdup_printf("Buy %s for %s, and run %s of %s: %s.", order, price, replicas,
                               partitions, reason);
    return g_strdup_printf("%s The closest is %s for %s, with %s of %s, but %s.", verdict, order,
                           price, replicas, partitions, reason);
}

char *cli_plan_evidence(const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    if (!purchase->best)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        "The whole 95%% interval is within the target, in %s queries on seeds that played no "
        "part in the search.",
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
    PlanCost cost = chosen ? plan_brief_cost(plan->brief, chosen->choice) : (PlanCost){0};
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
            g_string_append_printf(text, "%s %s, ",
                                   price_of(plan, parts[i].each * chosen->machines).text,
                                   parts[i].name);
    }
    g_autofree char *span = cli_plan_span(plan, chosen);
    g_string_append_printf(text, "%s%s.", span,
                           plan->brief->values->plan.years > 0 ? "" : " (assumed)");
    return g_string_free(text, FALSE);
}

char *cli_plan_traffic(const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    const PlanCapacity *capacity = purchase->traffic;
    if (!capacity || !purchase->result)
        return NULL;
    const ModelScenario *scenario = purchase->scenario;
    CliFormat format = cli_rate_format(scenario);
    if (capacity->meets.rate == 0)
        return g_strdup("No rate of independent arrivals was seen to meet the target.");
    if (isnan(capacity->rate.value))
        return g_strdup_printf("It meets the target at %s, and no rate was seen to fail.",
                               format(capacity->meets.rate).text);
    double load = scenario->load.users ? purchase->result->throughput.value : scenario->load.rate;
    PlanTarget target = plan_target_for(plan->brief, scenario);
    PlanMeasure first = plan_tightest(&target, &capacity->meets.measures);
    if (capacity->fails.measures.verdict != SIM_VERDICT_OVERLOADED)
        first = plan_tightest(&target, &capacity->fails.measures);
    return g_strdup_printf(
        "It holds up to %s %s, or %.0f%% more. Then %s passes its target, with its %s %s busy.",
        format(capacity->rate.value).text, cli_format_interval(capacity->rate, format).text,
        fmax(100 * (capacity->rate.value / load - 1), 0),
        plan_measure_names[MIN(first, PLAN_UTILISATION)],
        model_resource_name(capacity->fails.bottleneck),
        base_format_share(capacity->fails.utilisation).text);
}

char *cli_plan_data(const CliPlan *plan)
{
    const PlanDataHeadroom *data = &plan->purchase->data;
    if (data->meets == 0)
        return NULL;
    if (data->misses == 0)
        return g_strdup_printf("It holds with %g times the documents, the most that was tried.",
                               data->meets);
    g_autofree char *reason = cli_plan_reason(plan, &data->at.finding);
    if (data->meets == 1)
        return g_strdup_printf("With %.0f%% more documents %s.", 100 * (data->misses - 1), reason);
    return g_strdup_printf("It holds with %.0f%% more documents. With %.0f%% more, %s.",
                           100 * (data->meets - 1), 100 * (data->misses - 1), reason);
}

char *cli_plan_change(const CliPlan *plan, const PlanSensitivity *sensitivity)
{
    if (sensitivity->change == PLAN_SAME_PURCHASE)
        return NULL;
    const char *key = sensitivity->input->key, *meaning = cli_plan_meaning(key);
    GString *text = g_string_new("If ");
    if (meaning)
        g_string_append_printf(text, "the %c%s (%s)", g_ascii_tolower(*meaning), meaning + 1, key);
    else
        g_string_append(text, key);
    g_string_append_printf(text, " is %.0f%% %s than %s, ", 100 * PLAN_DOUBT,
                           sensitivity->factor < 1 ? "less" : "more", sensitivity->input->text);
    if (sensitivity->change == PLAN_TOO_CLOSE_TO_SAY)
        return g_string_free(g_string_append(text, "this cluster is too close to call."), FALSE);
    if (!sensitivity->instead)
        return g_string_free(
            g_string_append(text, "this cluster fails, and so do the next dearer ones."), FALSE);
    g_autofree char *order = cli_plan_order(plan, sensitivity->instead);
    g_string_append_printf(text,
                           sensitivity->change == PLAN_CHEAPER_WILL_DO ? "%s will do, for %s."
                                                                       : "it takes %s, for %s.",
                           order, price_of(plan, sensitivity->instead->price).text);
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

bool cli_plan_is_cheaper(const CliPlan *plan, const PlanCandidate *candidate)
{
    return !plan->purchase->best || candidate->price < plan->purchase->best->price;
}

size_t cli_plan_tally(const CliPlan *plan, size_t counts[CLI_OUTCOMES])
{
    memset(counts, 0, CLI_OUTCOMES * sizeof *counts);
    unsigned count = 0;
    for (; count < plan->purchase->candidates->len &&
           cli_plan_is_cheaper(plan, plan_purchase_candidate(plan->purchase, count));
         count++)
        counts[cli_plan_outcome(&plan_purchase_candidate(plan->purchase, count)->finding)]++;
    return count;
}

GPtrArray *cli_plan_cheaper_purchases(const CliPlan *plan)
{
    GPtrArray *nearest = g_ptr_array_new();
    unsigned at_this_price = 0; /* the first of them that is */
    for (unsigned i = plan->purchase->candidates->len; i-- > 0;) {
        const PlanCandidate *each = plan_purchase_candidate(plan->purchase, i);
        if (!cli_plan_is_cheaper(plan, each) || !isfinite(each->price))
            continue;
        if (nearest->len > 0 &&
            ((const PlanCandidate *)nearest->pdata[nearest->len - 1])->price != each->price)
            at_this_price = nearest->len;
        unsigned place = at_this_price;
        while (place < nearest->len && !plan_is_same_purchase(nearest->pdata[place], each))
            place++;
        if (place == nearest->len)
            g_ptr_array_add(nearest, (void *)each);
        else if (plan_distance(&each->finding) <=
                 plan_distance(&((const PlanCandidate *)nearest->pdata[place])->finding))
            nearest->pdata[place] = (void *)each;
    }
    if (!plan->purchase->best)
        g_ptr_array_sort(nearest, plan_compare_distances);
    return nearest;
}
