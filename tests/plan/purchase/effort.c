/* Runs are spent where the decision is close. */
#include "plan/purchase/effect.h"
#include "tests/plan/purchase/plans.h"

#include <math.h>

TEST(a_lower_quantile_can_fail_a_higher_one_but_never_pass_it)
{
    const SimEstimate none = {9, NAN, NAN};
    PlanTarget target = {.most[PLAN_P99] = 5};
    PlanMeasures measures = {SIM_VERDICT_STABLE, {{7, 6, 8}, {7, 6, 8}, none, none}};
    CU_ASSERT(plan_witness(&target, &measures, PLAN_P99) == PLAN_P50 &&
              plan_judge(&target, &measures) == PLAN_FAILS);
    /* The mean can be above any quantile. */
    measures.of[PLAN_P50] = (SimEstimate){2, 1, 3};
    CU_ASSERT_EQUAL(plan_judge(&target, &measures), PLAN_CLOSE);
    measures.of[PLAN_P50] = (SimEstimate){7, 6, 8};
    measures.of[PLAN_MEAN] = none;
    CU_ASSERT_EQUAL(plan_judge(&(PlanTarget){.most[PLAN_MEAN] = 5}, &measures), PLAN_CLOSE);
}

TEST(a_wide_cluster_that_is_far_too_slow_gets_only_a_peek)
{
    /* The bounds know nothing of messages, and sending 16 takes 160 ms. */
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, "cluster.p: 16\nwork.service: 1 ms\n"
                                                     "load.rate: 0.1/s\nrun.queries: 4000\n"
                                                     "plan.vary.costs.l: [10 ms, 1 us]\n"
                                                     "plan.target.p99: 10 ms\n");
    const PlanPurchase *purchase = test_plan_quickly(&plan);
    const PlanFinding *slow = &plan_purchase_candidate(purchase, 0)->finding;
    CU_ASSERT_PTR_EQUAL(purchase->best, plan_purchase_candidate(purchase, 1));
    CU_ASSERT(slow->judgement == PLAN_FAILS && slow->queries == 625);
}

TEST(of_many_that_will_plainly_do_only_the_cheapest_gets_a_full_run)
{
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, "work.service: 1 ms\nload.rate: 10/s\n"
                                                     "plan.vary.cluster.n: 1..8\n"
                                                     "plan.target.p99: 10 ms\n");
    const PlanPurchase *purchase = test_plan_quickly(&plan);
    CU_ASSERT_PTR_EQUAL(purchase->best, test_plan_candidate(&plan, 1));
    for (guint64 n = 2; n <= 8; n++)
        CU_ASSERT(test_plan_candidate(&plan, n)->finding.level < PLAN_FIRST_FULL_LEVEL);
}

TEST(a_paired_run_tells_which_way_a_cost_moves_the_latency)
{
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, "work.service: exponential(5 ms)\n"
                                                     "costs.request: 5 ms  # assumed\n"
                                                     "costs.l: 1 us  # assumed\n"
                                                     "load.rate: 30/s  # assumed\n"
                                                     "run.queries: 2000\n"
                                                     "plan.target.mean: 30 ms\n");
    const PlanCandidate *best = test_plan_quickly(&plan)->best;
    CU_ASSERT_PTR_NOT_NULL_FATAL(best);
    PlanBench bench = {plan.brief, .demands = plan_demands_new()};
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_autoptr(PlanEffects) effects = plan_effects_new(&bench, best, others);
    const struct {
        PlanConditions conditions;
        PlanEffect effect;
    } cases[] = {
        {{.key = "costs.request", .factor = 0.8}, {.may_help = true}},
        {{.key = "costs.request", .factor = 1.2}, {.may_harm = true}},
        {{.key = "costs.l", .factor = 1.2}, {false, false}},
        {{.key = "load.rate", .factor = 0.8}, {true, true}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        PlanEffect found = plan_effect_of(effects, best, cases[i].conditions);
        CU_ASSERT(found.may_help == cases[i].effect.may_help &&
                  found.may_harm == cases[i].effect.may_harm);
    }
    plan_demands_free(bench.demands);
}

TEST(of_clusters_that_come_equally_close_the_cheapest_is_named)
{
    /* With no queue to speak of, each has the p99 of the service: 46 ms. */
    g_auto(TestPlan) plan = test_plan_read("name,cores,price\nbig,16,1\n",
                                           "work.service: exponential(10 ms)\nload.rate: 500/s\n"
                                           "plan.vary.cluster.n: 1..3\nplan.target.p99: 30 ms\n");
    CU_ASSERT_PTR_EQUAL(test_plan_quickly(&plan)->chosen, test_plan_candidate(&plan, 1));
}
