/* Which machine each searcher and broker of a cluster is on, and what is left when some are down.
 *
 * A replica's nodes are its searchers and then its brokers. Arrays by machine, such as `is_down`,
 * have one more entry, for brokers that are on none. */
#pragma once

#include "models/scenario.h"

typedef struct {
    const ModelScenario *scenario;
    uint32_t replicas, nodes, machines;
    bool by_request;      /* a request can go to another replica than its query did */
    uint32_t *machine_of; /* by replica, then node */
    uint32_t *hosted;     /* nodes, by machine */
    double *slowness;     /* by machine */
} PlanLayout;

/* Borrows `scenario`. */
PlanLayout plan_layout_of(const ModelScenario *scenario);
void plan_layout_clear(PlanLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanLayout, plan_layout_clear)

static inline uint32_t plan_layout_machine(const PlanLayout *layout, uint32_t replica,
                                           uint32_t node)
{
    return layout->machine_of[(size_t)replica * layout->nodes + node];
}

bool plan_layout_is_whole(const PlanLayout *layout, const bool *is_down, uint32_t replica);

/* The replicas that are whole or, by request, the copies of the node that has fewest left. */
uint32_t plan_layout_copies(const PlanLayout *layout, const bool *is_down);

/* For each machine, the requests that it gets for each query if the routing takes no notice of
 * queues. The caller frees it. */
double *plan_layout_requests(const PlanLayout *layout, const bool *is_down);
