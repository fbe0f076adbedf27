#include "config.h"
#include "tests/harness.h"

#include <string.h>

TEST(the_version_is_printed)
{
    g_autoptr(TestRun) run = test_wpse("--version", NULL);
    CU_ASSERT_EQUAL(run->status, 0);
    CU_ASSERT_STRING_EQUAL(run->out, "wpse " PACKAGE_VERSION "\n");
}

TEST(no_command_or_an_unknown_one_is_a_bad_command_line)
{
    g_autoptr(TestRun) none = test_wpse(NULL, NULL);
    CU_ASSERT(none->status == 2 && !*none->out);
    ASSERT_CONTAINS(none->err, "Usage:");
    g_autoptr(TestRun) unknown = test_wpse("--verison", NULL);
    CU_ASSERT(unknown->status == 2 && !*unknown->out);
    ASSERT_CONTAINS(unknown->err, "did you mean \"--version\"?");
}

TEST(every_listed_command_has_help_with_an_example)
{
    g_autoptr(TestRun) help = test_wpse("--help", NULL);
    const char *list = strstr(help->out, "Commands:\n");
    CU_ASSERT_PTR_NOT_NULL_FATAL(list);
    g_auto(GStrv) lines = g_strsplit(list, "\n", -1);
    CU_ASSERT(*lines[1] != '\0');
    for (char **line = lines + 1; **line; line++) {
        char *name = g_strchug(*line);
        name[strcspn(name, " ")] = '\0';
        g_autoptr(TestRun) run = test_wpse(name, "--help", NULL);
        g_autofree char *use = g_strconcat("  wpse ", name, NULL);
        CU_ASSERT_EQUAL(run->status, 0);
        ASSERT_CONTAINS(strstr(run->out, "Example:\n"), use);
    }
}

TEST(output_that_cannot_be_written_is_a_failure)
{
    /* Given a folder for it, ThreadSanitizer would write a file of its own first. */
    g_autoptr(TestRun) run =
        test_shell("ulimit -f 0; TMPDIR=absent exec \"$WPSE\" --help >help.txt");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "cannot write to standard output: File too large");
}
