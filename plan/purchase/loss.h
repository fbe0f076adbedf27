/* The machines whose loss would hurt a cluster most. */
#pragma once

#include "models/scenario.h"

typedef struct {
    uint32_t machines;
    bool *is_down; /* by machine */

    /* Of the replicas that are whole or, where each request is routed by itself, of the partition
     * or the brokers that have fewest left. With none, no query has a whole answer. */
    uint32_t copies;
    uint32_t working; /* machines that still have a searcher which can be asked */
} PlanLoss;

/* Loses `count` of the scenario's machines, or all if it has fewer. They leave the fewest copies
 * and, of such choices, take the most searchers. That is exact for one machine, for any number
 * where requests are routed by themselves, and for two unless the cluster is huge. Otherwise each
 * further machine is the worst after those before it. */
PlanLoss plan_worst_loss(const ModelScenario *scenario, uint32_t count);
void plan_loss_clear(PlanLoss *loss);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanLoss, plan_loss_clear)

/* As faults.down takes them: "[1, 3]". The caller frees it. */
char *plan_loss_list(const PlanLoss *loss);
