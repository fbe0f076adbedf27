#include "plan/purchase/multiple.h"
#include "tests/models/scenarios.h"
#include "tests/plan/purchase/plans.h"

#include <string.h>

/* Only the assumptions, without the rest of a full plan. */
static GArray *study(TestPlan *plan)
{
    const PlanPurchase *purchase = test_plan_quickly(plan);
    CU_ASSERT_PTR_NOT_NULL_FATAL(purchase->best);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (unsigned i = 0; i < purchase->candidates->len; i++)
        g_ptr_array_add(all, (void *)plan_purchase_candidate(purchase, i));
    PlanBench bench = {plan->brief, .demands = plan_demands_new()};
    GArray *found = plan_sensitivities(&bench, all, purchase->best, purchase->scenario);
    plan_demands_free(bench.demands);
    return found;
}

/* As "key 3 =": for less and for more, the price of the other purchase, or "=" for none. */
static const char *changes_of(TestPlan *plan)
{
    g_autoptr(GArray) all = study(plan);
    g_autoptr(GString) text = g_string_new("|");
    for (unsigned i = 0; i < all->len; i++) {
        const PlanSensitivity *each = &g_array_index(all, PlanSensitivity, i);
        g_string_append(text, each->factor < 1 ? each->input->key : "");
        if (each->instead)
            g_string_append_printf(text, " %s%.0f",
                                   each->change == PLAN_CHEAPER_WILL_DO ? "<" : ">",
                                   each->instead->price);
        else
            g_string_append(text, each->change == PLAN_SAME_PURCHASE ? " =" : " ?");
        g_string_append(text, each->factor < 1 ? "" : "|");
    }
    return g_intern_string(text->str);
}

TEST(a_guess_changes_the_purchase_just_where_erlang_says)
{
    /* With 8 ms three cores have a mean of 11.6 ms. With 12 ms four have 18.1 ms and five 13.4 ms.
     * The rate is no guess, since its comment goes on. */
    g_auto(TestPlan) plan = test_plan_read("name,cores,speed,price\nc3,3,1,3\nc4,4,1,4\nc5,5,1,5\n",
                                           "work.service: exponential(10 ms)  # assumed\n"
                                           "costs.request: 10 us  # assumed\n"
                                           "load.rate: 250/s  # assumed, and then measured\n"
                                           "run.queries: 6000\n"
                                           "plan.target.mean: 15 ms\n");
    ASSERT_TEXT(changes_of(&plan), "|work.service <3 >5|costs.request = =|");
}

TEST(a_guess_is_not_moved_out_of_its_range)
{
    /* A machine cannot be slow by a factor under 1, and the shares must add up. */
    g_auto(TestPlan) plan =
        test_plan_read(ONE_CORE, SERVICE RATE "machine.speed: 1\nrun.queries: 2000\n"
                                              "faults.slow.factor: 1.1  # assumed\n"
                                              "load.classes.a.share: 50%%  # assumed\n"
                                              "load.classes.b.share: 50%%\n"
                                              "plan.target.mean: 12 ms\n");
    ASSERT_TEXT(changes_of(&plan), "|faults.slow.factor = ?|");
}

TEST(one_that_failed_its_confirmation_is_not_revived_by_a_guess_that_does_not_matter)
{
    /* On three machines only the loss of the fullest is survived; see loss.c. */
    g_auto(TestPlan) plan =
        test_plan_read(ONE_CORE, SERVICE "cluster: {n: 4, k: 5000}\nmachine.speed: 1\n"
                                         "costs.request: 1 us  # assumed\n"
                                         "load.rate: 170/s\nrun.queries: 3000\n"
                                         "plan: {survive: 1, target: {mean: 100 ms}}\n"
                                         "plan.vary.cluster.machines: 3..4\n");
    ASSERT_TEXT(changes_of(&plan), "|costs.request = =|");
    CU_ASSERT(plan_purchase_candidate(plan.purchase, 0)->finding.is_other_loss);
}

TEST(a_multiple_keeps_its_unit_and_a_distribution_its_shape)
{
    const char *const cases[][3] = {
        {"costs.F", "8 ns", "12 ns"},
        {"load.users", "3", "5"},
        {"work.scale_to", "5e7", "75000000"},
        {"work.service", "uniform(0, 2ms)", "uniform(0, 3ms)"},
        {"work.service", "gamma (2,10 ms)", "gamma(2, 15 ms)"},
        {"work.service", "lognormal(10 ms, 1 s)", "lognormal(15 ms, 1.5 s)"},
        {"work.service", "empirical(times.txt)", NULL},
        {"costs.l", "0", NULL},
        {"load.daily.curve", "[1, 2]", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *multiple =
            plan_multiple_of(&(ModelInput){cases[i][0], .text = cases[i][1]}, 1.5);
        CU_ASSERT_EQUAL(g_strcmp0(multiple, cases[i][2]), 0);
    }
}

TEST(the_data_can_grow_until_its_work_fills_the_share_of_the_cores)
{
    /* Every posting is fetched, so the work is in proportion to the documents. */
    g_auto(TestPlan) plan = test_plan_read(
        ONE_CORE, "work: {generate: {documents: 500, queries: 31}, scale_to: 50000}\n"
                  "costs: {F: 1 us, R: 0, l: 0}\n"
                  "load.rate: 20/s\nrun.queries: 4000\n"
                  "plan.target.utilisation: 50%%\n");
    const PlanCandidate *best = test_plan_quickly(&plan)->best;
    CU_ASSERT_PTR_NOT_NULL_FATAL(best);
    PlanBench bench = {plan.brief, .demands = plan_demands_new()};
    PlanDataHeadroom data = plan_data_headroom(&bench, best);
    plan_demands_free(bench.demands);
    /* A factor is seen to meet it only with an interval of up to 10% to spare. */
    double exact = 0.5 / best->finding.value;
    CU_ASSERT(data.meets < exact && exact < 1.1 * data.misses && data.misses <= 1.125 * data.meets);
    CU_ASSERT_EQUAL(data.at.finding.measure, PLAN_UTILISATION);
}
