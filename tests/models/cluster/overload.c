/* The verdict, and the capacity of a cluster that does not keep up. */
#include "tests/models/clusters.h"

#include <math.h>

#define EXPONENTIAL "work: {service: exponential(1)}\n"

/* The capacity rests on 40,000 service times or more, so 3% is six standard errors. */
static void check_overloaded(const char *sets, double capacity, ModelResource bottleneck)
{
    g_autoptr(ModelResult) result = test_cluster(EXPONENTIAL, sets);
    CU_ASSERT(result->verdict == SIM_VERDICT_OVERLOADED && result->outcome == SIM_RUN_COMPLETE);
    CU_ASSERT(isnan(result->latency.p99.value) && sim_estimate_has_interval(result->capacity));
    ASSERT_NEAR(result->capacity.value, capacity, 0.03 * capacity);
    CU_ASSERT_EQUAL(result->bottleneck, bottleneck);
}

TEST(overloaded_searchers_carry_a_query_for_each_service_time)
{
    check_overloaded("load.rate=4;cluster.n=3;cluster.p=2;run.queries=120000", 3, MODEL_SEARCHERS);
}

TEST(an_overloaded_broker_waits_for_the_slowest_of_its_searchers)
{
    check_overloaded("load.rate=0.7;cluster.k=1;cluster.p=4", 1 / (1 + 1 / 2. + 1 / 3. + 1 / 4.),
                     MODEL_BROKERS);
}

LONG_TEST(the_last_replica_to_finish_does_not_set_the_capacity)
{
    check_overloaded("load.rate=100;cluster.n=64", 64, MODEL_SEARCHERS);
    check_overloaded("load.rate=100;cluster.n=64;cluster.k=8", 64, MODEL_SEARCHERS);
    check_overloaded("load.rate=100;cluster.n=64;cluster.k=1;cluster.p=2", 64 / (1 + 1 / 2.),
                     MODEL_BROKERS);
}

TEST(supersteps_that_grow_without_bound_are_overloaded)
{
    check_overloaded("cluster.mode=sync;load.rate=1.25;run.queries=40000", 1, MODEL_SEARCHERS);
    check_overloaded("cluster.mode=sync;load.rate=2.5;cluster.n=2;run.queries=40000", 2,
                     MODEL_SEARCHERS);
    check_overloaded("cluster.mode=sync;load.rate=10;cluster.n=2", 2, MODEL_SEARCHERS);
}

LONG_TEST(supersteps_that_grow_slowly_are_never_called_stable)
{
    for (int seed = 0; seed < 6; seed++) {
        g_autofree char *sets =
            g_strdup_printf("load.rate=1.1;run.queries=40000;run.seed=%d", seed);
        g_autoptr(ModelResult) result =
            test_cluster(EXPONENTIAL "cluster: {mode: sync, p: 2}\ncosts.l: 0.5", sets);
        CU_ASSERT_NOT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
    }
}

TEST(long_supersteps_that_keep_up_are_stable)
{
    g_autoptr(ModelResult) result =
        test_cluster(EXPONENTIAL "cluster: {mode: sync, p: 2}\ncosts.l: 10\nrun.queries: 80000",
                     "load.rate=0.8");
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
}

TEST(a_large_cluster_that_is_still_filling_is_not_overloaded)
{
    /* At half its capacity it comes to hold 10,000 queries, and the run has only 5,000. */
    g_autoptr(ModelResult) result =
        test_cluster(EXPONENTIAL "cluster.n: 20000\nload.rate: 10000\nrun.queries: 5000", NULL);
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_UNDECIDED);
}

TEST(a_short_run_just_over_the_capacity_is_never_called_stable)
{
    for (int seed = 1; seed <= 20; seed++) {
        g_autofree char *sets =
            g_strdup_printf("load.rate=1.04;run.queries=3000;run.seed=%d", seed);
        g_autoptr(ModelResult) result = test_cluster("work.service: 1", sets);
        CU_ASSERT(result->verdict != SIM_VERDICT_STABLE);
    }
}
