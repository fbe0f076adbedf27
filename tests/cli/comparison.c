/* wpse simulate with no model. */
#include "tests/cli/results.h"

#include <string.h>

#define DRAWN "--set 'work.service=exponential(5 us)' --set run.queries=6000 "

LONG_TEST(with_no_model_async_wins_at_low_traffic_and_sync_at_high)
{
    g_autoptr(TestRun) run = test_simulate("-p 4 --set run.queries=5120");
    CU_ASSERT(run->status == 0 && test_fits_a_screen(run->out));
    ASSERT_CONTAINS(run->out, "5,000 generated documents");
    ASSERT_CONTAINS(run->out, "At 100/s, async answers ");
    ASSERT_CONTAINS(run->out, "At 256 users, sync carries ");
}

/* `wanted` has a bar for each gap between columns. */
static void check_runs(const char *arguments, const char *wanted)
{
    g_autoptr(TestRun) run = test_simulate(DRAWN "-p 2 %s", arguments);
    g_autoptr(GRegex) spaces = g_regex_new("  +", 0, 0, NULL);
    g_autofree char *table = g_regex_replace_literal(spaces, run->out, -1, 0, "|", 0, NULL);
    CU_ASSERT(run->status == 0 && test_fits_a_screen(run->out));
    ASSERT_CONTAINS(table, wanted);
}

TEST(what_the_command_line_sets_is_not_varied)
{
    check_runs("--set load.rate=7/s", "Load|7/s|7/s\nMode|async|sync\n");
    check_runs("--set load.users=3", "Load|3 users|3 users\nMode|async|sync\n");
    check_runs("--set load.think=1ms", "Load|256 users|256 users\nMode|async|sync\n");
    check_runs("--mode sync", "Load|100/s|256 users\nMode|sync|sync\n");
    check_runs("--mode sync --set load.users=3", "Cluster|sync, ranker protocol, n=1 k=unlimited "
                                                 "p=2\n");
}

TEST(the_comparisons_json_has_each_run_and_the_first_at_the_top)
{
    g_autoptr(TestRun) run = test_simulate(DRAWN "-p 2 --json");
    CU_ASSERT_EQUAL(test_result_number(run, "latency.mean.value"),
                    test_result_number(run, "comparison[0].latency.mean.value"));
    const char *last = test_result_text(run, "comparison[3].inputs");
    ASSERT_CONTAINS(last, "\"cluster.mode\":{\"value\":\"sync\"");
    ASSERT_CONTAINS(last, "\"cluster.p\":{\"value\":\"2\",\"origin\":\"given\"}");
    ASSERT_CONTAINS(last, "\"costs.l\":{\"value\":\"20 us\",\"origin\":\"assumed\"}");
}

TEST(a_comparison_claims_no_difference_that_it_has_not_shown)
{
    /* With one partition and free messages, both modes are one searcher that is always busy. */
    g_autoptr(TestRun) same = test_simulate(DRAWN "-p 1 --set costs.l=0 --set load.users=2");
    ASSERT_CONTAINS(same->out, "cannot tell the modes apart");
    g_autoptr(TestRun) brief = test_simulate(DRAWN "--set run.queries=10 --set load.rate=1/s");
    ASSERT_CONTAINS(brief->out, "too short to compare the modes");
}
