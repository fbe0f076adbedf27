/* The cluster against the queues whose answers are known. Every mean service time is 1.
 * A random figure is allowed three or more of the standard deviations that it has over seeds. */
#include "tests/models/clusters.h"

#include <math.h>

#define EXPONENTIAL "work: {service: exponential(1)}\nrun: {queries: 120000}\n"

TEST(one_broker_and_one_searcher_are_an_mm1_queue)
{
    /* The response time is exponential, with a mean of 1 / (1 - 0.5). */
    g_autoptr(ModelResult) result = test_cluster(EXPONENTIAL "load: {rate: 0.5}", "cluster.k=1");
    CU_ASSERT(result->verdict == SIM_VERDICT_STABLE && result->queries == 120000);
    CU_ASSERT(test_agrees(result->throughput, 0.5, 0.03));
    CU_ASSERT(test_agrees(result->latency.mean, 2, 0.08));
    CU_ASSERT(test_agrees(result->latency.p50, 2 * log(2), 0.08));
    CU_ASSERT(test_agrees(result->latency.p95, 2 * log(20), 0.12));
    CU_ASSERT(test_agrees(result->latency.p99, 2 * log(100), 0.2));
    ASSERT_NEAR(result->utilisation[MODEL_SEARCHERS], 0.5, 0.01);
    CU_ASSERT_EQUAL(result->bottleneck, MODEL_SEARCHERS);
}

LONG_TEST(replicas_with_one_broker_each_are_an_mmc_queue_in_every_protocol_and_mode)
{
    for (const char *const *variant = test_variants; *variant; variant++) {
        g_autoptr(ModelResult) result =
            test_cluster(EXPONENTIAL "load: {rate: 2.4}\ncluster: {n: 4, k: 1}", *variant);
        CU_ASSERT(test_agrees(result->latency.mean, test_mmc_response(4, 2.4), 0.05));
        ASSERT_NEAR(result->utilisation[MODEL_BROKERS], 0.6, 0.01);
    }
}

TEST(two_partitions_are_a_fork_join_queue)
{
    /* Nelson and Tantawi, "Approximate analysis of fork/join synchronization in parallel queues",
     * give the exact mean for two servers. */
    const double load = 0.5;
    g_autoptr(ModelResult) result = test_cluster(EXPONENTIAL "load: {rate: 0.5}", "cluster.p=2");
    CU_ASSERT(test_agrees(result->latency.mean, (12 - load) / 8 / (1 - load), 0.06));
}

/* By mean value analysis: a user who arrives finds the queue of a system with one user fewer.
 * Only the mean of the think time matters. */
static double repairman_response(int users, double think)
{
    double queue = 0, response = 0;
    for (int present = 1; present <= users; present++) {
        response = 1 + queue;
        queue = present * response / (think + response);
    }
    return response;
}

TEST(users_who_think_are_the_machine_repairman)
{
    double response = repairman_response(10, 10), throughput = 10 / (10 + response);
    g_autoptr(ModelResult) result =
        test_cluster(EXPONENTIAL "load: {users: 10, think: exponential(10)}", NULL);
    CU_ASSERT(test_agrees(result->latency.mean, response, 0.06));
    CU_ASSERT(test_agrees(result->throughput, throughput, 0.03));
    ASSERT_NEAR(result->utilisation[MODEL_SEARCHERS], throughput, 0.01);
}

TEST(users_who_share_each_superstep_get_what_the_searcher_can_serve)
{
    g_autoptr(ModelResult) result =
        test_cluster("work: {service: 1}\nload: {users: 1000}", "cluster.mode=sync");
    ASSERT_NEAR(result->throughput.value, 1, 1e-9);
    ASSERT_NEAR(result->latency.mean.value, 1000, 1e-9);
}

TEST(users_are_out_of_step_from_the_start)
{
    /* Those who began together would still come in a convoy, after these few queries each. */
    static const char *const thinks[] = {"load.think=10000", "load.think=exponential(10000)"};
    for (size_t i = 0; i < G_N_ELEMENTS(thinks); i++) {
        g_autoptr(ModelResult) result = test_cluster(
            "work.service: exponential(1)\nload.users: 3000\nrun.queries: 30000", thinks[i]);
        CU_ASSERT(test_agrees(result->latency.mean, repairman_response(3000, 10000), 0.12));
    }
}

TEST(thinking_after_the_last_answer_is_not_idle_time)
{
    /* Part of a spell of thinking comes before the service, and a whole one after it. */
    g_autoptr(ModelResult) result =
        test_cluster("work: {service: 1}\nload: {users: 1, think: 9}\nrun: {queries: 1}", NULL);
    CU_ASSERT(result->utilisation[MODEL_SEARCHERS] > 0.1);
}
