/* What calibrating finds: a scenario's costs, how well they fit, and what is in doubt. */
#pragma once

#include "measure/calibrate/fit.h"
#include "measure/profile.h"

#include <math.h>

typedef struct {
    const char *key;
    const char *protocol; /* that it holds for, or NULL for both */
    SimEstimate estimate; /* a time, or a share */
} MeasureCost;

bool measure_cost_is_share(const MeasureCost *cost);

typedef struct {
    char *subject; /* "searches" */
    MeasureFit fit;
} MeasureQuality;

typedef struct {
    const char *key;
    char *reason; /* completes a sentence that starts with the key */
} MeasureDoubt;

typedef struct {
    GArray *costs, *qualities, *doubts;

    /* A server's time for a whole query on one partition, as equally likely values; or empty. */
    GArray *service_s;
    guint64 fetch_size;        /* its cluster.fetch_size */
    double cold;               /* machine.cold, whose effect is taken out of every other cost */
    double generator_s;        /* the load generator's processor time for a query, or 0 */
    GPtrArray *configurations; /* that were measured, as measure_result_configuration has them */
} MeasureCalibration;

MeasureCalibration *measure_calibration_new(void);
void measure_calibration_free(MeasureCalibration *calibration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureCalibration, measure_calibration_free)

MeasureProfile *measure_calibration_profile(const MeasureCalibration *calibration);

/* With no interval. */
static inline SimEstimate measure_only(double value)
{
    return (SimEstimate){value, NAN, NAN};
}

void measure_add_cost(MeasureCalibration *calibration, const char *key, const char *protocol,
                      SimEstimate estimate);
void measure_add_quality(MeasureCalibration *calibration, const char *subject, MeasureFit fit);
/* The same doubt is kept once. */
void measure_add_doubt(MeasureCalibration *calibration, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
