/* What the library's tests share. */
#pragma once

#include "api/wpse.h"
#include "tests/harness.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wpse_model, wpse_model_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wpse_result, wpse_result_free)

/* Whether the model fails, with no figures and a message that holds `part`. */
bool test_model_fails(const wpse_model *model, const char *part);

/* Checks that each of the result's figures is the one that its key leads to in the run's JSON. */
void test_result_is_as_printed(const wpse_result *result, const TestRun *run);

/* A watch that stops a run at once. */
bool test_stop(uint64_t done, void *data);
