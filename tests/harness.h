/* The test runner. Each file is a CUnit suite, and TEST registers a function in it.
 * `wpse-tests WORD...` runs the tests whose file or name holds one of the words. */
#pragma once

#include <CUnit/CUnit.h>
#include <glib.h>
#include <stdbool.h>

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register(__FILE__, #name, name);                                                      \
    }                                                                                              \
    static void name(void)

/* A long run of code that shorter tests reach too. The sanitisers would only make it longer. */
#define LONG_TEST(name)                                                                            \
    static void long_##name(void);                                                                 \
    TEST(name)                                                                                     \
    {                                                                                              \
        test_run_long(long_##name);                                                                \
    }                                                                                              \
    static void long_##name(void)

/* These print what they found when they fail. */
#define ASSERT_CONTAINS(text, part) CU_ASSERT(test_contains(text, part))
#define ASSERT_TEXT(found, wanted) CU_ASSERT(test_same_text(found, wanted))
#define ASSERT_NEAR(found, wanted, tolerance) CU_ASSERT(test_near(found, wanted, tolerance))
#define ASSERT_NO_ERROR(error) CU_ASSERT_FATAL(test_no_error(error))

#ifdef __clang_analyzer__
/* The analyser cannot see that a fatal assertion leaves the test. */
#define CU_assertImplementation(holds, line, text, file, function, fatal)                          \
    ((holds) || !(fatal) ? (void)0 : __builtin_trap())
#endif

void test_register(const char *file, const char *name, void (*run)(void));
void test_run_long(void (*run)(void));
bool test_contains(const char *text, const char *part);
bool test_same_text(const char *found, const char *wanted);
bool test_near(double found, double wanted, double tolerance);
bool test_no_error(const GError *error);

/* Paths in a folder that is removed when the tests end. The harness owns the strings. */
const char *test_path(const char *name);
const char *test_write(const char *name, const char *text);
/* The text of the file, or "(no such file)". */
const char *test_read(const char *name);

/* Reports the test as skipped for want of `what`. The test then returns. */
void test_skip(const char *what);

/* The path of `name` under ../shared/data, or NULL, having reported the test as skipped. */
const char *test_shared_data(const char *name);

typedef struct {
    int status; /* the exit status, or -1 after a signal */
    char *out, *err;
} TestRun;

/* Runs the built wpse in the tests' folder. The arguments end with NULL.
 * A crash or a sanitiser's report fails the test. */
TestRun *test_wpse(const char *first, ...) G_GNUC_NULL_TERMINATED;
/* The same for a shell script, in which "$WPSE" is the built wpse. */
TestRun *test_shell(const char *script);
/* The same for `prelude` and then the formatted text. */
TestRun *test_shell_after(const char *prelude, const char *format, va_list arguments)
    G_GNUC_PRINTF(2, 0);
void test_run_free(TestRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestRun, test_run_free)
