#include "measure/calibrate/fit.h"
#include "sim/distribution.h"
#include "tests/harness.h"

#include <math.h>

static MeasureFit fit_of(const MeasureTiming *tasks, unsigned count)
{
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(MeasureTiming));
    return measure_fit(g_array_append_vals(all, tasks, count));
}

TEST(known_costs_and_their_spread_are_found_and_the_intervals_cover_them)
{
    enum { TRIALS = 100, TASKS = 400 };
    const double truth[] = {20e-6, 8e-9, 5e-9};
    SimRandom random = sim_random_stream(1, 0, "fit");
    unsigned covered = 0;
    double spread = 0;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        MeasureTiming tasks[TASKS];
        double observed_s = 0, amounts[3] = {0}, fitted_s = 0;
        for (unsigned i = 0; i < TASKS; i++) {
            tasks[i] = (MeasureTiming){.amounts = {1, 2e4 * sim_random_uniform(&random),
                                                   2e4 * sim_random_uniform(&random)}};
            double factor = sim_family_find("lognormal")->draw(&random, (double[]){1, 0.2}, 2);
            for (unsigned cost = 0; cost < 3; cost++) {
                tasks[i].time_s += factor * truth[cost] * tasks[i].amounts[cost];
                amounts[cost] += tasks[i].amounts[cost];
            }
            observed_s += tasks[i].time_s;
        }
        MeasureFit fit = fit_of(tasks, TASKS);
        for (unsigned cost = 0; cost < 3; cost++) {
            covered += fit.costs[cost].low <= truth[cost] && truth[cost] <= fit.costs[cost].high;
            fitted_s += fit.costs[cost].value * amounts[cost];
        }
        ASSERT_NEAR(fitted_s / observed_s, 1, 1e-6);
        spread += fit.spread / TRIALS;
    }
    /* 95% of 300 is 285, with a deviation of 4. */
    CU_ASSERT(covered >= 273 && covered <= 297);
    ASSERT_NEAR(spread, 0.2, 0.005);
}

TEST(a_cost_that_the_data_cannot_tell_from_another_is_named)
{
    const MeasureTiming tasks[] = {{{1, 10, 10}, 23}, {{1, 20, 20}, 43}, {{1, 50, 50}, 103}};
    MeasureFit fit = fit_of(tasks, G_N_ELEMENTS(tasks));
    ASSERT_NEAR(fit.costs[0].value, 3, 1e-9);
    ASSERT_NEAR(fit.costs[1].value, 2, 1e-9);
    ASSERT_NEAR(fit.explained, 1, 1e-9);
    CU_ASSERT(fit.standings[2] == MEASURE_TANGLED && fit.standings[3] == MEASURE_UNSEEN);
}

TEST(no_cost_is_negative_and_too_few_tasks_give_no_interval)
{
    const MeasureTiming tasks[] = {{{1, 1}, 1}, {{1, 2}, 5}};
    MeasureFit fit = fit_of(tasks, 2), one = fit_of(tasks, 1), none = fit_of(tasks, 0);
    CU_ASSERT(fit.standings[0] == MEASURE_NEGATIVE && fit.costs[0].value == 0);
    ASSERT_NEAR(fit.costs[1].value, 6.0 / 3, 1e-9);
    CU_ASSERT(one.standings[1] == MEASURE_TANGLED && isnan(one.costs[0].high));
    CU_ASSERT_EQUAL(none.standings[0], MEASURE_UNSEEN);
}
