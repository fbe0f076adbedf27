#include "plan/purchase/layout.h"

/* A machine that restarts is worse to be left with than one that does not, all else being equal. */
static const double restart_slowness = 1.0001;

static double *slowness_of(const ModelScenario *scenario, uint32_t machines)
{
    double *slowness = g_new(double, machines + 1);
    g_autofree bool *is_slow = model_slow_machines(scenario);
    for (uint32_t machine = 0; machine <= machines; machine++)
        slowness[machine] = is_slow[machine] ? scenario->faults.slow.factor : 1;
    if (scenario->faults.restart.machine > 0)
        slowness[scenario->faults.restart.machine - 1] *= restart_slowness;
    return slowness;
}

PlanLayout plan_layout_of(const ModelScenario *scenario)
{
    PlanLayout layout = {scenario, (uint32_t)scenario->cluster.n, (uint32_t)scenario->cluster.p + 1,
                         model_machine_count(scenario), .by_request = model_has_dispatch(scenario)};
    layout.machine_of = g_new(uint32_t, (size_t)layout.replicas * layout.nodes);
    layout.hosted = g_new0(uint32_t, layout.machines + 1);
    layout.slowness = slowness_of(scenario, layout.machines);
    for (uint32_t i = 0; i < layout.replicas * layout.nodes; i++) {
        layout.machine_of[i] = model_machine_of(scenario, i / layout.nodes, i % layout.nodes);
        layout.hosted[layout.machine_of[i]]++;
    }
    return layout;
}

void plan_layout_clear(PlanLayout *layout)
{
    g_free(layout->machine_of);
    g_free(layout->hosted);
    g_free(layout->slowness);
}

bool plan_layout_is_whole(const PlanLayout *layout, const bool *is_down, uint32_t replica)
{
    for (uint32_t node = 0; node < layout->nodes; node++) {
        if (is_down[plan_layout_machine(layout, replica, node)])
            return false;
    }
    return true;
}

static uint32_t copies_of(const PlanLayout *layout, const bool *is_down, uint32_t node)
{
    uint32_t up = 0;
    for (uint32_t replica = 0; replica < layout->replicas; replica++)
        up += !is_down[plan_layout_machine(layout, replica, node)];
    return up;
}

uint32_t plan_layout_copies(const PlanLayout *layout, const bool *is_down)
{
    uint32_t copies = layout->by_request ? layout->replicas : 0;
    for (uint32_t replica = 0; !layout->by_request && replica < layout->replicas; replica++)
        copies += plan_layout_is_whole(layout, is_down, replica);
    for (uint32_t node = 0; layout->by_request && node < layout->nodes; node++)
        copies = MIN(copies, copies_of(layout, is_down, node));
    return copies;
}

/* Unless each partition is routed by itself, a request stays in its broker's replica if it can. */
static bool keeps_its_own(const PlanLayout *layout, const bool *is_down, uint32_t replica,
                          uint32_t partition)
{
    return layout->scenario->policy.per == MODEL_PER_REPLICA &&
           !is_down[plan_layout_machine(layout, replica, partition)] &&
           !is_down[plan_layout_machine(layout, replica, layout->nodes - 1)];
}

static void deal_requests(const PlanLayout *layout, const bool *is_down, double *requests)
{
    double own = 1.0 / MAX(copies_of(layout, is_down, layout->nodes - 1), 1);
    for (uint32_t partition = 0; partition + 1 < layout->nodes; partition++) {
        double rest = 1, copies = copies_of(layout, is_down, partition);
        for (uint32_t replica = 0; replica < layout->replicas; replica++)
            rest -= own * keeps_its_own(layout, is_down, replica, partition);
        for (uint32_t replica = 0; replica < layout->replicas; replica++) {
            uint32_t machine = plan_layout_machine(layout, replica, partition);
            if (!is_down[machine])
                requests[machine] +=
                    own * keeps_its_own(layout, is_down, replica, partition) + rest / copies;
        }
    }
}

double *plan_layout_requests(const PlanLayout *layout, const bool *is_down)
{
    double *requests = g_new0(double, layout->machines + 1);
    if (layout->by_request) {
        deal_requests(layout, is_down, requests);
        return requests;
    }
    double copies = plan_layout_copies(layout, is_down);
    for (uint32_t replica = 0; replica < layout->replicas; replica++) {
        uint32_t asked = plan_layout_is_whole(layout, is_down, replica) ? layout->nodes - 1 : 0;
        for (uint32_t partition = 0; partition < asked; partition++)
            requests[plan_layout_machine(layout, replica, partition)] += 1 / copies;
    }
    return requests;
}
