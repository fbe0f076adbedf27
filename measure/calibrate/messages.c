#include "measure/calibrate/messages.h"

#include "measure/calibrate/cold.h"

#include <math.h>

static double byte_time(const GPtrArray *measurements)
{
    double sum_s = 0, count = 0;
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *result = measurements->pdata[i];
        sum_s += result->byte_s > 0 ? result->byte_s : 0;
        count += result->byte_s > 0;
    }
    return count > 0 ? sum_s / count : 0;
}

/* The time of brokers and searchers outside the engine and their bytes, for each message, or 0. */
static double message_time(const GPtrArray *measurements, const char *mode, double cold,
                           double byte_s)
{
    double outside_s = 0, messages = 0;
    for (unsigned i = 0; i < measurements->len; i++) {
        const MeasureResult *result = measurements->pdata[i];
        if (g_strcmp0(measure_result_input(result, "cluster.mode"), mode) != 0)
            continue;
        for (MeasureRole role = MEASURE_BROKERS; role <= MEASURE_SEARCHERS; role++) {
            const MeasureSteps *steps = &result->steps[role];
            outside_s +=
                (steps->processor_s - steps->engine_s) / measure_cold_factor(result, cold) -
                byte_s * (double)steps->sent_bytes;
        }
        messages += result->ledger.messages + (double)result->queries;
    }
    return messages > 0 ? fmax(outside_s / messages, 0) : 0;
}

MeasureMessages measure_calibrate_messages(MeasureCalibration *calibration,
                                           const GPtrArray *measurements)
{
    double byte_s = byte_time(measurements), cold = calibration->cold;
    double alone_s = message_time(measurements, "async", cold, byte_s);
    double message_s = alone_s > 0 ? alone_s : message_time(measurements, "sync", cold, byte_s);
    if (message_s == 0) {
        measure_add_doubt(calibration, "costs.l", "is not set: only a real cluster sends messages");
        return (MeasureMessages){0};
    }
    measure_add_cost(calibration, "costs.l", NULL, measure_only(message_s));
    /* Each node is told to go, and says that it is done. */
    if (alone_s > 0)
        measure_add_cost(calibration, "costs.superstep", NULL, measure_only(2 * message_s));
    measure_add_doubt(calibration, "costs.barrier",
                      alone_s > 0 ? "is not measured, and stays at costs.l"
                                  : "cannot be told from costs.l in sync alone, and is part of it");
    return (MeasureMessages){message_s, byte_s};
}
