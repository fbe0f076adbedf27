/* wpse simulate --capacity. */
#include "tests/cli/results.h"

/* M/D/1, with no load of its own. Its mean response is 10 ms (1 + rho / (2 - 2 rho)). */
static void write_scenario(void)
{
    test_write("md1.yaml", "work: {service: 10 ms}\nrun: {precision: 20%}\n");
}

TEST(the_capacity_is_printed_charted_and_given_as_json)
{
    write_scenario();
    g_autoptr(TestRun) json = test_simulate("md1.yaml --capacity mean=15ms --json");
    CU_ASSERT(json->status == 0);
    CU_ASSERT(test_result_number(json, "capacity.low") < 50);
    CU_ASSERT(test_result_number(json, "capacity.high") > 50);
    ASSERT_NEAR(test_result_number(json, "capacity.value"), 50, 2);
    ASSERT_NEAR(test_result_number(json, "target.mean"), 0.015, 1e-12);
    ASSERT_NEAR(test_result_number(json, "time.mean.processor"), 0.010, 1e-9);
    g_autoptr(TestRun) text =
        test_simulate("--capacity mean=15ms md1.yaml --set load.users=3 --plot");
    ASSERT_CONTAINS(text->out, "Target      mean at most 15.0 ms\n");
    ASSERT_CONTAINS(text->out, "Bottleneck  searchers");
    ASSERT_CONTAINS(text->out, "Latency against load");
}

TEST(a_target_that_no_rate_meets_is_explained_with_status_3)
{
    write_scenario();
    g_autoptr(TestRun) run = test_simulate("md1.yaml --capacity p99=9ms");
    CU_ASSERT(run->status == 3);
    ASSERT_CONTAINS(run->out, "none: even the lightest load fails");
    ASSERT_CONTAINS(run->out, "p99 is 10.0 ms");
    ASSERT_CONTAINS(run->out, "100% processor");
}

TEST(a_bad_target_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"200ms", "as in p99=200ms"},
        {"p98=1s", "p99"},
        {"p99=200", "p99: "},
        {"p99=0s", "above zero"},
        {"refused=100%", "below 100%"},
        {"p99=1s,p99=2s", "twice"},
        {"--trace t.csv", "--trace is for"},
    };
    write_scenario();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestRun) run = test_simulate("md1.yaml --capacity %s", cases[i][0]);
        CU_ASSERT(run->status == 2);
        ASSERT_CONTAINS(run->err, cases[i][1]);
    }
}
