#include "measure/calibrate/calibrate.h"

#include "measure/calibrate/cold.h"
#include "measure/calibrate/drift.h"
#include "measure/calibrate/systems.h"
#include "measure/saved.h"

#include <math.h>

static void add_cold(MeasureCalibration *calibration, const GPtrArray *measurements)
{
    SimEstimate cold = measure_find_cold(measurements);
    if (isnan(cold.value)) {
        measure_add_doubt(calibration, "machine.cold",
                          "is not set: it needs one cluster at a light and at a heavy load");
        return;
    }
    calibration->cold = cold.value;
    measure_add_cost(calibration, "machine.cold", NULL, cold);
}

static void add_drift(MeasureCalibration *calibration, const GPtrArray *measurements)
{
    MeasureDrift drift = measure_find_drift(measurements);
    if (isnan(drift.spread))
        measure_add_doubt(
            calibration, "machine.drift",
            "is not set: it needs a run of 2 s or more, with four users for each core");
    if (drift.spread > 0) {
        measure_add_cost(calibration, "machine.drift.spread", NULL, measure_only(drift.spread));
        measure_add_cost(calibration, "machine.drift.spell", NULL, measure_only(drift.spell_s));
    }
}

static void note_circumstances(MeasureCalibration *calibration, const GPtrArray *measurements)
{
    double generator_s = 0, queries = 0;
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *each = measurements->pdata[i];
        g_autofree char *configuration = measure_result_configuration(each);
        if (!g_ptr_array_find_with_equal_func(calibration->configurations, configuration,
                                              g_str_equal, NULL))
            g_ptr_array_add(calibration->configurations, g_steal_pointer(&configuration));
        if (each->processor_s[MEASURE_GENERATOR] > 0) {
            generator_s += each->processor_s[MEASURE_GENERATOR] * (double)each->queries /
                           measure_cold_factor(each, calibration->cold);
            queries += (double)each->queries;
        }
    }
    calibration->generator_s = queries > 0 ? generator_s / queries : 0;
}

static bool refuse(GError **error, const char *reason)
{
    g_set_error_literal(error, BASE_ERROR, BASE_ERROR_INPUT, reason);
    return false;
}

static bool fit(MeasureCalibration *calibration, const GPtrArray *measurements,
                const MeasureRehearsal *rehearsal, GError **error)
{
    unsigned servers = 0;
    for (unsigned i = 0; i < measurements->len; i++)
        servers += ((const MeasureResult *)measurements->pdata[i])->system == MEASURE_SERVER;
    if (servers > 0 && (servers < measurements->len || rehearsal))
        return refuse(error, "a server's costs and those of wpse's own engine do not go in one "
                             "profile; calibrate each by itself");
    if (servers > 0)
        return measure_calibrate_server(calibration, measurements, error);
    measure_calibrate_mose(calibration, measurements, rehearsal);
    return calibration->qualities->len > 0 || refuse(error, "these measurements timed no work");
}

MeasureCalibration *measure_calibrate(const GPtrArray *measurements,
                                      const MeasureRehearsal *rehearsal, GError **error)
{
    g_autoptr(MeasureCalibration) calibration = measure_calibration_new();
    add_cold(calibration, measurements);
    add_drift(calibration, measurements);
    note_circumstances(calibration, measurements);
    return fit(calibration, measurements, rehearsal, error) ? g_steal_pointer(&calibration) : NULL;
}
