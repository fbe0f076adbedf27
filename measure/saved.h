/* Reads back what `wpse measure -o` saved. */
#pragma once

#include "measure/result.h"

enum { MEASURE_MOST_SAVED_BYTES = 4 << 20 };

/* Has what calibrating and validating need: the estimates, the inputs, the processor times, the
 * tasks and the steps. Refuses any other kind of file, a newer version, and a run without answers.
 */
MeasureResult *measure_result_read(const char *path, GError **error);

/* The cluster without its load, as "merge async n=1 p=4". The caller frees it. */
char *measure_result_configuration(const MeasureResult *result);

/* Its load, as "32 users" or "200/s", or NULL. The caller frees it. */
char *measure_result_load(const MeasureResult *result);

/* Whether the system ran on the machine that measured it. */
bool measure_result_is_local(const MeasureResult *result);

/* A whole number among the inputs, or `otherwise`. */
guint64 measure_result_whole(const MeasureResult *result, const char *key, guint64 otherwise);
