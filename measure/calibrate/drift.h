/* machine.drift, from how the throughput of a saturated system wanders within its runs. */
#pragma once

#include <glib.h>

typedef struct {
    double spread;  /* NAN if no run can tell */
    double spell_s; /* 0 if the spread is */
} MeasureDrift;

/* `measurements` holds MeasureResult. */
MeasureDrift measure_find_drift(const GPtrArray *measurements);
