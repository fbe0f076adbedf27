/* Bursts, against the MMPP/M/1 queue.
 * A random figure is allowed three or more of the standard deviations that it has over seeds. */
#include "tests/models/clusters.h"

#define BURSTY                                                                                     \
    "work.service: exponential(1)\n"                                                               \
    "load: {rate: 0.5, bursts: {factor: 4, lasts: 5, every: 25}}\n"

/* The chain of (queries, bursting), cut off where it is never reached, is solved by Gauss-Seidel.
 * Little's law then gives the latency. Service is at rate 1. */
static double exact_latency(double calm, double high, double begin, double end)
{
    enum { LEVELS = 120, SWEEPS = 3000 };
    double arrive[] = {calm, high}, leave[] = {begin, end}, chance[LEVELS + 1][2] = {{1, 1}};
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int level = 0; level < LEVELS; level++)
            for (int state = 0; state < 2; state++)
                chance[level][state] =
                    ((level ? chance[level - 1][state] * arrive[state] : 0) +
                     chance[level + 1][state] + chance[level][!state] * leave[!state]) /
                    ((level + 1 < LEVELS ? arrive[state] : 0) + (level > 0) + leave[state]);
    double queries = 0, rate = 0;
    for (int level = 0; level < LEVELS; level++) {
        queries += level * (chance[level][0] + chance[level][1]);
        rate += chance[level][0] * calm + chance[level][1] * high;
    }
    return queries / rate;
}

TEST(bursts_keep_the_mean_rate_and_queue_as_the_markov_chain_does)
{
    ASSERT_NEAR(exact_latency(0.5, 0.5, 0.05, 0.2), 2, 1e-6); /* M/M/1 */
    /* A fifth of the time is at four times the calm rate, which is therefore 0.5 / 1.6. */
    double exact = exact_latency(0.3125, 1.25, 1 / 20.0, 1 / 5.0);
    g_autoptr(ModelResult) result = test_cluster(BURSTY, "run.queries=400000");
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
    CU_ASSERT(exact > 3);
    ASSERT_NEAR(result->latency.mean.value, exact, 0.04 * exact);
    ASSERT_NEAR(result->throughput.value, 0.5, 0.007);
    ASSERT_NEAR(model_result_figure(result, "bursts")->estimate.value, 400000 / 0.5 / 25, 600);
}

TEST(a_run_to_a_precision_waits_for_rare_bursts)
{
    g_autoptr(ModelResult) result =
        test_cluster(BURSTY, "work.service=0.01;load.bursts.every=1000;run.precision=20%");
    CU_ASSERT(model_result_figure(result, "bursts")->estimate.value > 150);
    CU_ASSERT_EQUAL(result->warnings->len, 0);
}

TEST(a_run_within_one_burst_or_calm_gives_no_verdict)
{
    for (int seed = 1; seed <= 6; seed++) {
        g_autofree char *sets = g_strdup_printf("load.rate=0.8;load.bursts.lasts=5e4;load.bursts."
                                                "every=1e5;run.queries=5000;run.seed=%d",
                                                seed);
        g_autoptr(ModelResult) result = test_cluster(BURSTY, sets);
        CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_UNDECIDED);
        ASSERT_CONTAINS(result->warnings->pdata[0], "fewer than 100 bursts");
    }
}

TEST(a_mean_rate_past_the_capacity_is_overload)
{
    g_autoptr(ModelResult) result = test_cluster(BURSTY, "load.rate=1.5");
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
    ASSERT_NEAR(result->capacity.value, 1, 0.03);
}

TEST(bursts_that_cannot_be_are_refused)
{
    ASSERT_CONTAINS(test_scenario_refusal(BURSTY, "load.bursts.lasts=25"),
                    "below load.bursts.every");
    ASSERT_CONTAINS(test_scenario_refusal(SERVICE RATE "load.bursts.factor: 2", NULL),
                    "needs load.bursts.lasts");
    ASSERT_CONTAINS(test_scenario_refusal(SERVICE USERS "load.bursts.factor: 2", NULL),
                    "needs load.rate");
    ASSERT_CONTAINS(test_scenario_refusal(BURSTY, "load.bursts.lasts=1e-9;load.bursts.every=1e-8"),
                    "bursts for each query");
}
