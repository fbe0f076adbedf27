/* A rehearsal made up from known costs. */
#include "measure/calibrate/calibrate.h"
#include "tests/harness.h"

static void add_task(MeasureResult *stage, MeasureTask task)
{
    MeasureTasks *all = &stage->kinds[task.kind];
    *all = (MeasureTasks){all->count + 1, all->fetched + task.fetched, all->ranked + task.ranked,
                          all->processor_s + task.processor_s};
    g_array_append_val(stage->tasks, task);
}

/* A request takes 10 us. A query's lists take 80 us, however they are split, and 4 ns a posting. */
static void merge(MeasureResult *stage, uint64_t p)
{
    for (uint64_t postings = 8000; postings <= 32000; postings += 8000, stage->queries++) {
        double time_s = 10e-6 + (80e-6 + 4e-9 * (double)postings) / (double)p;
        for (uint64_t i = 0; i < p; i++)
            add_task(stage, (MeasureTask){MEASURE_SEARCH, postings / p, postings / p, time_s});
    }
}

static void rank(MeasureResult *stage, double posting_s)
{
    for (uint64_t postings = 1000; postings <= 4000; postings += 1000, stage->queries++)
        add_task(stage, (MeasureTask){MEASURE_RANK, 0, postings, posting_s * (double)postings});
}

static double cost_of(const MeasureCalibration *calibration, const char *key, const char *protocol)
{
    for (unsigned i = 0; i < calibration->costs->len; i++) {
        const MeasureCost *cost = &g_array_index(calibration->costs, MeasureCost, i);
        if (g_str_equal(cost->key, key) && g_strcmp0(cost->protocol, protocol) == 0)
            return cost->estimate.value;
    }
    return NAN;
}

TEST(pairs_of_stages_give_the_cost_of_a_request_and_of_a_crowd)
{
    g_autoptr(MeasureRehearsal) rehearsal = g_new(MeasureRehearsal, 1);
    for (MeasureStage stage = 0; stage < MEASURE_STAGES; stage++)
        rehearsal->of[stage] = measure_result_new(MEASURE_MOSE);
    merge(rehearsal->of[MEASURE_MERGING], 2);
    merge(rehearsal->of[MEASURE_MERGING_FINELY], 8);
    rank(rehearsal->of[MEASURE_RANKING], 35e-9);
    rank(rehearsal->of[MEASURE_RANKING_A_CROWD], 66e-9); /* 31 others are 31/35 of the crowding */
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(MeasureCalibration) found = measure_calibrate(none, rehearsal, NULL);
    /* A fit to one stage would take 50 us. The lists' 80 us go to a mean of 20,000 postings. */
    ASSERT_NEAR(cost_of(found, "costs.request", "merge"), 10e-6, 1e-12);
    ASSERT_NEAR(cost_of(found, "costs.F", "merge") + cost_of(found, "costs.R", "merge"), 8e-9,
                1e-15);
    ASSERT_NEAR(cost_of(found, "costs.R", "ranker"), 35e-9, 1e-15);
    ASSERT_NEAR(cost_of(found, "costs.crowding", "ranker"), 1, 1e-9);
}
