/* A scenario's costs, found from measurements. docs/calibration.md gives the method. */
#pragma once

#include "measure/calibrate/fit.h"
#include "measure/calibrate/rehearsal.h"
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

/* `measurements` holds MeasureResult, all of one system. It may be empty. The `rehearsal` is for
 * MOSE, and may be NULL. Fails if they say nothing of any cost. */
MeasureCalibration *measure_calibrate(const GPtrArray *measurements,
                                      const MeasureRehearsal *rehearsal, GError **error);
void measure_calibration_free(MeasureCalibration *calibration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureCalibration, measure_calibration_free)

MeasureProfile *measure_calibration_profile(const MeasureCalibration *calibration);

/* For mose.c and server.c, which each calibrate one kind of system. */

void measure_calibrate_mose(MeasureCalibration *calibration, const GPtrArray *measurements,
                            const MeasureRehearsal *rehearsal);
bool measure_calibrate_server(MeasureCalibration *calibration, const GPtrArray *measurements,
                              GError **error);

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
