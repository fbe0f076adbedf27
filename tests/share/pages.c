/* The manual pages, as a reader sees them. */
#include "tests/harness.h"

#define SHARE TEST_SOURCE_DIR "/share/man"

/* `show` prints a page as text, with each paragraph on one line. NULL if the test is skipped. */
static TestRun *with_pages(const char *script)
{
    g_autofree char *groff = g_find_program_in_path("groff");
    if (!groff) {
        test_skip("groff");
        return NULL;
    }
    g_autofree char *whole =
        g_strconcat("[ -d man1 ] || python3 '" SHARE "/pages.py' \"$WPSE\" /my-docs man1\n"
                    "show() { groff -man -ww -Tutf8 -P-cbou -rLL=1000n \"$1\" | tr -s ' '; }\n",
                    script, NULL);
    return test_shell(whole);
}

TEST(every_command_has_a_page_that_groff_does_not_warn_of)
{
    g_autoptr(TestRun) run = with_pages(
        "for each in $(\"$WPSE\" --help | awk '/^  [a-z]/ && $1 != \"wpse\" {print $1}'); do\n"
        "    ls man1/wpse-$each.1\n"
        "done\n"
        "for page in man1/* '" SHARE
        "/wpse-formats.5'; do groff -man -ww -Tutf8 -z \"$page\"; done");
    if (!run)
        return;
    ASSERT_CONTAINS(run->out, "man1/wpse-search.1\n");
    CU_ASSERT_STRING_EQUAL(run->err, "");
}

TEST(a_page_shows_each_line_of_its_commands_help_as_it_is)
{
    g_autoptr(TestRun) run =
        with_pages("for command in sweep measure 'paper sync' 'paper graph'; do\n"
                   "    show man1/wpse-$(echo $command | tr ' ' -).1 | tr -d '\\n' >page\n"
                   "    \"$WPSE\" $command --help | sed '/:$/d; /^$/d; s/…/.../' | tr -s ' ' |\n"
                   "    while read -r line; do\n"
                   "        grep -qF -- \"$line\" page && echo \"$line\" || echo \"$line\" >&2\n"
                   "    done\n"
                   "done");
    if (!run)
        return;
    ASSERT_CONTAINS(run->out, "\n--vary=KEY=VALUES");
    CU_ASSERT_STRING_EQUAL(run->err, "");
}

TEST(an_options_two_forms_stand_above_its_meaning)
{
    g_autoptr(TestRun) run = with_pages("show man1/wpse-sweep.1");
    if (run)
        ASSERT_CONTAINS(run->out, "\n -o, --output=FILE\n ");
}

TEST(the_first_page_leads_to_the_others_and_to_the_manual)
{
    g_autoptr(TestRun) run = with_pages("show man1/wpse.1");
    if (!run)
        return;
    ASSERT_CONTAINS(run->out, "wpse-simulate(1)");
    ASSERT_CONTAINS(run->out, "wpse-formats(5)");
    ASSERT_CONTAINS(run->out, "/my-docs/README.md");
}

/* A comment before each example names its file. */
TEST(the_files_that_the_page_of_formats_shows_work)
{
    g_autoptr(TestRun) run = test_shell(
        "set -e; mkdir formats; cd formats\n"
        "sed 's/\\\\-/-/g' '" SHARE "/wpse-formats.5' |\n"
        "    awk '/^\\.\\\\\"/ {file = $2} /^\\.EE/ {file = \"\"} file && !/^\\./ {print >file}'\n"
        "\"$WPSE\" check cluster.yaml; \"$WPSE\" check queue.tcpn; \"$WPSE\" check plan.yaml\n"
        "\"$WPSE\" plan plan.yaml --set run.queries=5000 --json");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "\"machine\" : \"small\"");
}

TEST(the_pages_of_the_manual_that_it_names_exist)
{
    g_autoptr(TestRun) run =
        test_shell("cd '" TEST_SOURCE_DIR "/docs' && ls $(tr -d '\\\\' <'" SHARE
                   "/wpse-formats.5' | grep -o '[a-z-]*\\.md')");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "net-language.md");
}
