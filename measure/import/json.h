/* The JSON that a benchmark prints. */
#pragma once

#include "measure/import/format.h"
#include "measure/json.h"

/* The objects that start lines of a benchmark's output, whose other lines are passed over. Fails
 * if there is none. */
GPtrArray *measure_json_read_all(MeasureLog *log, GError **error);
