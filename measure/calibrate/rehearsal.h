/* Times the engine's steps on this machine, one after another in one thread, with no cluster. */
#pragma once

#include "measure/result.h"
#include "models/collection.h"

/* Runs the start of the log for about `limit_s` of processor time, in the scenario's partitions.
 * The protocols take turns, so that a change in the machine's speed falls on both. Adds a
 * MeasureResult for each, which has only its tasks, its queries and the input cluster.protocol. */
void measure_rehearse(const ModelScenario *scenario, const ModelCollection *collection,
                      double limit_s, GPtrArray *results);
