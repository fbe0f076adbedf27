#include "sim/calendar.h"
#include "sim/random.h"
#include "tests/harness.h"
#include "tests/sim/queue.h"

static unsigned times_judged(SimVerdict verdict, TestQueue queue, unsigned seeds)
{
    return test_queue_tally(queue, seeds).verdicts[verdict];
}

TEST(a_tenth_too_much_load_is_overload)
{
    CU_ASSERT_EQUAL(
        times_judged(SIM_VERDICT_OVERLOADED, (TestQueue){.load = 1.1, .jobs = 200000}, 10), 10);
}

TEST(a_run_to_a_precision_stops_soon_if_overloaded)
{
    TestQueueResult result =
        test_queue_run((TestQueue){.load = 1.1, .jobs = 1000000, .precision = 0.05});
    CU_ASSERT_STRING_EQUAL(sim_verdict_name(result.verdict), "overloaded");
    CU_ASSERT(result.jobs < 100000);
    ASSERT_NEAR(result.rate.value, 1, 0.03); /* the capacity, to four standard errors */
}

LONG_TEST(a_busy_queue_is_never_overloaded_however_short_the_run)
{
    for (uint64_t jobs = 100; jobs <= 10000; jobs *= 10)
        CU_ASSERT_EQUAL(
            times_judged(SIM_VERDICT_OVERLOADED, (TestQueue){.load = 0.9, .jobs = jobs}, 150), 0);
    CU_ASSERT_EQUAL(times_judged(SIM_VERDICT_STABLE, (TestQueue){.load = 0.9, .jobs = 100000}, 10),
                    10);
}

TEST(a_short_run_at_a_light_load_is_stable)
{
    CU_ASSERT_EQUAL(times_judged(SIM_VERDICT_STABLE, (TestQueue){.load = 0.3, .jobs = 1000}, 100),
                    100);
}

TEST(exactly_full_load_is_undecided)
{
    CU_ASSERT_EQUAL(times_judged(SIM_VERDICT_UNDECIDED, (TestQueue){.load = 1, .jobs = 200000}, 10),
                    10);
}

TEST(a_bounded_queue_at_its_plateau_is_stable)
{
    TestQueue queue = {.load = 1.1, .jobs = 200000, .room = 500};
    CU_ASSERT_EQUAL(times_judged(SIM_VERDICT_STABLE, queue, 10), 10);
}

TEST(many_servers_with_no_queue_are_stable)
{
    /* M/M/infinity, with 40 jobs in the system on average. */
    unsigned stable = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        g_autoptr(SimSeries) backlog = sim_series_new();
        SimRandom random = sim_random_stream(seed, 0, "servers");
        SimCalendar departures;
        sim_calendar_init(&departures);
        double now = 0;
        for (int i = 0; i < 1000; i++) {
            now += sim_random_exponential(&random);
            while (sim_calendar_next_due(&departures) <= now)
                sim_calendar_pop(&departures);
            sim_series_add(backlog, now, (double)sim_calendar_length(&departures));
            sim_calendar_add(&departures, now + 40 * sim_random_exponential(&random), NULL);
        }
        sim_calendar_clear(&departures);
        stable += sim_verdict(&backlog, 1) == SIM_VERDICT_STABLE;
    }
    ASSERT_NEAR(stable, 100, 10);
}

/* A backlog with no noise, which rises by one in every `period` arrivals up to `plateau`. */
static const char *verdict_on_ramp(int arrivals, int period, int plateau)
{
    g_autoptr(SimSeries) backlog = sim_series_new();
    for (int i = 0; i < arrivals; i++) {
        int level = MIN(i / period, plateau);
        sim_series_add(backlog, i, level);
    }
    return sim_verdict_name(sim_verdict(&backlog, 1));
}

TEST(backlogs_without_noise_are_judged_by_how_they_end)
{
    ASSERT_CONTAINS(verdict_on_ramp(499, 1, 0), "undecided");
    ASSERT_CONTAINS(verdict_on_ramp(500, 1, 0), "stable");
    ASSERT_CONTAINS(verdict_on_ramp(1000, 1, 400), "stable");
    ASSERT_CONTAINS(verdict_on_ramp(1000, 1, 700), "undecided");
    ASSERT_CONTAINS(verdict_on_ramp(1000, 300, 1000), "undecided");
    ASSERT_CONTAINS(verdict_on_ramp(1000, 10, 1000), "overloaded");
    ASSERT_CONTAINS(verdict_on_ramp(100, 1, 1000), "overloaded");
    ASSERT_CONTAINS(verdict_on_ramp(99, 1, 1000), "undecided");
}

TEST(noise_whose_squares_overflow_is_not_growth)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        g_autoptr(SimSeries) series = sim_series_new();
        SimRandom random = sim_random_stream(seed, 0, "noise");
        for (int i = 0; i < 1000; i++)
            sim_series_add(series, i, 1e200 * sim_random_uniform(&random));
        CU_ASSERT(sim_verdict(&series, 1) != SIM_VERDICT_OVERLOADED);
    }
}
