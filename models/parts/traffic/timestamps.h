/* A file of the times at which queries arrived. docs/traffic.md gives the forms that it may take.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MODEL_MAX_TIMESTAMPS = 10000000, MODEL_MAX_TIMESTAMP_BYTES = 512 << 20 };

/* Doubles, in seconds and in the file's order. `are_dates` says that they are not plain offsets. */
GArray *model_timestamps_read(const char *path, bool *are_dates, GError **error);
