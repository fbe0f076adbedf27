/* Finds a scenario's costs from measurements. docs/calibration.md gives the method. */
#pragma once

#include "measure/calibrate/calibration.h"
#include "measure/calibrate/rehearsal.h"

/* `measurements` holds MeasureResult, all of one system. It may be empty. The `rehearsal` is for
 * MOSE, and may be NULL. Fails if they say nothing of any cost. */
MeasureCalibration *measure_calibrate(const GPtrArray *measurements,
                                      const MeasureRehearsal *rehearsal, GError **error);
