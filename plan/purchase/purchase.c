#include "plan/purchase/purchase.h"

#include "plan/purchase/closest.h"
#include "plan/purchase/listing.h"
#include "plan/purchase/search.h"

enum {
    NEXT_PURCHASES = 2,
    OTHER_MACHINES = 4,
    RUNNER_UP_RUNS = 32,   /* for each */
    DEAREST_RUNNER_UP = 4, /* times the best's price */
};

static const PlanCandidate *find_best(PlanBench *bench, const GPtrArray *all,
                                      PlanPurchase *purchase)
{
    for (;;) {
        plan_bench_begin(bench, "trying them by rising price", all->len);
        PlanCandidate *leader = plan_search(
            bench, all, (PlanSearch){.top_level = PLAN_TOP_LEVEL, .shows_progress = true});
        if (!leader || bench->is_interrupted)
            return NULL;
        plan_bench_begin(bench, "confirming the cheapest", 0);
        if (plan_trial_confirm(bench, leader, (PlanConditions){0}, &purchase->all_up))
            return leader;
    }
}

static bool is_shown(const PlanPurchase *purchase, const PlanCandidate *candidate, bool by_machine)
{
    for (unsigned i = 0; i <= purchase->runners_up->len; i++) {
        const PlanCandidate *shown = i > 0 ? purchase->runners_up->pdata[i - 1] : purchase->best;
        if (by_machine ? shown->choice.machine == candidate->choice.machine
                       : plan_is_same_purchase(shown, candidate))
            return true;
    }
    return false;
}

/* The next purchases by price, and then the cheapest with each of some other machines. */
static void find_runners_up(PlanBench *bench, const GPtrArray *all, PlanPurchase *purchase)
{
    plan_bench_begin(bench, "finding the runners-up", 0);
    PlanSearch search = {.top_level = PLAN_FIRST_FULL_LEVEL, .most_runs = RUNNER_UP_RUNS};
    double least = purchase->best->price;
    for (unsigned place = 0; place < NEXT_PURCHASES + OTHER_MACHINES; place++) {
        g_autoptr(GPtrArray) others = g_ptr_array_new();
        for (unsigned i = 0; i < all->len; i++) {
            PlanCandidate *each = all->pdata[i];
            if (each->price >= least && each->price <= DEAREST_RUNNER_UP * purchase->best->price &&
                !is_shown(purchase, each, place >= NEXT_PURCHASES))
                g_ptr_array_add(others, each);
        }
        PlanCandidate *next = plan_search(bench, others, search);
        if (next) {
            g_ptr_array_add(purchase->runners_up, next);
            least = next->price;
        }
    }
}

static bool describe_chosen(PlanBench *bench, PlanPurchase *purchase, GError **error)
{
    const PlanCandidate *chosen = purchase->chosen;
    PlanConditions conditions = {.is_all_up = chosen->finding.is_all_up,
                                 .is_other_loss = chosen->finding.is_other_loss};
    plan_bench_begin(bench, "following the queries", 0);
    purchase->overrides = plan_candidate_overrides(bench->brief, chosen->choice, conditions, error);
    if (purchase->overrides)
        purchase->scenario =
            plan_candidate_scenario(bench->brief, chosen->choice, conditions, error);
    if (purchase->scenario && chosen->finding.ground == PLAN_SIMULATED && !bench->is_interrupted)
        purchase->result = plan_trial_repeat(bench, chosen, purchase->scenario, error);
    return !*error;
}

static bool study_best(PlanBench *bench, const GPtrArray *all, PlanPurchase *purchase,
                       GError **error)
{
    bench->has_answer = true;
    find_runners_up(bench, all, purchase);
    plan_bench_begin(bench, "adding traffic", 0);
    if (!bench->is_interrupted)
        purchase->traffic = plan_traffic_headroom(bench, purchase->best, purchase->scenario, error);
    if (!purchase->traffic)
        return !*error;
    plan_bench_begin(bench, "adding data", 0);
    PlanDataHeadroom data = {0};
    if (plan_work_can_grow(purchase->scenario, NULL))
        data = plan_data_headroom(bench, purchase->best);
    if (bench->is_interrupted) {
        plan_candidate_clear(&data.at);
        return true;
    }
    purchase->data = data;
    g_autoptr(GArray) found = plan_sensitivities(bench, all, purchase->best, purchase->scenario);
    purchase->sensitivities = bench->is_interrupted ? NULL : g_steal_pointer(&found);
    return true;
}

/* If no simulation worked, the first that failed has the cause. */
static bool check_runs(const GPtrArray *all, GError **error)
{
    const char *cause = NULL;
    for (unsigned i = 0; i < all->len; i++) {
        const PlanFinding *finding = &((const PlanCandidate *)all->pdata[i])->finding;
        if (finding->ground == PLAN_SIMULATED)
            return true;
        cause = !cause && finding->ground == PLAN_UNRUNNABLE ? finding->message : cause;
    }
    if (cause)
        g_set_error_literal(error, BASE_ERROR, BASE_ERROR_INPUT, cause);
    return !cause;
}

static bool conduct(PlanBench *bench, PlanPurchase *purchase, bool is_quick, GError **error)
{
    purchase->candidates = plan_list_candidates(bench, error);
    if (!purchase->candidates) {
        purchase->candidates = g_array_new(false, false, sizeof(PlanCandidate));
        return !*error;
    }
    g_autoptr(GPtrArray) all = g_ptr_array_sized_new(purchase->candidates->len);
    for (unsigned i = 0; i < purchase->candidates->len; i++)
        g_ptr_array_add(all, &g_array_index(purchase->candidates, PlanCandidate, i));
    purchase->best = find_best(bench, all, purchase);
    purchase->chosen = purchase->best ? purchase->best : plan_find_closest(bench, all);
    return check_runs(all, error) &&
           (!purchase->chosen || describe_chosen(bench, purchase, error)) &&
           (!purchase->best || is_quick || study_best(bench, all, purchase, error));
}

PlanPurchase *plan_purchase(const PlanBrief *brief, PlanOptions options, bool is_quick,
                            GError **error)
{
    g_autoptr(PlanPurchase) purchase = g_new0(PlanPurchase, 1);
    purchase->runners_up = g_ptr_array_new();
    PlanBench bench = {brief, options, .demands = plan_demands_new()};
    GError *failure = NULL;
    bool done = conduct(&bench, purchase, is_quick, &failure);
    plan_demands_free(bench.demands);
    purchase->runs = bench.runs;
    purchase->is_interrupted = bench.is_interrupted;
    if (!done)
        g_propagate_error(error, failure);
    return done ? g_steal_pointer(&purchase) : NULL;
}

void plan_purchase_free(PlanPurchase *purchase)
{
    g_clear_pointer(&purchase->sensitivities, g_array_unref);
    plan_candidate_clear(&purchase->data.at);
    g_clear_pointer(&purchase->traffic, plan_capacity_free);
    g_clear_pointer(&purchase->result, model_result_free);
    g_clear_pointer(&purchase->overrides, g_array_unref);
    g_clear_pointer(&purchase->scenario, model_scenario_free);
    g_ptr_array_unref(purchase->runners_up);
    g_clear_pointer(&purchase->candidates, g_array_unref);
    g_free(purchase);
}
