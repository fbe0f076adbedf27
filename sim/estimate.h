/* An estimate with its 95% interval, and the method of batch means that gives one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `low` and `high` are NAN when the data cannot support an interval, and `value` too when there
 * are no data. */
typedef struct {
    double value, low, high;
} SimEstimate;

typedef struct {
    SimEstimate mean, p50, p95, p99;
} SimLatency;

bool sim_estimate_has_interval(SimEstimate estimate);

/* Whether there is an interval and both ends are within `share` of the value: 0.05 for 5%. */
bool sim_estimate_is_precise(SimEstimate estimate, double share);

/* One stretch of a run's part in a ratio, such as a sum of values over their count. */
typedef struct {
    double amount, weight;
} SimRatio;

/* The whole ratio. NAN if there is no weight. */
double sim_ratio_value(const SimRatio *parts, size_t count);

/* The standard error of the whole ratio, from two or more independent parts of any weights. */
double sim_ratio_error(const SimRatio *parts, size_t count);

/* The whole ratio and its interval, from two or more parts. The variance that they would have if
 * independent is multiplied by `inflation`. The interval reaches further on
 * the side to which the parts are skewed. */
SimEstimate sim_ratio_estimate(const SimRatio *parts, size_t count, double inflation);

/* How many standard errors a 95% interval spans on each side, given two or more parts. */
double sim_interval_reach(size_t parts);
