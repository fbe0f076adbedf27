#include "tests/harness.h"

#include <CUnit/Basic.h>
#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <unistd.h>

#define WPSE TEST_BUILD_DIR "/wpse"

typedef struct {
    const char *file, *name;
    void (*run)(void);
} Test;

/* CUnit gives a test no argument through which to pass these. */
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static GArray *tests;
static char *scratch;
static unsigned skipped;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

void test_register(const char *file, const char *name, void (*run)(void))
{
    if (!tests)
        tests = g_array_new(false, false, sizeof(Test));
    Test test = {g_strrstr(file, "tests/"), name, run};
    g_array_append_val(tests, test);
}

bool test_contains(const char *text, const char *part)
{
    if (text && strstr(text, part))
        return true;
    printf("\n    \"%s\" is not in: %s\n", part, text ? text : "(null)");
    return false;
}

bool test_same_text(const char *found, const char *wanted)
{
    if (found && strcmp(found, wanted) == 0)
        return true;
    printf("\n    found  %s\n    wanted %s\n", found ? found : "(null)", wanted);
    return false;
}

bool test_near(double found, double wanted, double tolerance)
{
    if (fabs(found - wanted) <= tolerance)
        return true;
    printf("\n    %.10g is not within %.3g of %.10g\n", found, tolerance, wanted);
    return false;
}

bool test_no_error(const GError *error)
{
    if (error)
        printf("\n    %s\n", error->message);
    return !error;
}

const char *test_path(const char *name)
{
    g_autofree char *path = g_build_filename(scratch, name, NULL);
    return g_intern_string(path);
}

const char *test_write(const char *name, const char *text)
{
    const char *path = test_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    CU_ASSERT(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    return path;
}

const char *test_read(const char *name)
{
    g_autofree char *text = NULL;
    g_file_get_contents(test_path(name), &text, NULL, NULL);
    return g_intern_string(text ? text : "(no such file)");
}

void test_skip(const char *what)
{
    printf("SKIPPED (no %s) ", what);
    skipped++;
}

void test_run_long(void (*run)(void))
{
    if (g_getenv("WPSE_SKIP_LONG_TESTS"))
        test_skip("time for long tests");
    else
        run();
}

const char *test_shared_data(const char *name)
{
    const char *data = g_getenv("WPSE_TEST_DATA");
    g_autofree char *path =
        g_build_filename(data ? data : TEST_SOURCE_DIR "/../shared/data", name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_intern_string(path);
    test_skip(name);
    return NULL;
}

/* A sanitiser exits with 1, as a refusal of bad input does, so its report is looked for. */
static bool ran_cleanly(const TestRun *run)
{
    if (run->status >= 0 && !strstr(run->err, "Sanitizer") && !strstr(run->err, "runtime error:"))
        return true;
    printf("\n    the program crashed:\n%s\n", run->err);
    return false;
}

static TestRun *spawn(char **words)
{
    TestRun *run = g_new0(TestRun, 1);
    int status = 0;
    CU_ASSERT_FATAL(g_spawn_sync(scratch, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &run->out,
                                 &run->err, &status, NULL));
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    CU_ASSERT(ran_cleanly(run));
    return run;
}

TestRun *test_shell(const char *script)
{
    return spawn((char *[]){"/bin/sh", "-c", (char *)script, NULL});
}

TestRun *test_shell_after(const char *prelude, const char *format, va_list arguments)
{
    g_autoptr(GString) script = g_string_new(prelude);
    g_string_append_vprintf(script, format, arguments);
    return test_shell(script->str);
}

TestRun *test_wpse(const char *first, ...)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, WPSE);
    va_list rest;
    va_start(rest, first);
    for (const char *word = first; word; word = va_arg(rest, const char *))
        g_ptr_array_add(words, (char *)word);
    va_end(rest);
    g_ptr_array_add(words, NULL);
    return spawn((char **)words->pdata);
}

void test_run_free(TestRun *run)
{
    g_free(run->out);
    g_free(run->err);
    g_free(run);
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_remove(path);
}

static bool is_chosen(const Test *test, char **words)
{
    bool chosen = !*words;
    for (; *words; words++)
        chosen |= strstr(test->file, *words) || strstr(test->name, *words);
    return chosen;
}

static double processor_seconds(void)
{
    struct tms used;
    times(&used);
    return (double)(used.tms_utime + used.tms_stime + used.tms_cutime + used.tms_cstime) /
           (double)sysconf(_SC_CLK_TCK);
}

/* Shows what a slow test costs, so that the suite can be kept short. */
static void run_current_test(void)
{
    const double notable_s = 0.2, start_s = processor_seconds();
    for (unsigned i = 0; i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        if (strcmp(test->name, CU_get_current_test()->pName) == 0 &&
            strcmp(test->file, CU_get_current_suite()->pName) == 0)
            test->run();
    }
    if (processor_seconds() - start_s >= notable_s)
        printf("(%.1f s) ", processor_seconds() - start_s);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    /* A misuse of GLib is a crash, here and in the programs that the tests run. */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_setenv("G_DEBUG", "fatal-warnings", true);
    g_setenv("WPSE", WPSE, true);
    scratch = g_dir_make_tmp("wpse-tests-XXXXXX", NULL);
    if (!scratch || CU_initialize_registry() != CUE_SUCCESS)
        return 1;
    g_setenv("XDG_CACHE_HOME", test_path("cache"), true);
    for (unsigned i = 0; i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        if (!is_chosen(test, argv + 1))
            continue;
        CU_pSuite suite = CU_get_suite(test->file);
        CU_add_test(suite ? suite : CU_add_suite(test->file, NULL, NULL), test->name,
                    run_current_test);
    }
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();

    /* CU_basic_run_tests reports success whatever the assertions say. */
    unsigned ran = CU_get_number_of_tests_run(), failed = CU_get_number_of_tests_failed();
    bool passed = ran > 0 && CU_get_number_of_failure_records() == 0;
    printf("%u passed, %u failed, %u skipped\n", ran - failed - skipped, failed, skipped);
    CU_cleanup_registry();
    remove_tree(scratch);
    return passed ? 0 : 1;
}
