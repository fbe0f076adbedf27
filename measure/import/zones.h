/* The abbreviations with which a log names its time zone. */
#pragma once

#include "engine/read/bytes/span.h"

enum { MEASURE_SEVERAL_OFFSETS = G_MAXINT };

typedef struct {
    const char *name;
    int offset_min; /* from UTC, or MEASURE_SEVERAL_OFFSETS */
} MeasureZoneName;

/* The one that is the first word of `text`, or NULL. */
const MeasureZoneName *measure_zone_name_at(EngineSpan text);
