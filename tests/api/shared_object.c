/* libwpse.so.1 as other programs see it. These tests are "long" because a build under the
 * sanitisers is not position-independent, and so has no such file. */
#include "tests/api/parts.h"

#define LIBRARY "'" TEST_BUILD_DIR "/libwpse.so.1'"
#define EXAMPLE "'" TEST_BUILD_DIR "/wpse-example'"

LONG_TEST(the_library_exports_what_its_header_declares_and_no_more)
{
    g_autoptr(TestRun) exported =
        test_shell("nm -D --defined-only " LIBRARY
                   " | awk '$2 != \"A\" {print $3}' | sed 's/@@WPSE_.*//' | sort");
    g_autoptr(TestRun) declared =
        test_shell("cc -E -std=c99 -pedantic '" TEST_SOURCE_DIR "/api/wpse.h' |"
                   " grep -o 'wpse_[a-z_]*(' | tr -d '(' | sort");
    ASSERT_CONTAINS(declared->out, "\nwpse_simulate\n");
    CU_ASSERT_STRING_EQUAL(exported->out, declared->out);
}

LONG_TEST(the_library_has_its_soname_and_needs_neither_graphviz_nor_mpi)
{
    g_autoptr(TestRun) run =
        test_shell("objdump -p " LIBRARY " | awk '$1 == \"SONAME\" || /graph|mpi/ {print $2}' |"
                   " grep '^lib'");
    CU_ASSERT_STRING_EQUAL(run->out, "libwpse.so.1\n");
}

LONG_TEST(the_example_prints_what_the_manual_shows)
{
    g_autoptr(TestRun) run =
        test_shell(EXAMPLE " '" TEST_SOURCE_DIR "/examples/library/disk.tcpn'");
    CU_ASSERT_EQUAL(run->status, 0);
    /* Its heading works out 11.57 ms. */
    ASSERT_CONTAINS(run->out, "70/s: service 11.6 ms");
    g_autofree char *manual = NULL;
    CU_ASSERT_FATAL(g_file_get_contents(TEST_SOURCE_DIR "/docs/library.md", &manual, NULL, NULL));
    ASSERT_CONTAINS(manual, run->out);
}

TEST(the_librarys_version_is_the_programs)
{
    g_autoptr(TestRun) run = test_wpse("--version", NULL);
    g_autofree char *line = g_strconcat("wpse ", wpse_version(), "\n", NULL);
    CU_ASSERT_STRING_EQUAL(run->out, line);
}
