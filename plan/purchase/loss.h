/* The machines whose loss would hurt a cluster most. */
#pragma once

#include "models/scenario.h"

/* Where machines hold unequal shares, or some are slow, these differ, and either can be worse. */
typedef enum {
    /* It leaves the fewest copies and, of such choices, takes the most searchers. That is exact for
     * one machine, for any number where requests are routed by themselves, for two unless the
     * cluster is huge, and for more if it is small. Otherwise each further machine is the worst
     * after those before it. */
    PLAN_FEWEST_COPIES,
    /* It gives the busiest machine most to do, if the routing takes no notice of queues. That is
     * exact if there are few ways to choose. Otherwise it is the first kind, made worse by one
     * exchange of machines after another. */
    PLAN_BUSIEST_MACHINE,
} PlanLossKind;

typedef struct {
    uint32_t machines;
    bool *is_down; /* by machine */

    /* Of the replicas that are whole or, where each request is routed by itself, of the partition
     * or the brokers that have fewest left. With none, no query has a whole answer. */
    uint32_t copies;
    uint32_t working; /* machines that still have a searcher which can be asked */
} PlanLoss;

/* The kind that is likely to be worse under the scenario's routing. */
PlanLossKind plan_likely_loss(const ModelScenario *scenario);

/* Loses `count` of the scenario's machines, or all if it has fewer. */
PlanLoss plan_worst_loss(const ModelScenario *scenario, uint32_t count, PlanLossKind kind);
void plan_loss_clear(PlanLoss *loss);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanLoss, plan_loss_clear)

/* Whether the two kinds take different machines. */
bool plan_losses_differ(const ModelScenario *scenario, uint32_t count);

/* As faults.down takes them: "[1, 3]". The caller frees it. */
char *plan_loss_list(const PlanLoss *loss);
