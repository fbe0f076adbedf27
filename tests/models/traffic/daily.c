/* The daily curve, against M/M/1 in each hour and against a fluid's backlog.
 * A random figure is allowed three or more of the standard deviations that it has over seeds. */
#include "models/parts/traffic/breakdown.h"
#include "tests/models/clusters.h"

#define SERVER "work.service: exponential(10 ms)\n"
#define SLOW SERVER "load: {rate: 40/s, daily: {curve: [20, 40, 70, 30]}}\n"
/* The backlog grows at 50/s, falls at 30/s, and is gone two sevenths into the fourth period. */
#define PEAKED SERVER "load: {rate: 62/s, daily: {curve: [20, 150, 70, 30, 40]}}\n"

LONG_TEST(each_period_of_a_slow_curve_is_the_queue_of_its_rate)
{
    static const double rates[] = {20, 40, 70, 30};
    g_autoptr(ModelResult) result = test_cluster(SLOW, "run.queries=400000");
    const ModelBreakdown *day = result->breakdown;
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
    CU_ASSERT(day->scale < 0.1 && day->peak == 2);
    double mean_s = 0;
    for (int i = 0; i < 4; i++) {
        double exact_s = 1 / (100 - rates[i]);
        ASSERT_NEAR(day->periods[i].start, i * 6 * 3600, 1e-6);
        ASSERT_NEAR(day->periods[i].rate, rates[i], 0.02 * rates[i]);
        ASSERT_NEAR(day->periods[i].throughput.value, rates[i], 0.02 * rates[i]);
        ASSERT_NEAR(day->periods[i].mean.value, exact_s, 0.05 * exact_s);
        ASSERT_NEAR(day->periods[i].p95.value, log(20) * exact_s, 0.07 * log(20) * exact_s);
        mean_s += rates[i] / 160 * exact_s;
    }
    ASSERT_NEAR(result->latency.mean.value, mean_s, 0.04 * mean_s);
    CU_ASSERT(result->latency.mean.low < mean_s && mean_s < result->latency.mean.high);
    ASSERT_NEAR(result->throughput.value, 40, 0.3);
}

LONG_TEST(a_day_is_lengthened_until_it_is_precise)
{
    g_autoptr(ModelResult) result = test_cluster(SLOW, NULL);
    CU_ASSERT(result->verdict == SIM_VERDICT_STABLE && result->outcome == SIM_RUN_COMPLETE);
    CU_ASSERT(sim_estimate_is_precise(result->latency.mean, 0.05));
    CU_ASSERT(sim_estimate_is_precise(result->breakdown->periods[2].mean, 0.1));
}

TEST(an_overloaded_peak_is_told_from_the_hours_that_clear_it)
{
    static const ModelPeriodState states[] = {MODEL_KEEPS_UP, MODEL_FALLS_BEHIND, MODEL_CATCHES_UP,
                                              MODEL_CLEARS, MODEL_KEEPS_UP};
    g_autoptr(ModelResult) result = test_cluster(PEAKED, NULL);
    const ModelSlice *periods = result->breakdown->periods;
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
    for (int i = 0; i < 5; i++) {
        CU_ASSERT_EQUAL(periods[i].state, states[i]);
        CU_ASSERT_EQUAL(isnan(periods[i].mean.value) != 0, states[i] != MODEL_KEEPS_UP);
    }
    ASSERT_NEAR(result->capacity.value, 100, 2);
    ASSERT_NEAR(periods[1].backlog, 50 * 86400 / 5.0, 0.12 * 50 * 86400 / 5);
    ASSERT_NEAR(periods[4].mean.value, 1 / 60.0, 0.002);
}

TEST(every_period_past_the_capacity_is_overloaded_however_slightly)
{
    g_autoptr(ModelResult) result =
        test_cluster(SERVER "load: {rate: 78/s, daily: {curve: [20, 104, 140, 104, 80, 20]}}\n",
                     "run.queries=50000");
    for (int i = 0; i < 6; i++)
        CU_ASSERT_EQUAL(result->breakdown->periods[i].state == MODEL_FALLS_BEHIND,
                        i >= 1 && i <= 3);
}

/* One that arrives t into the peak finds 50 t ahead of it, and so waits t / 2. */
TEST(a_full_day_gives_the_waits_behind_the_backlog)
{
    g_autoptr(ModelResult) result = test_cluster(PEAKED, "load.daily.day=250 s;run.day=full");
    CU_ASSERT(result->breakdown->scale == 1 && result->breakdown->cycles == 6);
    ASSERT_NEAR(result->breakdown->periods[1].mean.value, 50 / 4.0, 0.7);
}

TEST(a_mean_rate_past_the_capacity_never_clears)
{
    g_autoptr(ModelResult) result = test_cluster(PEAKED, "load.rate=120/s");
    for (int i = 0; i < 5; i++)
        CU_ASSERT(result->breakdown->periods[i].state == MODEL_FALLS_BEHIND ||
                  result->breakdown->periods[i].state == MODEL_CATCHES_UP);
    ASSERT_NEAR(result->capacity.value, 100, 2);
}

/* M/M/1/K refuses (1 - r) r^K / (1 - r^(K + 1)). Here K is one broker and four places. */
TEST(a_bounded_queue_refuses_at_the_peak)
{
    g_autoptr(ModelResult) result =
        test_cluster(PEAKED, "cluster.k=1;cluster.queue=4;run.queries=60000");
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
    ASSERT_NEAR(result->breakdown->periods[1].refused.value, -0.5 * pow(1.5, 5) / (1 - pow(1.5, 6)),
                0.015);
    CU_ASSERT(result->breakdown->periods[0].refused.value < 0.003);
}

TEST(a_low_rate_runs_whole_days_and_an_hour_may_be_empty)
{
    g_autoptr(ModelResult) result = test_cluster(
        SERVER "load: {rate: 0.01/s, daily: {curve: [0, 1, 3, 0]}}\n", "run.queries=30000");
    const ModelBreakdown *days = result->breakdown;
    CU_ASSERT(days->scale == 1 && days->cycles == 6 * 5);
    CU_ASSERT(days->periods[0].arrivals == 0 && days->periods[3].arrivals == 0);
    ASSERT_NEAR((double)days->whole.arrivals, 30 * 864, 4 * sqrt(30 * 864));
    ASSERT_NEAR(days->periods[2].rate, 0.03, 0.001);
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
}

TEST(bursts_ride_on_the_curve)
{
    g_autoptr(ModelResult) both = test_cluster(
        SLOW "load.bursts: {factor: 4, lasts: 50 ms, every: 250 ms}", "run.queries=200000");
    g_autoptr(ModelResult) peak =
        test_cluster(SERVER "load: {rate: 70/s, bursts: {factor: 4, lasts: 50 ms, every: 250 ms}}",
                     "run.queries=100000");
    const ModelSlice *slice = &both->breakdown->periods[2];
    ASSERT_NEAR(slice->rate, 70, 2);
    ASSERT_NEAR(slice->mean.value, peak->latency.mean.value, 0.2 * peak->latency.mean.value);
    CU_ASSERT(slice->mean.value > 1.5 / 30);
}

TEST(a_peak_ratio_makes_a_curve_with_that_peak)
{
    g_autoptr(ModelScenario) scenario = test_scenario(SERVER RATE "load.daily.peak: 3", NULL);
    ModelNumbers curve = scenario->load.daily.curve;
    double sum = 0;
    for (size_t hour = 0; hour < curve.count; hour++) {
        sum += curve.each[hour];
        CU_ASSERT(curve.each[hour] > 0 && curve.each[hour] <= curve.each[14]);
    }
    ASSERT_NEAR(sum, 24, 1e-9);
    ASSERT_NEAR(curve.each[14], 3, 1e-9);
}

TEST(days_that_cannot_be_are_refused)
{
    static const char *const cases[][2] = {
        {"load.daily.curve=[0, 0]", "no query would arrive"},
        {"load.daily.curve=[1]", "list from 2 to 168"},
        {"load.daily.curve=[1, -2]", "value 2: "},
        {"load.daily.curve=[1, 2%]", "differs in its unit"},
        {"load.daily.day=1 ms", "less than one query"},
        {"run.day=full;run.queries=1000", "more than run.queries"},
        {"run.replications=501", "the limit is 500"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(test_scenario_refusal(SLOW, cases[i][0]), cases[i][1]);
    ASSERT_CONTAINS(test_scenario_refusal(SERVER RATE, "run.day=full"), "needs load.daily.curve");
}
