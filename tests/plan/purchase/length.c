#include "plan/length.h"
#include "tests/models/scenarios.h"
#include "tests/plan/purchase/plans.h"

TEST(a_run_is_long_enough_for_whatever_comes_only_now_and_then)
{
    const struct {
        const char *sets;
        uint64_t queries;
    } cases[] = {
        {"", 10000},
        {"run.queries=500", 500},
        {"cluster.n=100", 20000},
        {"run.replications=40", 100000},
        {"load.users=5000", 200000},
        {"load.bursts.factor=2;load.bursts.lasts=1 s;load.bursts.every=10 s", 200000},
        {"faults.pause.every=9 s;faults.pause.takes=1 s", 100000},
        {"faults.pause.every=9 s;faults.pause.takes=1 s;cluster.n=50", 20000},
        {"faults.pause.every=9 s;faults.pause.takes=1 s;run.queries=50000", 50000},
        {"faults.failure=199 s;faults.repair=1 s", 2000000},
        {"faults.failure=200 s;faults.repair=1 s", 10000}, /* too rare to wait for */
        {"faults.restart.at=1 h;run.queries=700000", 700000},
        {"faults.restart.at=100 s;faults.restart.takes=10 s", 200000},
        {"policy.timeout=1 s;policy.retries=2;policy.backoff=10 s", 150000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelScenario) scenario =
            test_scenario(SERVICE "load.rate: 100/s\n", cases[i].sets);
        uint64_t shortest = plan_shortest_run(scenario, &(PlanTarget){0});
        ASSERT_NEAR((double)plan_allow_for_traffic(scenario, shortest, shortest),
                    (double)cases[i].queries, 1);
    }
}

TEST(a_rare_refusal_needs_a_run_in_which_it_would_be_seen)
{
    g_autoptr(ModelScenario) scenario = test_scenario(SERVICE RATE, NULL);
    CU_ASSERT_EQUAL(plan_shortest_run(scenario, &(PlanTarget){.most[PLAN_REFUSED] = 1.0 / 1024}),
                    51200);
}

static PlanFinding first_run(const TestPlan *plan)
{
    PlanBench bench = {.brief = plan->brief};
    PlanCandidate candidate = {0};
    plan_trial_run(&bench, &candidate, (PlanConditions){0});
    return candidate.finding;
}

TEST(a_pause_that_a_short_run_would_miss_fails_the_target)
{
    /* The first comes after 3,000 queries, and one in 21 arrives during a pause. */
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, "work.service: 100 us\n"
                                                     "load.rate: 250/s\n"
                                                     "faults.pause: {every: 12 s, takes: 600 ms}\n"
                                                     "run.queries: 15000\n"
                                                     "plan.target.p99: 10 ms\n");
    CU_ASSERT(first_run(&plan).measures.of[PLAN_P99].value > 0.3);
}

TEST(a_replay_is_judged_whole_under_a_limit_on_the_run)
{
    /* A quiet 10,000 queries, and then a rush at twice the capacity. */
    g_autoptr(GString) times = g_string_new(NULL);
    for (int i = 0; i < 14000; i++)
        g_string_append_printf(times, "%d ms\n", 20 * MIN(i, 10000) + 5 * MAX(i - 10000, 0));
    test_write("plan/rush.txt", times->str);
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, SERVICE "load.replay.file: rush.txt\n"
                                                             "run.queries: 14000\n"
                                                             "plan.target.p99: 1 s\n");
    PlanFinding finding = first_run(&plan);
    CU_ASSERT_EQUAL(finding.queries, 14000);
    CU_ASSERT_EQUAL(finding.judgement, PLAN_FAILS);
}
