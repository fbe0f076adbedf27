/* The search for a capacity: on curves without noise, and on clusters whose answers are known. */
#include "models/parts/traffic/breakdown.h"
#include "plan/loads.h"
#include "tests/models/scenarios.h"

#include <math.h>

/* A server of rate 100, whose runs' intervals narrow as they lengthen. */
typedef struct {
    double (*p99)(double rate);
    double reach; /* with 1,000 queries, as a share */
    unsigned runs, most_runs;
} Curve;

static double mm1_p99(double rate)
{
    return log(100) / (100 - rate);
}

static double step_at_37(double rate)
{
    return rate < 37 ? 0.199 : 5;
}

static bool follow(PlanPoint *point, void *data, GError **error G_GNUC_UNUSED)
{
    Curve *curve = data;
    bool overloaded = point->rate >= 100;
    double p99 = overloaded ? NAN : curve->p99(point->rate);
    double reach = p99 * curve->reach * sqrt(1000 / (double)point->queries);
    point->measures.verdict = overloaded ? SIM_VERDICT_OVERLOADED : SIM_VERDICT_STABLE;
    point->measures.of[PLAN_P99] = (SimEstimate){p99, p99 - reach, p99 + reach};
    point->measures.of[PLAN_MEAN].value = p99 / log(100);
    point->utilisation = fmin(point->rate / 100, 1);
    point->saturation = overloaded ? 100 : NAN;
    return ++curve->runs != curve->most_runs;
}

static PlanCapacity *find(Curve *curve, double p99, double first_rate, uint64_t longest)
{
    PlanTarget target = {.most[PLAN_P99] = p99};
    PlanCapacitySearch search = {target, first_rate, 0.05, 1000, longest, false, follow, curve};
    return plan_capacity_find(&search, NULL);
}

static void check_holds(const PlanCapacity *found, double rate)
{
    CU_ASSERT(found->outcome == PLAN_FOUND);
    CU_ASSERT(found->rate.low <= rate && rate <= found->rate.high);
    CU_ASSERT(found->rate.low <= found->rate.value && found->rate.value <= found->rate.high);
}

TEST(from_any_start_few_runs_find_the_rate_and_only_near_ones_are_long)
{
    const double starts[] = {1e-3, 1, 50, 77, 99, 1e6}, rate = 100 - log(100) / 0.2;
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        Curve curve = {.p99 = mm1_p99, .reach = 0.2};
        g_autoptr(PlanCapacity) found = find(&curve, 0.2, starts[i], 1000000);
        check_holds(found, rate);
        ASSERT_NEAR(found->rate.value, rate, 1e-6);
        CU_ASSERT(found->is_precise && curve.runs <= 10);
        for (unsigned at = 0; at < found->points->len; at++) {
            const PlanPoint *point = plan_capacity_point(found, at);
            CU_ASSERT(point->queries == 1000 || fabs(point->rate / rate - 1) < 0.05);
        }
    }
}

TEST(runs_that_are_too_short_widen_the_interval)
{
    g_autoptr(PlanCapacity) found = find(&(Curve){.p99 = mm1_p99, .reach = 0.3}, 0.2, 1, 1000);
    check_holds(found, 100 - log(100) / 0.2);
    CU_ASSERT(!found->is_precise && found->rate.high < 1.5 * found->rate.low);
}

TEST(a_step_is_found_by_halving)
{
    Curve curve = {.p99 = step_at_37};
    g_autoptr(PlanCapacity) found = find(&curve, 0.2, 1, 1000);
    check_holds(found, 37);
    CU_ASSERT(found->is_precise && curve.runs <= 16);
}

TEST(an_idle_cluster_may_fail_or_be_too_close_and_an_interrupted_search_keeps_its_points)
{
    Curve curve = {.p99 = mm1_p99, .reach = 0.1};
    g_autoptr(PlanCapacity) none = find(&curve, 0.03, 50, 16000);
    CU_ASSERT(none->outcome == PLAN_NO_RATE && none->fails.rate < 0.2 && isnan(none->rate.value));
    g_autoptr(PlanCapacity) close = find(&curve, 0.046, 50, 16000);
    CU_ASSERT(close->outcome == PLAN_UNDECIDED && plan_capacity_point(close, 0)->queries == 16000);
    g_autoptr(PlanCapacity) cut = find(&(Curve){.p99 = mm1_p99, .most_runs = 2}, 0.2, 1, 1000);
    CU_ASSERT(cut->outcome == PLAN_SEARCH_CUT && cut->points->len == 1 && cut->rate.low == 1);
}

TEST(only_a_whole_interval_meets_or_fails_a_bound)
{
    const PlanTarget target = {.most[PLAN_P99] = 2};
    const struct {
        SimVerdict verdict;
        PlanJudgement wanted;
        SimEstimate p99;
    } cases[] = {
        {SIM_VERDICT_STABLE, PLAN_MEETS, {1.5, 1, 2}},
        {SIM_VERDICT_STABLE, PLAN_CLOSE, {1.5, 1, 2.1}},
        {SIM_VERDICT_STABLE, PLAN_CLOSE, {3, 2, 4}},
        {SIM_VERDICT_STABLE, PLAN_FAILS, {3, 2.1, 4}},
        {SIM_VERDICT_STABLE, PLAN_CLOSE, {1, NAN, NAN}},
        {SIM_VERDICT_UNDECIDED, PLAN_CLOSE, {1.5, 1, 2}},
        {SIM_VERDICT_OVERLOADED, PLAN_FAILS, {NAN, NAN, NAN}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        PlanMeasures measures = {cases[i].verdict, .of[PLAN_P99] = cases[i].p99};
        CU_ASSERT(plan_judge(&target, &measures) == cases[i].wanted);
    }
}

static void check_cluster(const char *text, const char *target, double rate)
{
    g_autoptr(ModelScenario) scenario = test_scenario(text, "load.rate=10/s;run.precision=10%");
    g_autoptr(GError) error = NULL;
    PlanLoadOptions options = {0};
    g_auto(PlanLoads) loads = {0};
    CU_ASSERT(plan_target_parse(&options.target, target, MODEL_SECONDS, NULL));
    plan_target_complete(&options.target, scenario);
    plan_loads_search(&loads, scenario, &(ModelCollection){0}, options, &error);
    ASSERT_NO_ERROR(error);
    check_holds(loads.capacity, rate);
    CU_ASSERT(loads.capacity->is_precise);
}

TEST(mm1_carries_the_rate_that_its_response_time_allows)
{
    /* The response is exponential with rate mu - lambda. */
    const char *text = "work: {service: exponential(10 ms)}\n";
    check_cluster(text, "p99=200ms", 100 - log(100) / 0.2);
    check_cluster(text, "mean = 25 ms, p99=1s", 60);
}

TEST(a_loss_system_carries_what_erlangs_b_formula_allows)
{
    /* Two servers refuse a^2 / (2 + 2a + a^2), which is 20% at a = 1. */
    check_cluster("cluster: {n: 2, k: 1, queue: 0}\nwork: {service: exponential(10 ms)}\n",
                  "refused=20%", 100);
}

TEST(a_server_that_is_never_idle_may_meet_a_bound_on_what_it_refuses)
{
    /* Behind a long queue it answers 100 a second, which leaves 20% of 125. */
    check_cluster("cluster: {k: 1, queue: 30}\nwork: {service: exponential(10 ms)}\n",
                  "refused=20%", 125);
}

#define DAY "work: {service: exponential(10 ms)}\nload.daily.curve: [1, 1, 4]\n"

/* M/M/1 has a mean of 25 ms at 60/s, which is the peak of a day whose mean is 30/s. */
LONG_TEST(a_day_carries_the_rate_that_its_worst_period_allows_whether_or_not_it_is_played)
{
    check_cluster(DAY, "mean=25ms", 30);
    check_cluster(DAY "load.daily.day: 3 min\nrun.day: full\n", "mean=25ms", 30);
}

TEST(only_a_peak_that_has_time_to_settle_stands_for_its_day)
{
    g_autoptr(ModelScenario) busy = test_scenario(DAY, "load.rate=30/s");
    ModelScenario peak = plan_judged_scenario(busy);
    ASSERT_NEAR(peak.load.rate, 60, 1e-9);
    CU_ASSERT(peak.load.daily.curve.count == 0);
    g_autoptr(ModelScenario) brief = test_scenario(DAY, "load.rate=30/s;load.daily.day=3 min");
    CU_ASSERT(plan_judged_scenario(brief).load.daily.curve.count == 3);
}

TEST(each_measure_is_that_of_its_worst_period_which_need_not_be_the_peak)
{
    ModelSlice periods[] = {
        {.mean = {1, NAN, NAN}, .p99 = {9, NAN, NAN}},
        {.mean = {2, 1, 5}, .p99 = {4, 3, 5}},
        {.mean = {3, 2, 4}, .p99 = {NAN, NAN, NAN}},
    };
    ModelBreakdown day = {.period_count = 3, .peak = 1, .periods = periods};
    ModelResult result = {.verdict = SIM_VERDICT_STABLE, .breakdown = &day};
    PlanMeasures worst = plan_measures_of(&result);
    SimEstimate mean = worst.of[PLAN_MEAN], p99 = worst.of[PLAN_P99];
    CU_ASSERT(mean.value == 3 && mean.low == 2 && mean.high == 5);
    CU_ASSERT(p99.value == 9 && p99.low == 3 && p99.high == 9);
    day.peak = 0;
    CU_ASSERT(isnan(plan_measures_of(&result).of[PLAN_MEAN].high));
}

LONG_TEST(with_no_target_24_cores_carry_24_over_the_work_of_a_query)
{
    /* 24 / (5p + 5) a millisecond, with p = 2. */
    check_cluster("cluster: {p: 2, machines: 1}\nmachine: {cores: 24}\nwork: {service: 2.5 ms}\n"
                  "costs: {request: 5 ms}\n",
                  "", 1600);
}
