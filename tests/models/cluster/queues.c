/* The queues that charts show, against queueing theory. */
#include "tests/models/clusters.h"

static const char half_loaded[] = "work: {service: exponential(10 ms)}\nload: {rate: 50/s}\n"
                                  "run: {queries: 100000, replications: 1}\n";

static double mean_of(const ModelResult *result, ModelQueue queue)
{
    unsigned count = petri_census_stretches(result->queues);
    double sum = 0;
    for (unsigned i = 0; i < count; i++)
        sum += petri_census_mean(result->queues, queue, i);
    return sum / count;
}

static ModelResult *outline(const char *text, const char *sets)
{
    return test_cluster_with(NULL, (ModelRunOptions){.outlines = true}, text, sets);
}

/* A half-loaded M/M/1 holds 1 job, of which 1/2 waits. The tolerances are four standard errors. */
TEST(with_one_broker_the_queue_is_in_front_of_it)
{
    g_autoptr(ModelResult) result = outline(half_loaded, "cluster.k=1");
    ASSERT_NEAR(mean_of(result, MODEL_WAITING), 0.5, 0.06);
    ASSERT_NEAR(mean_of(result, MODEL_IN_FLIGHT), 0.5, 0.02);
    CU_ASSERT_EQUAL(mean_of(result, MODEL_REQUESTS), 0);
}

TEST(with_unlimited_brokers_the_queue_is_at_the_searcher)
{
    g_autoptr(ModelResult) result = outline(half_loaded, "cluster.k=unlimited");
    CU_ASSERT_EQUAL(mean_of(result, MODEL_WAITING), 0);
    ASSERT_NEAR(mean_of(result, MODEL_IN_FLIGHT), 1, 0.07);
    ASSERT_NEAR(mean_of(result, MODEL_REQUESTS), 0.5, 0.06);
}

TEST(a_queue_is_seen_behind_a_balancer)
{
    g_autoptr(ModelResult) balanced = outline(half_loaded, "cluster.k=1;policy.routing=random");
    ASSERT_NEAR(mean_of(balanced, MODEL_WAITING), 0.5, 0.06);
}

TEST(a_request_that_is_still_being_sent_does_not_wait_at_a_searcher)
{
    g_autoptr(ModelResult) result =
        outline("cluster: {p: 4}\nwork: {service: 1}\ncosts: {l: 10}\nload: {users: 1}\n"
                "run: {queries: 100}\n",
                "");
    ASSERT_NEAR(mean_of(result, MODEL_IN_FLIGHT), 1, 1e-9);
    CU_ASSERT_EQUAL(mean_of(result, MODEL_REQUESTS), 0);
}

TEST(outlines_are_kept_only_on_request_and_change_no_result)
{
    const char *text = "cluster: {n: 2, k: 3, p: 3}\nwork: {service: exponential(10 ms)}\n"
                       "costs: {l: 1 ms}\nload: {rate: 40/s}\nrun: {queries: 3000}\n";
    for (const char *const *variant = test_variants; *variant; variant++) {
        g_autoptr(ModelResult) plain = test_cluster(text, *variant);
        g_autoptr(ModelResult) outlined = outline(text, *variant);
        CU_ASSERT(!plain->queues && !plain->latency_outline);
        CU_ASSERT_EQUAL(outlined->firings, plain->firings);
        CU_ASSERT_EQUAL(outlined->latency.mean.value, plain->latency.mean.value);
        CU_ASSERT_EQUAL(outlined->mean_searcher_utilisation, plain->mean_searcher_utilisation);
    }
}
