/* Each adds the costs of one kind of system, and is in the file of its name. */
#pragma once

#include "measure/calibrate/calibration.h"
#include "measure/calibrate/rehearsal.h"

void measure_calibrate_mose(MeasureCalibration *calibration, const GPtrArray *measurements,
                            const MeasureRehearsal *rehearsal);
bool measure_calibrate_server(MeasureCalibration *calibration, const GPtrArray *measurements,
                              GError **error);
