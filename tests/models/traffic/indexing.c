/* Background indexing, against the M/G/1 queue with two classes.
 * A random figure is allowed three or more of the standard deviations that it has over seeds. */
#include "tests/models/clusters.h"

#define QUERIES "work.service: exponential(10 ms)\nload.rate: 40/s\nrun.queries: 120000\n"

/* Pollaczek and Khinchine: the wait is the sum of rate x E[S^2] / 2, over 1 - load. */
TEST(queries_wait_behind_batches_as_in_a_queue_with_two_classes)
{
    g_autoptr(ModelResult) result =
        test_cluster(QUERIES "load.indexing: {rate: 100/s, time: 2 ms, batch: 25}", NULL);
    double wait_s = (40 * 2 * 0.01 * 0.01 + 4 * 0.05 * 0.05) / 2 / (1 - 0.4 - 0.2);
    ASSERT_NEAR(result->latency.mean.value, 0.01 + wait_s, 0.04 * (0.01 + wait_s));
    ASSERT_NEAR(result->utilisation[MODEL_CORES], 0.6, 0.01);
    ASSERT_NEAR(model_result_figure(result, "indexing")->estimate.value, 0.2, 0.01);
}

TEST(partitions_share_the_documents_and_replicas_each_index_them_all)
{
    g_autoptr(ModelResult) result =
        test_cluster(QUERIES "load.indexing: {rate: 400/s, time: 2 ms, batch: 5}",
                     "cluster.n=3;cluster.p=4;machine.speed=2;run.queries=3000");
    ASSERT_NEAR(model_result_figure(result, "indexing")->estimate.value, 400 * 0.002 / 4 / 2,
                0.004);
}

/* 200 documents a second of 100 kB take a fifth of 100 MB/s. */
TEST(batches_are_written_to_the_disk_if_there_is_one)
{
    const char *text =
        QUERIES "load.indexing: {rate: 200/s, time: 1 us, written: 100 kB, batch: 4}";
    g_autoptr(ModelResult) result =
        test_cluster(text, "machine.disk.bandwidth=100 MB/s;run.queries=10000");
    ASSERT_NEAR(result->utilisation[MODEL_DISKS], 0.2, 0.008);
    g_autoptr(ModelScenario) diskless = test_scenario(text, NULL);
    ASSERT_CONTAINS(diskless->warnings->pdata[0], "load.indexing.written is not used");
}

TEST(indexing_can_overload_a_cluster_that_the_queries_alone_would_not)
{
    g_autoptr(ModelResult) result = test_cluster(
        QUERIES "load.indexing: {rate: 100/s, time: 8 ms, batch: 5}", "run.queries=20000");
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
}

TEST(batches_that_outlast_the_queries_are_outside_the_utilisation)
{
    g_autoptr(ModelResult) result = test_cluster(QUERIES "load.indexing: {rate: 100/s, time: 9 ms}",
                                                 "load.rate=400/s;run.queries=2000");
    ASSERT_NEAR(result->utilisation[MODEL_CORES], 1, 0.005); /* it starts idle */
}

TEST(indexing_that_alone_would_fill_a_machine_is_refused)
{
    static const char *const cases[][2] = {
        {"machine.cores=2", "(accepted)"},
        {"machine.cores=1", "load.indexing.rate: indexing alone needs 100% of machine 1's cores"},
        {"cluster.p=3;cluster.placement=[1, 2, 2];machine.speed=0.5", "133% of machine 2's cores"},
        {"machine.cores=2;machine.disk.bandwidth=50 kB/s", "200% of machine 1's disk"},
        {"machine.cores=2;machine.disk.parallel=1;machine.disk.latency=30 ms", "300% of"},
    };
    const char *text = QUERIES "load.indexing: {rate: 100/s, time: 10 ms, written: 1 kB}";
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(test_scenario_refusal(text, cases[i][0]), cases[i][1]);
}

TEST(indexing_that_is_half_described_or_endless_is_refused)
{
    ASSERT_CONTAINS(test_scenario_refusal(QUERIES "load.indexing.rate: 5/s", NULL),
                    "load.indexing.rate needs load.indexing.time");
    ASSERT_CONTAINS(test_scenario_refusal(QUERIES "load.indexing: {rate: 1e9/s, time: 1 ns}", NULL),
                    "raise load.indexing.batch");
    ASSERT_CONTAINS(test_scenario_refusal(QUERIES "load.indexing: {rate: 0, time: 1 ms}", NULL),
                    "(accepted)");
}
