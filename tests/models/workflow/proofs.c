/* Every state of a small workflow with failures, and of copies that are broken on purpose. */
#include "tests/cli/results.h"

#include <string.h>

#define SMALL "'" TEST_SOURCE_DIR "/examples/alexandria/small.yaml'"

#define AT_MOST_ONCE                                                                               \
    "--always 'count(records(File(0, 0), _)) <= 1 and count(records(File(0, 1), _)) <= 1 and "     \
    "count(records(File(0, 2), _)) <= 1' "
#define ALL_AT_THE_END "--always 'not is_all_indexed() or count(records) == files' "
/* The limit is a file and a half. */
#define WITHIN_THE_LIMIT                                                                           \
    "--always 'count(records(_, 0)) <= 2 and count(records(_, 1)) <= 2 and "                       \
    "count(records(_, 2)) <= 2' "

static TestRun *explore(const char *before, const char *options)
{
    g_autofree char *script = g_strconcat(before, "\"$WPSE\" states " SMALL " ", options, NULL);
    return test_shell(script);
}

LONG_TEST(each_file_ends_in_one_shard_within_its_limit_and_the_workflow_can_always_finish)
{
    g_autoptr(TestRun) run =
        explore("", AT_MOST_ONCE ALL_AT_THE_END WITHIN_THE_LIMIT "--properties");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "untimed, complete");
    ASSERT_CONTAINS(run->out, "Deadlock    none");
    ASSERT_CONTAINS(run->out, "Can end     from every marking");
    CU_ASSERT_PTR_NULL(strstr(run->out, "FAILS"));
}

TEST(without_the_database_a_trace_indexes_a_file_twice)
{
    g_autoptr(TestRun) run = explore("", "--set workflow.database.tracks=no --set "
                                         "workflow.builders=1 --trace twice.txt " AT_MOST_ONCE);
    ASSERT_CONTAINS(run->out, "FAILS");
    g_auto(GStrv) parts =
        g_strsplit(test_read("twice.txt"), "tracking.record(b=0, file={drive: 0, number: 0}", -1);
    CU_ASSERT_EQUAL(g_strv_length(parts), 3);
}

LONG_TEST(the_checks_fail_where_they_should)
{
    /* Two shards of one file fill this storage, and failures then go on for ever. */
    g_autoptr(TestRun) cramped = explore("", "--set workflow.storage=200kB --properties");
    ASSERT_CONTAINS(cramped->out, "Can end     no: it must go on for ever");

    g_autoptr(TestRun) greedy =
        explore("\"$WPSE\" nets greedy >/dev/null; sed -i 's/< shard_limit/<= shard_limit/' "
                "greedy/builders.tcpn; ",
                "--net greedy/workflow.tcpn --set workflow.builders=1 " WITHIN_THE_LIMIT);
    ASSERT_CONTAINS(greedy->out, "FAILS");
}
