/* Each example scenario runs as it is, and shows what its comment says. */
#include "tests/cli/results.h"

#include <string.h>

#define FOLDER TEST_SOURCE_DIR "/examples/scenarios"

static double result_of(const char *name, const char *options, const char *path)
{
    g_autoptr(TestRun) run = test_simulate("'%s/%s' --json %s", FOLDER, name, options);
    return test_result_number(run, path);
}

LONG_TEST(every_example_scenario_runs_without_a_warning_and_fits_a_screen)
{
    g_autoptr(GDir) folder = g_dir_open(FOLDER, 0, NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(folder);
    unsigned count = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".yaml"))
            continue;
        g_autoptr(TestRun) run = test_simulate("'%s/%s'", FOLDER, name);
        CU_ASSERT(run->status == 0 && !strstr(run->err, "warning") && test_fits_a_screen(run->out));
        ASSERT_CONTAINS(run->out, g_str_equal(name, "overload.yaml") ? "overloaded" : "stable");
        count++;
    }
    CU_ASSERT(count >= 4);
}

TEST(the_example_in_the_help_of_simulate_runs)
{
    /* Its load is 200/s, and 3% is more than the interval of 20,000 arrivals. */
    ASSERT_NEAR(
        result_of("open-load.yaml", "-p 8 --mode sync --set run.queries=20000", "throughput.value"),
        200, 6);
}

TEST(a_second_broker_cures_the_overloaded_example)
{
    ASSERT_NEAR(result_of("overload.yaml", "", "capacity.value"), 48, 0.5);
    ASSERT_NEAR(result_of("overload.yaml", "-k 2 --set run.queries=40000", "throughput.value"), 55,
                1);
}

TEST(sync_carries_more_in_the_example_with_bare_costs)
{
    CU_ASSERT(result_of("bare-costs.yaml", "", "throughput.low") >
              2 * result_of("bare-costs.yaml", "--mode async", "throughput.high"));
}

TEST(the_library_s_search_node_is_the_queue_of_pollaczek_and_khinchine)
{
    /* 4% of 500 queries a second take a gamma time of shape 3 and mean 30 ms. */
    double work_s = 0.04 * 0.03, square = work_s * 0.03 * (1 + 1 / 3.0);
    ASSERT_NEAR(result_of("../alexandria/serving.yaml", "--set load.classes.miss.share=4%",
                          "latency.mean.value"),
                work_s + 500 * square / (2 * (1 - 500 * work_s)), 0.005);
}
