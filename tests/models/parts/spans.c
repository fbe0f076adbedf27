/* What outlasts a run, or would be left out of it: back-offs, a restart and abandoned work. */
#include "models/parts/traffic/breakdown.h"
#include "tests/models/clusters.h"

#include <string.h>

static bool warns(const ModelResult *result, const char *words)
{
    for (unsigned i = 0; i < result->warnings->len; i++) {
        if (strstr(result->warnings->pdata[i], words))
            return true;
    }
    return false;
}

/* It serves 100 of its 125 arrivals a second. */
#define BACKING_OFF                                                                                \
    "work.service: 10 ms\nload.rate: 125/s\ncluster: {k: 1, queue: 10}\n"                          \
    "policy: {retries: 3, backoff: 2 s}\n"

TEST(a_run_that_is_short_beside_its_back_offs_is_undecided_and_busy_while_it_is_loaded)
{
    g_autoptr(ModelResult) result = test_cluster(BACKING_OFF, "run.queries=1500");
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_UNDECIDED);
    CU_ASSERT(warns(result, "too short for policy.backoff"));
    CU_ASSERT(isnan(result->refused.value));
    ASSERT_NEAR(result->utilisation[MODEL_SEARCHERS], 1, 0.02);
}

TEST(a_run_that_chooses_its_length_outlasts_its_back_offs)
{
    g_autoptr(ModelResult) result = test_cluster(BACKING_OFF, "run.precision=20%");
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
    ASSERT_NEAR(result->refused.value, 0.2, 0.02);
}

TEST(back_offs_that_nobody_takes_need_no_time)
{
    g_autoptr(ModelResult) result =
        test_cluster(BACKING_OFF, "run.queries=1500;load.rate=20/s;policy.backoff=1 h");
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
}

TEST(the_capacity_is_the_bottlenecks_whatever_is_abandoned_or_put_off)
{
    /* The slow machine serves 5 a second, and gets a quarter of the queries. */
#define ONE_SLOW "load.rate=60/s;cluster.n=4;faults.slow.factor=20;"
    static const struct {
        const char *sets;
        double capacity;
    } cases[] = {
        {"load.rate=150/s;policy.timeout=1 s;policy.retries=8;policy.backoff=5 s;run.queries=3000",
         100},
        {"load.users=8;cluster.p=2;policy.partial_after=50 ms;run.queries=3000", 100},
        {"load.users=8;cluster.p=2;policy.partial_after=50 ms", 100},
        {ONE_SLOW "policy.timeout=200 ms;policy.retries=2;run.queries=3000", 20},
        {ONE_SLOW "policy.hedge_after=50 ms", 20},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelResult) result = test_cluster("work.service: 10 ms", cases[i].sets);
        CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
        ASSERT_NEAR(result->capacity.value, cases[i].capacity, 0.03 * cases[i].capacity);
    }
}

TEST(users_who_abandon_less_than_the_cluster_clears_are_stable)
{
    g_autoptr(ModelResult) result =
        test_cluster("work.service: exponential(10 ms)\nload.users: 4\ncluster.p: 2\n"
                     "policy.partial_after: 50 ms\nrun.queries: 5000",
                     NULL);
    CU_ASSERT(result->partial.value > 0);
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
}

#define RESTARTING "work.service: 10 ms\nload.rate: 50/s\nfaults.restart.takes: 20 s\n"

TEST(a_restart_counts_in_full_wherever_it_falls_in_the_span)
{
    /* As a fluid, 1,000 queries pile up in 20 s and clear in 20 more: 20,000 s of waiting. */
    static const char *const cases[] = {"faults.restart.at=0 s", "faults.restart.at=60 s",
                                        "faults.restart.at=0 s;run.queries=50000"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelResult) result = test_cluster(RESTARTING, cases[i]);
        double mean = 0.015 + 20000 / (50 * model_result_figure(result, "span")->estimate.value);
        CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
        ASSERT_NEAR(result->latency.mean.value, mean, 0.1 * mean);
    }
}

TEST(an_early_restart_counts_in_the_classes_and_in_the_explanation_too)
{
    g_autoptr(ModelResult) result = test_cluster_with(
        NULL, (ModelRunOptions){.explains = MODEL_EXPLAIN_ALL},
        RESTARTING "load.classes: {a: {share: 50%}, b: {share: 50%}}\n", "faults.restart.at=0 s");
    double mean = result->latency.mean.value;
    ASSERT_NEAR(model_times_total(&result->explanation.mean), mean, 1e-9 * mean);
    for (int i = 0; i < 2; i++)
        ASSERT_NEAR(result->breakdown->classes[i].mean.value, mean, 0.1 * mean);
}

TEST(a_restart_that_outlasts_the_arrivals_is_undecided_and_its_late_answers_count)
{
    /* The arrivals of the last 20 s of 200 wait 50 s for the machine, and then 5 for each other. */
    g_autoptr(ModelResult) result = test_cluster(
        RESTARTING, "faults.restart.at=180 s;faults.restart.takes=60 s;run.queries=50000");
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_UNDECIDED);
    CU_ASSERT(warns(result, "ended before the restart did"));
    ASSERT_NEAR(result->latency.mean.value, 5.5, 0.7);

    g_autoptr(ModelResult) missed =
        test_cluster(RESTARTING, "faults.restart.at=1 h;run.queries=2000");
    CU_ASSERT_EQUAL(missed->verdict, SIM_VERDICT_UNDECIDED);
    CU_ASSERT(warns(missed, "ended before faults.restart.at"));
}
