#include "plan/purchase/loss.h"

#include <string.h>

/* Machines times nodes, up to which every machine is tried as the first to go. */
enum { MOST_STEPS = 2000000 };

/* A replica's nodes are its searchers and then its brokers. Arrays by machine have one more entry,
 * for brokers that are on none. */
typedef struct {
    uint32_t replicas, nodes, machines;
    bool by_request;
    uint32_t *machine_of; /* by replica, then node */
    uint32_t *hosted;     /* nodes, by machine */
} Layout;

static void layout_clear(Layout *layout)
{
    g_free(layout->machine_of);
    g_free(layout->hosted);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

static Layout layout_of(const ModelScenario *scenario)
{
    Layout layout = {(uint32_t)scenario->cluster.n, (uint32_t)scenario->cluster.p + 1,
                     model_machine_count(scenario), .by_request = model_has_dispatch(scenario)};
    layout.machine_of = g_new(uint32_t, (size_t)layout.replicas * layout.nodes);
    layout.hosted = g_new0(uint32_t, layout.machines + 1);
    for (uint32_t i = 0; i < layout.replicas * layout.nodes; i++) {
        layout.machine_of[i] = model_machine_of(scenario, i / layout.nodes, i % layout.nodes);
        layout.hosted[layout.machine_of[i]]++;
    }
    return layout;
}

static uint32_t machine_at(const Layout *layout, uint32_t replica, uint32_t node)
{
    return layout->machine_of[(size_t)replica * layout->nodes + node];
}

static bool is_whole(const Layout *layout, const bool *is_down, uint32_t replica)
{
    for (uint32_t node = 0; node < layout->nodes; node++) {
        if (is_down[machine_at(layout, replica, node)])
            return false;
    }
    return true;
}

static uint32_t count_copies(const Layout *layout, const bool *is_down)
{
    uint32_t copies = layout->by_request ? layout->replicas : 0;
    for (uint32_t replica = 0; !layout->by_request && replica < layout->replicas; replica++)
        copies += is_whole(layout, is_down, replica);
    for (uint32_t node = 0; layout->by_request && node < layout->nodes; node++) {
        uint32_t up = 0;
        for (uint32_t replica = 0; replica < layout->replicas; replica++)
            up += !is_down[machine_at(layout, replica, node)];
        copies = MIN(copies, up);
    }
    return copies;
}

/* For each machine, the whole replicas that it would break or, by request, the copies of `node`
 * that it holds. */
static uint32_t *count_harm(const Layout *layout, const bool *is_down, uint32_t node)
{
    uint32_t *harm = g_new0(uint32_t, layout->machines + 1);
    g_autofree uint32_t *last_replica = g_new0(uint32_t, layout->machines + 1); /* from 1 */
    for (uint32_t replica = 0; replica < layout->replicas; replica++) {
        if (layout->by_request) {
            harm[machine_at(layout, replica, node)]++;
            continue;
        }
        uint32_t nodes = is_whole(layout, is_down, replica) ? layout->nodes : 0;
        for (uint32_t each = 0; each < nodes; each++) {
            uint32_t machine = machine_at(layout, replica, each);
            harm[machine] += last_replica[machine] <= replica;
            last_replica[machine] = replica + 1;
        }
    }
    return harm;
}

static void lose_next(const Layout *layout, bool *is_down, uint32_t node)
{
    g_autofree uint32_t *harm = count_harm(layout, is_down, node);
    uint32_t worst = layout->machines;
    for (uint32_t machine = 0; machine < layout->machines; machine++) {
        if (!is_down[machine] &&
            (worst == layout->machines || harm[machine] > harm[worst] ||
             (harm[machine] == harm[worst] && layout->hosted[machine] > layout->hosted[worst])))
            worst = machine;
    }
    is_down[worst] = true;
}

/* Loses the machines of one try, and says how bad that is. By request a try is aimed at one node.
 * Otherwise try 0 is free, and each later one starts with its own machine. */
static uint64_t lose(const Layout *layout, uint32_t count, uint32_t try, bool *is_down)
{
    memset(is_down, 0, layout->machines + 1);
    bool has_first = !layout->by_request && try > 0;
    if (has_first)
        is_down[try - 1] = true;
    for (uint32_t lost = has_first; lost < count; lost++)
        lose_next(layout, is_down, try);

    uint32_t copies_lost = 0, nodes_lost = 0;
    for (uint32_t replica = 0; replica < layout->replicas; replica++)
        copies_lost += layout->by_request ? is_down[machine_at(layout, replica, try)]
                                          : !is_whole(layout, is_down, replica);
    for (uint32_t machine = 0; machine < layout->machines; machine++)
        nodes_lost += is_down[machine] ? layout->hosted[machine] : 0;
    return (uint64_t)copies_lost << 32 | nodes_lost;
}

static uint32_t count_working(const Layout *layout, const bool *is_down)
{
    g_autofree bool *works = g_new0(bool, layout->machines + 1);
    uint32_t count = 0;
    for (uint32_t replica = 0; replica < layout->replicas; replica++) {
        if (!layout->by_request && !is_whole(layout, is_down, replica))
            continue;
        for (uint32_t node = 0; node + 1 < layout->nodes; node++) {
            uint32_t machine = machine_at(layout, replica, node);
            count += !works[machine] && !is_down[machine];
            works[machine] = true;
        }
    }
    return count;
}

static uint32_t count_tries(const Layout *layout, uint32_t count)
{
    uint64_t steps = (uint64_t)layout->machines * layout->replicas * layout->nodes * count;
    if (layout->by_request)
        return count > 0 ? layout->nodes : 1;
    return count > 1 && steps <= MOST_STEPS ? layout->machines + 1 : 1;
}

PlanLoss plan_worst_loss(const ModelScenario *scenario, uint32_t count)
{
    g_auto(Layout) layout = layout_of(scenario);
    count = MIN(count, layout.machines);
    bool *is_down = g_new(bool, layout.machines + 1);
    uint32_t worst = 0;
    uint64_t most_harm = 0;
    for (uint32_t try = 0, tries = count_tries(&layout, count); tries > 1 && try < tries; try++) {
        uint64_t harm = lose(&layout, count, try, is_down);
        worst = harm > most_harm ?
        try : worst
            ;
        most_harm = MAX(most_harm, harm);
    }
    lose(&layout, count, worst, is_down);
    return (PlanLoss){layout.machines, is_down, count_copies(&layout, is_down),
                      count_working(&layout, is_down)};
}

void plan_loss_clear(PlanLoss *loss)
{
    g_clear_pointer(&loss->is_down, g_free);
}

char *plan_loss_list(const PlanLoss *loss)
{
    GString *list = g_string_new("[");
    for (uint32_t machine = 0; machine < loss->machines; machine++) {
        if (loss->is_down[machine])
            g_string_append_printf(list, "%s%u", list->len > 1 ? ", " : "", machine + 1);
    }
    return g_string_free(g_string_append_c(list, ']'), false);
}
