/* The load generator: one run of arrivals through ranks that are ready and idle. */
#pragma once

#include "measure/mose/watch.h"

/* Runs until the cluster has cleared, or the watch is no longer calm. The result has what the
 * record gives, and the brokers' utilisation. */
MeasureResult *measure_generate(MeasureWatch *watch, bool is_warm_up);
