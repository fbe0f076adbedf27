/* One small plan for the tests of `wpse plan`, whose answer has a closed form.
 *
 * Queries come at 500/s and take an exponential 10 ms, so they need 5 cores. A machine is an M/M/c
 * queue. With 4 cores it is overloaded. With 6, 8 and 16 the p99 is 61.3, 46.9 and 46.1 ms. */
#pragma once

#include "tests/harness.h"

/* The machine that wins, with 8 cores for 300. */
#define TEST_WINNER "<script>alert(1)</script>"

/* Writes question.yaml, whose target is a p99 of 54 ms, and its catalogue. Then it runs `wpse plan`
 * on it with the arguments, as a shell reads them. */
TestRun *test_plan(const char *arguments);
