/* The cost of a real MOSE's messages, from what its ranks used outside the engine. */
#pragma once

#include "measure/calibrate/calibration.h"

/* The processor time of both ends, or 0 if unknown. */
typedef struct {
    double message_s, byte_s;
} MeasureMessages;

/* Also adds costs.l and costs.superstep. */
MeasureMessages measure_calibrate_messages(MeasureCalibration *calibration,
                                           const GPtrArray *measurements);
