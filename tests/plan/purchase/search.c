#include "tests/models/clusters.h"
#include "tests/plan/purchase/plans.h"

#include <math.h>
#include <string.h>

#define EXPONENTIAL "work.service: exponential(10 ms)\n"

/* One searcher on a machine is an M/M/c queue. Dearer ones are not always larger. */
static const char queues[] = "name,cores,price\n"
                             "c5,5,500\nc2,2,200\nc4,4,400\nc3,3,300\nodd,2,450\nc8,8,800\n"
                             "c9,9,1601\n";

static const char *name_of(const TestPlan *plan, const PlanCandidate *candidate)
{
    return candidate ? plan_brief_machine(plan->brief, candidate->choice)->name : "(none)";
}

/* In mean service times. */
static double rate_with_response(int servers, double response)
{
    double low = 0, high = servers;
    for (int i = 0; i < 40; i++) {
        double middle = (low + high) / 2;
        *(test_mmc_response(servers, middle) < response ? &low : &high) = middle;
    }
    return low;
}

TEST(the_winner_its_runners_up_and_its_headroom_are_erlangs)
{
    /* The means with 3, 4 and 5 cores are 24.0, 12.1 and 10.5 ms. */
    g_auto(TestPlan) plan =
        test_plan_read(queues, EXPONENTIAL "load.rate: 250/s\n"
                                           "machine.speed: 1\nrun.queries: 15000\n"
                                           "plan.target.mean: 15 ms\n");
    const PlanPurchase *purchase = test_plan_fully(&plan, (PlanOptions){0});
    CU_ASSERT_STRING_EQUAL_FATAL(name_of(&plan, purchase->best), "c4");
    const PlanFinding *finding = &purchase->best->finding;
    CU_ASSERT(finding->is_fresh && finding->judgement == PLAN_MEETS);
    CU_ASSERT(
        test_agrees(finding->measures.of[PLAN_MEAN], 0.010 * test_mmc_response(4, 2.5), 0.15));
    CU_ASSERT_EQUAL(purchase->result->latency.mean.value, finding->value);

    CU_ASSERT_EQUAL(plan_purchase_candidate(purchase, 0)->finding.ground, PLAN_TOO_BUSY);
    const PlanFinding *three = &plan_purchase_candidate(purchase, 1)->finding;
    CU_ASSERT(three->ground == PLAN_SIMULATED && three->judgement == PLAN_FAILS);

    /* The last costs more than four times the best. */
    CU_ASSERT_EQUAL_FATAL(purchase->runners_up->len, 2);
    CU_ASSERT_STRING_EQUAL(name_of(&plan, purchase->runners_up->pdata[0]), "c5");
    CU_ASSERT_STRING_EQUAL(name_of(&plan, purchase->runners_up->pdata[1]), "c8");

    double exact = 100 * rate_with_response(4, 1.5);
    SimEstimate rate = purchase->traffic->rate;
    CU_ASSERT(rate.low < exact && exact < rate.high && rate.high < 1.2 * rate.low);
    ASSERT_NEAR(rate.value, exact, 0.05 * exact);
}

TEST(one_that_is_too_close_to_call_is_shown_as_that_and_does_not_win)
{
    /* The mean of M/M/1 at half its capacity is the target exactly. */
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, EXPONENTIAL "load.rate: 50/s\n"
                                                                 "run.precision: 10%%\n"
                                                                 "plan.target.mean: 20 ms\n"
                                                                 "plan.vary.cluster.n: 1..2\n");
    const PlanCandidate *best = test_plan_quickly(&plan)->best;
    CU_ASSERT(best && best->n == 2);
    const PlanFinding *close = &test_plan_candidate(&plan, 1)->finding;
    CU_ASSERT(close->ground == PLAN_SIMULATED && close->judgement == PLAN_CLOSE && close->is_final);
    CU_ASSERT(close->measures.of[PLAN_MEAN].low < 0.020 &&
              close->measures.of[PLAN_MEAN].high > 0.020);
}

TEST(shedding_the_load_is_no_way_to_meet_a_latency)
{
    /* Erlang's B at a load of 1: 2, 3, 4 and 5 brokers refuse 20%, 6.3%, 1.5% and 0.3%. */
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, SERVICE "cluster: {k: 1, queue: 0}\n"
                                                             "load.rate: 100/s\n"
                                                             "run.queries: 5000\n"
                                                             "plan.target.p99: 1 s\n"
                                                             "plan.vary.cluster.n: 2, 3, 5\n");
    const PlanCandidate *best = test_plan_quickly(&plan)->best;
    CU_ASSERT(best && best->n == 5);
    CU_ASSERT_EQUAL(test_plan_candidate(&plan, 3)->finding.measure, PLAN_REFUSED);
}

TEST(if_all_are_too_slow_even_when_idle_the_closest_is_one_that_keeps_up)
{
    /* Up to eleven machines cannot keep up, and no number makes a request take under 10 ms. */
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, SERVICE "load.rate: 1150/s\n"
                                                             "run.queries: 3000\n"
                                                             "plan.target.p50: 1 ms\n"
                                                             "plan.vary.cluster.n: 1..30\n");
    const PlanPurchase *purchase = test_plan_quickly(&plan);
    CU_ASSERT_PTR_NULL(purchase->best);
    CU_ASSERT_FATAL(purchase->chosen && purchase->result);
    const PlanFinding *finding = &purchase->chosen->finding;
    CU_ASSERT(finding->judgement == PLAN_FAILS && finding->measure == PLAN_P50);
    ASSERT_NEAR(finding->value, 0.010, 0.0002);
}

TEST(one_that_a_bound_just_fails_is_closer_than_many_that_are_far_off)
{
    /* Nine fast ones have means of 17.5 ms by M/D/1, and the slow one has just over 10 ms. */
    g_auto(TestPlan) plan =
        test_plan_read("name,cores,speed,price\nfast,1,2,100\nmany,16,1,200\n",
                       SERVICE "load.rate: 167/s\nrun.queries: 1500\nplan.target.mean: 9 ms\n"
                               "plan.vary.cluster.k: 101..109\n");
    CU_ASSERT_PTR_NULL(test_plan_quickly(&plan)->best);
    CU_ASSERT_STRING_EQUAL(name_of(&plan, plan.purchase->chosen), "many");
}

TEST(if_none_keeps_up_the_closest_is_the_least_overloaded_and_if_none_survives_there_is_none)
{
    static const char text[] = SERVICE "load.rate: 400/s\nplan.target.p99: 1 s\n"
                                       "plan.vary.cluster.n: 1..3\n";
    g_auto(TestPlan) busy = test_plan_read(ONE_CORE, "%s", text);
    const PlanCandidate *chosen = test_plan_quickly(&busy)->chosen;
    CU_ASSERT_FATAL(chosen && chosen->n == 3 && !busy.purchase->best && busy.purchase->runs == 0);
    ASSERT_NEAR(chosen->finding.excess, 4.0 / 3, 1e-9);

    g_auto(TestPlan) fragile = test_plan_read(ONE_CORE, "%splan.survive: 3\n", text);
    CU_ASSERT_PTR_NULL(test_plan_quickly(&fragile)->chosen);
}

TEST(idle_machines_and_contradictory_keys_are_set_aside)
{
    g_auto(TestPlan) plan =
        test_plan_read(ONE_CORE, SERVICE RATE
                       "run.queries: 2000\npolicy.per: partition\nplan.target.p99: 1 s\n"
                       "plan.vary: {cluster.machines: 1..2, cluster.mode: [sync, async]}\n");
    const PlanPurchase *purchase = test_plan_quickly(&plan);
    const PlanGround grounds[] = {PLAN_SIMULATED, PLAN_WASTEFUL, PLAN_IMPOSSIBLE, PLAN_IMPOSSIBLE};
    for (unsigned i = 0; i < G_N_ELEMENTS(grounds); i++)
        CU_ASSERT_EQUAL(plan_purchase_candidate(purchase, i)->finding.ground, grounds[i]);
    ASSERT_CONTAINS(plan_purchase_candidate(purchase, 3)->finding.message, "policy.per");
}
