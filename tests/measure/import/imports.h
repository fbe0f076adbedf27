/* Shorthand for the tests of importing. */
#pragma once

#include "measure/import/import.h"
#include "tests/harness.h"

#include <math.h>

/* The profile that the file "import.log" gives, which must be accepted. `text` is saved as that
 * file unless it is NULL, with " in place of each '. `options` may be NULL. */
JsonObject *test_import(const char *text, const MeasureImportOptions *options);

/* The message with which it is refused, or "(accepted)". The caller frees it. */
char *test_import_refusal(const char *text, const MeasureImportOptions *options);

double test_observed(JsonObject *profile, const char *path);
/* The count of the first file's lines that were skipped for `reason`. */
double test_skipped(JsonObject *profile, const char *reason);
/* The key's value, or "". */
const char *test_key(JsonObject *profile, const char *key);
bool test_has_note(JsonObject *profile, const char *part);

/* To within rounding. */
#define ASSERT_OBSERVED(profile, path, wanted)                                                     \
    ASSERT_NEAR(test_observed(profile, path), wanted, 1e-6 * (wanted))
