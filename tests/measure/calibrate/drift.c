/* Timelines made up from a known drift. */
#include "measure/calibrate/drift.h"
#include "measure/result.h"
#include "sim/random.h"
#include "tests/harness.h"

#include <math.h>

static double even(SimRandom *random, double deviation)
{
    return 1 + deviation * sqrt(3) * (2 * sim_random_uniform(random) - 1);
}

/* Runs of 3 s. Each has a level of its own, a speed that changes every half second, and 6% of luck
 * in each window. */
static MeasureDrift drift_of(double spread, const char *mode, double in_flight)
{
    enum { RUNS = 200, WINDOWS = 30, SPELL = 5 };
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)measure_result_free);
    SimRandom random = sim_random_stream(1, 0, "drift");
    while (runs->len < RUNS) {
        MeasureResult *run = measure_result_new(MEASURE_MOSE);
        measure_result_set_input(run, "load.users", "32", MODEL_GIVEN);
        measure_result_set_input(run, "cluster.mode", mode, MODEL_GIVEN);
        run->machine.cores = 2;
        run->throughput.value = 1000;
        run->latency.mean.value = in_flight / 1000;
        double level = 100 * even(&random, 0.2), speed = even(&random, spread);
        for (unsigned window = 0; window < WINDOWS; window++) {
            speed = (window + runs->len) % SPELL == 0 ? even(&random, spread) : speed;
            g_array_append_vals(run->timeline, &(double){level * speed * even(&random, 0.06)}, 1);
        }
        g_ptr_array_add(runs, run);
    }
    return measure_find_drift(runs);
}

TEST(a_drift_is_told_from_luck_and_from_what_differs_between_runs)
{
    /* 1,200 spells give the spread to about 2% of itself. */
    MeasureDrift drift = drift_of(0.15, "async", 32);
    ASSERT_NEAR(drift.spread, 0.15, 0.012);
    ASSERT_NEAR(drift.spell_s, 0.5, 0.11);
    CU_ASSERT(drift_of(0, "async", 32).spread < 0.015);
}

TEST(batches_and_idle_cores_say_nothing_of_a_drift)
{
    CU_ASSERT(isnan(drift_of(0.15, "sync", 32).spread));
    CU_ASSERT(isnan(drift_of(0.15, "async", 3).spread));
}
