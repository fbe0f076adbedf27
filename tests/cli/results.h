/* Shorthand for the tests of commands. */
#pragma once

#include "tests/harness.h"

/* Runs wpse with the arguments, as a shell reads them. */
TestRun *test_command(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define test_simulate(...) test_command("simulate " __VA_ARGS__)

/* It must have that status, the message on standard error, and no output. Frees the run. */
void test_check_refused(TestRun *taken, int status, const char *message);

/* The number at a path such as "latency.mean.value" in the run's JSON; NAN if there is none. */
double test_result_number(const TestRun *run, const char *path);

/* The value there as JSON, or "(none)". The harness owns it. */
const char *test_result_text(const TestRun *run, const char *path);

/* Whether the text leaves room for a prompt on a terminal of 80 by 24. */
bool test_fits_a_screen(const char *text);
