/* The durations of one kind of request, in memory that does not grow with their number. */
#pragma once

#include "sim/histogram.h"

#include <json-glib/json-glib.h>
#include <stdbool.h>

enum { MEASURE_MOST_VALUES = 200 };

/* All zero when it is empty. */
typedef struct {
    guint64 count;
    double sum_s, least_s, most_s;
    double first_s, last_s; /* the span of those that have a time, since the epoch; or 0 */
    bool are_starts_whole;  /* some are only to the second */
    SimHistogram *histogram;
} MeasureDurations;

/* `start_s` may be NAN. */
void measure_durations_add(MeasureDurations *durations, double start_s, double duration_s);
void measure_durations_clear(MeasureDurations *durations);

/* Equally likely values in rising order, and how many. Each is the mean of its share of the
 * durations, so that the tail keeps its weight. There must be a duration. */
size_t measure_durations_table(const MeasureDurations *durations,
                               double values_s[MEASURE_MOST_VALUES]);

/* Adds members to an open object, unless it is empty. */
void measure_durations_describe(const MeasureDurations *durations, JsonBuilder *json);
