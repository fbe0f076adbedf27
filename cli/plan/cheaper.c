/* The candidates that cost less than the answer. */
#include "cli/plan/report.h"
#include "plan/purchase/search.h"

#include <math.h>
#include <string.h>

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

/* Without a best the list is of what came nearest, which an interrupted search knows only of those
 * that it ran. */
static bool is_listed(const CliPlan *plan, const PlanCandidate *candidate)
{
    const PlanPurchase *purchase = plan->purchase;
    return cli_plan_is_cheaper(plan, candidate) && isfinite(candidate->price) &&
           (purchase->best || !purchase->is_interrupted ||
            candidate->finding.ground == PLAN_SIMULATED);
}

GPtrArray *cli_plan_cheaper_purchases(const CliPlan *plan)
{
    GPtrArray *nearest = g_ptr_array_new();
    unsigned at_this_price = 0; /* the first of them that is */
    for (unsigned i = plan->purchase->candidates->len; i-- > 0;) {
        const PlanCandidate *each = plan_purchase_candidate(plan->purchase, i);
        if (!is_listed(plan, each))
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
