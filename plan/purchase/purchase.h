/* The cheapest cluster that meets a target, and what a buyer would ask next. docs/planning.md gives
 * the method. */
#pragma once

#include "plan/purchase/headroom.h"
#include "plan/purchase/sensitivity.h"

typedef struct {
    GArray *candidates; /* of PlanCandidate, by rising price; the impossible ones come last */
    uint64_t runs;
    bool is_interrupted; /* so whatever was not reached is missing */

    /* It met the target on fresh seeds, with the machines down and with all of them up. */
    const PlanCandidate *best;
    /* The best or, without one, what comes closest. NULL if nothing could come close. */
    const PlanCandidate *chosen;
    GPtrArray *runners_up; /* other purchases that met it in the search, by rising price */

    /* Of the chosen one: */
    ModelScenario *scenario; /* as it was judged */
    GArray *overrides;       /* that make that of the scenario's file */
    ModelResult *result;     /* of the run behind its finding; NULL unless it was simulated */

    /* Of the best, unless the plan was quick: */
    PlanFinding all_up;    /* even then; untried if the plan has no machine down */
    PlanCapacity *traffic; /* or NULL */
    PlanDataHeadroom data; /* all zero unless its work can grow */
    GArray *sensitivities; /* of PlanSensitivity, or NULL */
} PlanPurchase;

/* Borrows `brief`. A quick plan stops once it has confirmed the best. Fails if no candidate makes a
 * scenario that can be run. */
PlanPurchase *plan_purchase(const PlanBrief *brief, PlanOptions options, bool is_quick,
                            GError **error);
void plan_purchase_free(PlanPurchase *purchase);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanPurchase, plan_purchase_free)

static inline const PlanCandidate *plan_purchase_candidate(const PlanPurchase *purchase,
                                                           unsigned number)
{
    return &g_array_index(purchase->candidates, PlanCandidate, number);
}
