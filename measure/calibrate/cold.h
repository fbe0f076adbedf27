/* Finds machine.cold: how much longer work takes on a machine that is idle than on a busy one. Its
 * cores sleep, or are lent to others, and their caches are lost meanwhile. */
#pragma once

#include "measure/result.h"

/* From the runs of each cluster at different loads. It has a NAN value if there are no such runs.
 */
SimEstimate measure_find_cold(const GPtrArray *measurements);

/* The factor by which that slowed this run. */
double measure_cold_factor(const MeasureResult *result, double cold);
