/* How long work takes: its spread, cold and drifting machines, and a second phase.
 * A random figure is allowed three or more of the standard deviations that it has over seeds. */
#include "tests/models/clusters.h"

#include <math.h>

#define LONE "load: {users: 1}\nrun: {queries: 8000}\n"

TEST(a_service_time_shrinks_with_the_shard_and_a_fixed_cost_does_not)
{
    g_autoptr(ModelResult) result =
        test_cluster("work: {service: 12, service_partitions: 2}\ncosts.request: 1\ncluster.p: 8\n"
                     "load.users: 1\nrun.queries: 10",
                     NULL);
    ASSERT_NEAR(result->latency.mean.value, 12.0 * 2 / 8 + 1, 1e-9);
}

TEST(with_one_draw_for_a_query_no_partition_straggles)
{
    /* The greatest of four exponentials has the mean 1 + 1/2 + 1/3 + 1/4. */
    const char *text = "work.service: exponential(1)\ncluster.p: 4\n" LONE;
    g_autoptr(ModelResult) apart = test_cluster(text, NULL);
    g_autoptr(ModelResult) alike = test_cluster(text, "work.service_draw=query");
    CU_ASSERT(test_agrees(apart->latency.mean, 25.0 / 12, 0.08));
    CU_ASSERT(test_agrees(alike->latency.mean, 1, 0.09));
}

TEST(a_spread_lengthens_a_queue_as_pollaczek_and_khinchine_say)
{
    /* The wait is load / (1 - load) x (1 + spread^2) / 2. A lognormal factor has the median
     * 1 / sqrt(1 + spread^2). */
    const char *text = "work.service: 0.6\ncosts: {request: 0.4, spread: 50%}\nload.rate: 0.5\n"
                       "run.queries: 30000";
    g_autoptr(ModelResult) alone = test_cluster(text, NULL);
    g_autoptr(ModelResult) placed = test_cluster(text, "machine.cores=1");
    CU_ASSERT(test_agrees(alone->latency.mean, 1.625, 0.09));
    ASSERT_NEAR(placed->latency.mean.value, alone->latency.mean.value, 1e-6);
    g_autoptr(ModelResult) ranked =
        test_cluster("work.service: 1\ncosts.spread: 50%\n" LONE, "cluster.protocol=ranker");
    CU_ASSERT(test_agrees(ranked->latency.mean, 1, 0.06));
    CU_ASSERT(test_agrees(ranked->latency.p50, 1 / sqrt(1.25), 0.07));
}

TEST(the_keys_of_a_service_need_one)
{
    ASSERT_CONTAINS(test_scenario_refusal(INDEX RATE, "work.service_partitions=2"),
                    "needs work.service");
}

TEST(a_cold_machine_settles_where_its_slowing_and_its_idleness_agree)
{
    /* The busy share U solves U = 0.25 (1 + 1 x (1 - U)), which is 0.4. A full machine is warm. */
    const char *text = "work.service: 100 us\nmachine.cold: 100%\nrun.queries: 20000\n";
    g_autoptr(ModelResult) light = test_cluster(text, "load.rate=2500/s");
    g_autoptr(ModelResult) full = test_cluster(text, "load.users=2");
    g_autoptr(ModelResult) lone = test_cluster(text, "load.users=1;load.think=10 s;run.queries=99");
    ASSERT_NEAR(light->utilisation[MODEL_CORES], 0.4, 0.015);
    ASSERT_NEAR(full->throughput.value, 10000, 20);
    ASSERT_NEAR(lone->latency.p50.value, 200e-6, 1e-6);
}

TEST(a_second_phase_visits_the_partitions_that_hold_a_result_unless_there_is_only_one)
{
    /* Two results miss one of four partitions with the chance 9/16. */
    const char *text = "work.service: 0\ncosts.request: 1\ncluster.fetch_size: 2\n" LONE;
    g_autoptr(ModelResult) four = test_cluster(text, "cluster.p=4");
    g_autoptr(ModelResult) placed = test_cluster(text, "cluster.p=4;cluster.machines=1");
    g_autoptr(ModelResult) one = test_cluster(text, NULL);
    ASSERT_NEAR(four->cost.fixed, 4 * (1 + 7.0 / 16), 0.045); /* four standard errors */
    CU_ASSERT(test_agrees(placed->latency.mean, 4 * (1 + 7.0 / 16), 0.03));
    ASSERT_NEAR(one->latency.mean.value, 1, 1e-9);
    ASSERT_CONTAINS(test_scenario_refusal(text, "cluster.protocol=ranker"),
                    "needs cluster.protocol: merge");
}

TEST(a_drifting_speed_leaves_the_capacity_and_spreads_the_times)
{
    /* The speed is even between a and b, and a spell answers in proportion to it. So half of the
     * queries meet a speed below the root of (a^2 + b^2) / 2, and none meets one below a. There are
     * 1,000 spells, so the mean speed has a standard error of 1%. */
    const char *text = "work.service: 1\nload.users: 1\nrun.queries: 20000\n"
                       "machine.drift: {spread: 30%, spell: 20}";
    double a = 1 - 0.3 * sqrt(3), b = 1 + 0.3 * sqrt(3);
    g_autoptr(ModelResult) result = test_cluster(text, NULL);
    ASSERT_NEAR(result->throughput.value, 1, 0.04);
    ASSERT_NEAR(result->latency.p50.value, 1 / sqrt((a * a + b * b) / 2), 0.04);
    ASSERT_NEAR(result->latency.p99.value, 1 / sqrt(0.99 * a * a + 0.01 * b * b), 0.08);
    ASSERT_CONTAINS(test_scenario_refusal(text, "machine.drift.spell=0"), "a time above 0");
    ASSERT_CONTAINS(test_scenario_refusal(text, "machine.drift.spread=51%"), "50%");
}
