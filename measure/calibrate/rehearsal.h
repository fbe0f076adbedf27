/* Times the engine's steps on this machine, one after another in one thread, with no cluster. */
#pragma once

#include "measure/result.h"
#include "models/collection.h"

/* Runs the start of the log for about `limit_s` of processor time, in the scenario's partitions and
 * the given protocol. The result has only its tasks, its queries and the input cluster.protocol. */
MeasureResult *measure_rehearse(const ModelScenario *scenario, const ModelCollection *collection,
                                EngineProtocol protocol, double limit_s);
