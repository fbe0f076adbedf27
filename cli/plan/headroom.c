/* What becomes of the answer with more traffic, more data, or an assumption that is off. */
#include "cli/plan/report.h"
#include "cli/report/cluster.h"

#include <math.h>

/* Ends a sentence with how `factor` compares with `basis`. */
static void append_margin(GString *text, double factor, const char *basis)
{
    if (factor >= 2)
        g_string_append_printf(text, ", or %s times %s.", base_format_number(factor).text, basis);
    else if (factor >= 1.005)
        g_string_append_printf(text, ", or %.0f%% more than %s.", 100 * (factor - 1), basis);
    else
        g_string_append(text, ", which leaves nothing to spare.");
}

/* The figures are of the lightest load that was seen to fail. An overloaded run has no measures, so
 * the one that gives way is then the tightest at the last load that did not. */
static void append_failure(GString *text, const CliPlan *plan, const PlanCapacity *capacity)
{
    const ModelScenario *scenario = plan->purchase->scenario;
    const PlanPoint *fails = &capacity->fails;
    const char *resource = model_resource_name(fails->bottleneck);
    bool is_overloaded = fails->measures.verdict == SIM_VERDICT_OVERLOADED;
    PlanTarget target = plan_target_for(plan->brief, scenario);
    PlanMeasure first =
        plan_tightest(&target, is_overloaded ? &capacity->meets.measures : &fails->measures);
    if (first != PLAN_MEASURES)
        g_string_append_printf(text, " Then %s goes over its limit.", cli_plan_measure(first));
    g_string_append_printf(text, " At %s ", cli_rate_format(scenario)(fails->rate).text);
    if (is_overloaded)
        g_string_append_printf(text, "it is overloaded, and the bottleneck is its %s.", resource);
    else
        g_string_append_printf(text, "the bottleneck, its %s, is %s busy.", resource,
                               base_format_share(fails->utilisation).text);
}

char *cli_plan_traffic(const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    const PlanCapacity *capacity = purchase->traffic;
    if (!capacity || !purchase->result)
        return NULL;
    const ModelScenario *scenario = purchase->scenario;
    CliFormatter format = cli_rate_format(scenario);
    if (capacity->meets.rate == 0)
        return g_strdup("No rate of independent arrivals was seen to meet the target.");
    if (isnan(capacity->rate.value))
        return g_strdup_printf("It meets the target at %s, and no rate was seen to fail.",
                               format(capacity->meets.rate).text);
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "It holds up to %s %s %s", model_has_periods(scenario) ? "a mean of about" : "about",
        format(capacity->rate.value).text, cli_format_interval(capacity->rate, format).text);
    if (scenario->load.users > 0)
        append_margin(text, capacity->rate.value / purchase->result->throughput.value,
                      "what its users send");
    else
        append_margin(text, capacity->rate.value / scenario->load.rate, "the planned load");
    append_failure(text, plan, capacity);
    return g_string_free(text, FALSE);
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
        return g_strdup_printf("With %.0f%% more documents, %s.", 100 * (data->misses - 1), reason);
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
    g_string_append_printf(text, " is %.0f%% %s than the assumed %s, then ", 100 * PLAN_DOUBT,
                           sensitivity->factor < 1 ? "less" : "more", sensitivity->input->text);
    if (sensitivity->change == PLAN_TOO_CLOSE_TO_SAY)
        return g_string_free(g_string_append(text, "this cluster is too close to call."), FALSE);
    if (!sensitivity->instead)
        return g_string_free(
            g_string_append(text,
                            "this cluster fails, and none of the next dearer ones is sure to do."),
            FALSE);
    g_autofree char *order = cli_plan_order(plan, sensitivity->instead),
                    *price = cli_plan_price(plan, sensitivity->instead);
    g_string_append_printf(text,
                           sensitivity->change == PLAN_CHEAPER_WILL_DO ? "%s will do, for %s."
                                                                       : "it takes %s, for %s.",
                           order, price);
    return g_string_free(text, FALSE);
}
