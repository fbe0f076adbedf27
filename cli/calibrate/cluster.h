/* A short run of a real cluster on this machine, for what its messages cost. */
#pragma once

#include "measure/result.h"

/* Runs `wpse measure` on the scenario's work, protocol and partitions, with one replica in async
 * and one user for each core. */
MeasureResult *cli_measure_briefly(const ModelScenario *scenario, double duration_s,
                                   GError **error);
