/* What a plan's answer does not cover. */
#include "cli/plan/report.h"

#include "base/error.h"

#include <string.h>

/* In a shorter log, under ten queries decide the p99. */
enum { SHORT_LOG = 1000 };

static void add_all(GPtrArray *caveats, const GPtrArray *warnings)
{
    for (unsigned i = 0; i < warnings->len; i++)
        base_warn(caveats, "%s.", (const char *)warnings->pdata[i]);
}

/* A cheaper or a closer cluster may lie past the end of a range, or in a gap of it. */
static void add_edges(GPtrArray *caveats, const CliPlan *plan, const PlanCandidate *chosen)
{
    const PlanGrid *grid = plan->brief->grid;
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++) {
        const PlanAxis *varied = plan_grid_axis(grid, axis);
        const char *value = plan_grid_value(grid, chosen->choice.point, axis);
        double number = g_ascii_strtod(value, NULL), most = 0, below = 0;
        for (unsigned i = 0; i < varied->values->len; i++) {
            double other = g_ascii_strtod(varied->values->pdata[i], NULL);
            most = MAX(most, other);
            below = other < number ? MAX(below, other) : below;
        }
        if (varied->values->len > 2 && number > 0 && number == most)
            base_warn(caveats, "%s is at the top of its range, %s; a wider one may do better.",
                      varied->key, value);
        if (plan->purchase->best && strcmp(varied->key, "cluster.machines") == 0 && below > 0 &&
            below < number - 1)
            base_warn(
                caveats,
                "No value of cluster.machines between %.0f and %.0f was tried; one of those may "
                "do.",
                below, number);
    }
}

/* Names only the cheapest. */
static void add_undecided(GPtrArray *caveats, const CliPlan *plan)
{
    g_autoptr(GPtrArray) cheaper = cli_plan_cheaper_purchases(plan);
    for (unsigned i = cheaper->len; plan->purchase->best && i-- > 0;) {
        const PlanCandidate *each = cheaper->pdata[i];
        if (each->finding.ground != PLAN_SIMULATED || each->finding.judgement != PLAN_CLOSE)
            continue;
        g_autofree char *order = cli_plan_order(plan, each), *price = cli_plan_price(plan, each);
        base_warn(caveats,
                  "A cheaper cluster, %s for %s, may also do, but it is too close to call.", order,
                  price);
        return;
    }
}

static void add_of_brief(GPtrArray *caveats, const CliPlan *plan)
{
    const PlanBrief *brief = plan->brief;
    const ModelInput *brokers = model_scenario_input(brief->values, "cluster.broker_placement");
    if (!plan->purchase->best && brief->survive > 0 && brokers &&
        strcmp(brokers->text, "front") == 0)
        base_warn(caveats,
                  "Every broker is on the one front machine, so no cluster survives its loss; "
                  "cluster.broker_placement: shared spreads them out.");
    if (brief->values->units != MODEL_SECONDS)
        base_warn(caveats, "Times are in abstract cost units, not in seconds.");
}

static void add_of_prices(GPtrArray *caveats, const CliPlan *plan)
{
    const PlanBrief *brief = plan->brief;
    const PlanCandidate *chosen = plan->purchase->chosen;
    if (brief->catalogue->is_example)
        base_warn(caveats, "The prices are examples; put real quotes in %s.",
                  brief->values->plan.catalogue);
    if (chosen && plan_brief_machine(brief, chosen->choice)->power_watts > 0 &&
        !model_scenario_input(brief->values, "plan.electricity"))
        base_warn(caveats,
                  "Electricity is not counted; plan.electricity gives the price of a kWh.");
    const ModelScenario *scenario = plan->purchase->scenario;
    if (scenario && model_machine_of(scenario, 0, (uint32_t)scenario->cluster.p) ==
                        model_machine_count(scenario))
        base_warn(caveats, "Brokers have processors of their own, which are not priced; "
                           "cluster.broker_placement: shared puts them on these machines.");
}

static void add_of_run(GPtrArray *caveats, const ModelScenario *scenario, const ModelResult *result)
{
    if (scenario->work.index && !scenario->cluster.net && result->ledger.fetched == 0)
        base_warn(caveats,
                  "No query fetched anything from %s; do the log and the index belong together?",
                  scenario->work.index);
    if (scenario->work.generate.documents > 0)
        base_warn(caveats,
                  "The documents and the queries are made up; work.index and work.queries take "
                  "your own.");
    if (scenario->work.index && result->profile.queries > 0 &&
        result->profile.queries < MIN(SHORT_LOG, result->queries))
        base_warn(
            caveats,
            "The log has only %zu quer%s, used over and over. The intervals leave out how others "
            "would differ, so give %s or more.",
            result->profile.queries, result->profile.queries == 1 ? "y" : "ies",
            base_format_count(SHORT_LOG).text);
    if (result->profile.extrapolated)
        base_warn(
            caveats,
            "The work is extrapolated from a sample of %s documents, and the intervals leave out "
            "the error of that.",
            base_format_count((guint64)result->profile.sample_documents).text);
    g_auto(GStrv) doubts = model_profile_doubts(&result->profile);
    for (char **doubt = doubts; *doubt; doubt++)
        base_warn(caveats, "work.scale_to: %s.", *doubt);
    add_all(caveats, result->warnings);
}

GStrv cli_plan_caveats(const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    GPtrArray *caveats = g_ptr_array_new();
    if (purchase->is_interrupted)
        base_warn(caveats, "The plan was interrupted, so this is only what it had found.");
    add_undecided(caveats, plan);
    add_of_brief(caveats, plan);
    add_of_prices(caveats, plan);
    add_all(caveats, plan->brief->catalogue->warnings);
    if (purchase->scenario) {
        add_edges(caveats, plan, purchase->chosen);
        add_all(caveats, purchase->scenario->warnings);
    }
    if (purchase->result)
        add_of_run(caveats, purchase->scenario, purchase->result);
    for (unsigned i = 0; i < caveats->len; i++) {
        char *text = caveats->pdata[i];
        if (strcspn(text, ".:/") > strcspn(text, " "))
            *text = g_ascii_toupper(*text);
    }
    g_ptr_array_add(caveats, NULL);
    return (GStrv)g_ptr_array_free(caveats, FALSE);
}
