/* Compiling, as a user meets it. */
#include "tests/harness.h"

#include <string.h>

#define EXAMPLES "'" TEST_SOURCE_DIR "'/examples"
#define MMC "\"$WPSE\" simulate " EXAMPLES "/nets/mmc.tcpn --firings 2000 --json"

/* `models` is a pattern for the shell. Returns how many it names. Two are compiled at a time. */
static unsigned assert_same_either_way(const char *models, const char *options)
{
    test_write("either-way.sh",
               "name=either-way-$$; for when in always never; do\n"
               "    WPSE_COMPILE=$when \"$WPSE\" simulate \"$@\" --json 2>&1 >$name.$when |\n"
               "        grep -E 'warning|error' >$name.$when.err\n"
               "done\n"
               "test -s $name.never && cmp $name.always $name.never &&\n"
               "    cmp $name.always.err $name.never.err && echo same ||\n"
               "    { echo \"$1\"; cat $name.always.err; } >&2\n");
    g_autofree char *script = g_strdup_printf(
        "printf '%%s\\0' %s | xargs -0 -P 2 -I MODEL sh either-way.sh MODEL %s", models, options);
    g_autoptr(TestRun) run = test_shell(script);
    ASSERT_TEXT(run->err, "");
    return (unsigned)(strlen(run->out) / strlen("same\n"));
}

LONG_TEST(every_example_gives_the_same_bytes_compiled_as_interpreted)
{
    CU_ASSERT(assert_same_either_way(EXAMPLES "/nets/*.tcpn", "--firings 50000") >= 10);
    CU_ASSERT(assert_same_either_way(EXAMPLES "/scenarios/*.yaml " EXAMPLES "/*/serving.yaml",
                                     "--set run.queries=1000") >= 7);
    CU_ASSERT(assert_same_either_way(EXAMPLES "/*/indexing.yaml", "--set workflow.file=200GB") > 0);
    CU_ASSERT(assert_same_either_way(EXAMPLES "/*/small.yaml", "") > 0);
}

TEST(runs_that_fill_one_cache_at_once_all_succeed)
{
    g_autoptr(TestRun) run = test_shell(
        "export XDG_CACHE_HOME=\"$PWD/race\"; for i in 1 2 3 4; do\n"
        "    WPSE_COMPILE=always " MMC " >race$i.json &\n"
        "done; wait; WPSE_COMPILE=never " MMC " >race0.json\n"
        "for i in 1 2 3 4; do cmp race0.json race$i.json; done; ls -A race/wpse | wc -l");
    ASSERT_TEXT(run->err, "");
    CU_ASSERT_STRING_EQUAL(run->out, "1\n");
}

TEST(without_a_compiler_only_a_run_that_wants_one_is_warned)
{
    g_autoptr(TestRun) brief = test_shell("CC=no-such-cc " MMC);
    CU_ASSERT_STRING_EQUAL(brief->err, "");
    g_autoptr(TestRun) eager = test_shell("CC=no-such-cc WPSE_COMPILE=always " MMC);
    CU_ASSERT_EQUAL(eager->status, 0);
    CU_ASSERT_STRING_EQUAL(eager->out, brief->out);
    CU_ASSERT_STRING_EQUAL(eager->err,
                           "wpse: warning: nets are interpreted, which is slower but gives the "
                           "same results: the C compiler \"no-such-cc\" was not found\n");

    g_autoptr(TestRun) mistyped = test_shell("WPSE_COMPILE=allways " MMC);
    CU_ASSERT_EQUAL(mistyped->status, 2);
    ASSERT_CONTAINS(mistyped->err, "WPSE_COMPILE");
}

TEST(an_interrupt_that_ends_the_compiler_is_not_blamed_on_it_and_leaves_nothing)
{
    /* This compiler stands for a terminal, whose signal reaches both. */
    g_autoptr(TestRun) run = test_shell(
        "export XDG_CACHE_HOME=\"$PWD/stopped\" CC='sh -c \"kill -INT $PPID; sleep 0.1; exit 1\"'\n"
        "WPSE_COMPILE=always " MMC " >/dev/null; ls -A stopped/wpse");
    CU_ASSERT_STRING_EQUAL(run->out, "");
    CU_ASSERT_STRING_EQUAL(run->err, "wpse: warning: interrupted; these are the results so far\n");
}
