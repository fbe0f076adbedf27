/* Times the engine's steps on this machine, in one thread and with no cluster. */
#pragma once

#include "measure/result.h"
#include "models/collection.h"

/* The same queries are played four ways. The second of each protocol differs from the first in one
 * thing, whose cost their difference shows. */
typedef enum {
    MEASURE_MERGING,
    MEASURE_MERGING_FINELY, /* over four times the partitions */
    MEASURE_RANKING,
    MEASURE_RANKING_A_CROWD, /* of MEASURE_CROWD queries at once */
    MEASURE_STAGES
} MeasureStage;

enum { MEASURE_CROWD = 32 };

/* Each has its queries, its kinds and its tasks. */
typedef struct {
    MeasureResult *of[MEASURE_STAGES];
} MeasureRehearsal;

/* Plays the log from its top, or as much as takes `limit_s`, twice. Only the second time counts. */
MeasureRehearsal *measure_rehearse(const ModelScenario *scenario, const ModelCollection *collection,
                                   double limit_s);
void measure_rehearsal_free(MeasureRehearsal *rehearsal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureRehearsal, measure_rehearsal_free)
