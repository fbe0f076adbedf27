/* Each example plan shows what its comment says. Runs are cut short, since none is a close call. */
#include "tests/cli/results.h"

static void expect(const char *name, const char *options, const char *path, const char *wanted)
{
    g_autofree char *script =
        g_strdup_printf("\"$WPSE\" plan '" TEST_SOURCE_DIR "/examples/plans/%s.yaml' --quick "
                        "--json --set run.queries=10000 %s",
                        name, options);
    g_autoptr(TestRun) run = test_shell(script);
    ASSERT_CONTAINS(test_result_text(run, path), wanted);
}

LONG_TEST(large_machines_win_until_one_must_be_spare)
{
    expect("small-or-large", "", "best.machine", "large");
    expect("small-or-large", "--set plan.survive=1", "best.machine", "small");
}

LONG_TEST(a_fast_disk_wins_until_there_are_many_queries)
{
    expect("memory-or-disks", "", "best.machine", "fast disk");
    expect("memory-or-disks", "--set load.rate=45/s", "best.machine", "more memory");
}

LONG_TEST(sync_wins_until_the_latency_is_tight)
{
    expect("sync-or-async", "", "best.mode", "\"sync\"");
    expect("sync-or-async", "--set plan.target.p99=3.5ms", "best.mode", "\"async\"");
}
