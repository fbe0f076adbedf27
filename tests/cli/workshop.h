/* A folder with a small input for every command, for the tests that go through them all. */
#pragma once

#include "tests/harness.h"

/* Runs a script there, in which `wpse` is the built one. test_path("workshop") is the folder. */
TestRun *test_in_workshop(const char *format, ...) G_GNUC_PRINTF(1, 2);

typedef struct {
    const char *name;      /* of a command */
    const char *arguments; /* with which it soon succeeds, and prints something */
    bool may_stop_early;
} TestUse;

/* At least one for each command. It ends with a NULL name. */
extern const TestUse test_uses[];

/* False if it needs MPI, and there is none. The tests of `wpse measure` report that. */
bool test_can_run(const char *command);

/* Whether the run has that status and, on standard error, that text or, for "", nothing. If not,
 * it prints `what` was run. */
bool test_ended(const TestRun *run, const char *what, int status, const char *message);
