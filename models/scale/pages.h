/* Which pages a predicted request of the merge protocol touches, given only how many. */
#pragma once

#include "models/scale/steps.h"

/* Appends extents of the lists at hand to the prediction's, with `pages` in all unless the lists
 * have fewer. */
void model_prediction_list_pages(const ModelPrediction *prediction, uint32_t partition,
                                 uint64_t pages);
