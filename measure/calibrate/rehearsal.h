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

/* Prepares the start of the log for up to `length_s` of processor time, and then plays that part
 * over and over for as long. */
MeasureRehearsal *measure_rehearse(const ModelScenario *scenario, const ModelCollection *collection,
                                   double length_s);
void measure_rehearsal_free(MeasureRehearsal *rehearsal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureRehearsal, measure_rehearsal_free)
