/* The times of a log's lines. */
#pragma once

#include "engine/read/bytes/span.h"

#include <json-glib/json-glib.h>

typedef struct {
    double epoch_s;           /* from 1973 to 2286; NAN if there is no time */
    int offset_s;             /* of its clock from UTC */
    bool is_whole;            /* it has no fraction of a second */
    const char *unclear_zone; /* as in BaseZone; such a name counts as none */
} MeasureTime;

/* The first in `text` that is like 2024-06-10T08:15:00,25+02:00, 2024/06/10 08:15:00 or
 * 10/Jun/2024:08:15:00 +0200. One that names no zone is in `zone`, or in UTC if that is NULL. */
MeasureTime measure_time_find(EngineSpan text, GTimeZone *zone);

/* Such a date, or an epoch's seconds, milliseconds, microseconds or nanoseconds. */
MeasureTime measure_time_parse(const char *text, GTimeZone *zone);

/* Either, under any name that a common JSON layout gives it. */
MeasureTime measure_time_of_json(JsonObject *object, GTimeZone *zone);

/* Whole seconds measure a shorter span to worse than 5%. */
enum { MEASURE_ROUGH_SPAN_S = 20 };
