/* Why a result may not mean what it seems to. */
#pragma once

#include "models/cluster/result.h"

/* In words, with the result's own warnings among them. */
GStrv model_list_doubts(const ModelScenario *scenario, const ModelResult *result);
