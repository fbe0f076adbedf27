/* What goes on after a replication's source has stopped: clients back off while the cluster stands
 * idle, and work is done that nobody waits for. */
#pragma once

#include "models/cluster/result.h"

/* Copies of the records, for g_free, without the idle time of back-offs in their charges and
 * durations. */
ModelRecord *model_records_under_load(ModelRuns runs);

/* The time that `resource` needs for all of a drained replication's work, at the pace that it kept
 * under load. NAN if it did none then. */
double model_time_for_all_work(const ModelScenario *scenario, const ModelRecord *record,
                               ModelResource resource);

/* Whether work for a query can outlast its ending. */
bool model_abandons_work(const ModelScenario *scenario);

/* The work that `resource` had left at the last ending, as a share of what it had done: the least
 * of any replication. 0 if one is too short to tell, or was not drained. */
double model_share_left_over(const ModelScenario *scenario, ModelRuns runs, ModelResource resource);
