#include "plan/purchase/loss.h"

#include "plan/purchase/layout.h"

#include <gsl/gsl_sf_gamma.h>
#include <math.h>
#include <string.h>

/* Choices that are tried, times the nodes. The fewest copies are wanted for every candidate, and
 * the busiest machine only for those that are simulated. */
enum { MOST_STEPS = 2000000, MOST_STEPS_FOR_COPIES = 200000 };

/* Loads are sums of fractions, so equal ones differ in their last digits. */
static const double rounding = 1e-9;

/* For each machine, the whole replicas that it would break or, by request, the copies of `node`
 * that it holds. */
static uint32_t *count_harm(const PlanLayout *layout, const bool *is_down, uint32_t node)
{
    uint32_t *harm = g_new0(uint32_t, layout->machines + 1);
    g_autofree uint32_t *last_replica = g_new0(uint32_t, layout->machines + 1); /* from 1 */
    for (uint32_t replica = 0; replica < layout->replicas; replica++) {
        if (layout->by_request) {
            harm[plan_layout_machine(layout, replica, node)]++;
            continue;
        }
        uint32_t nodes = plan_layout_is_whole(layout, is_down, replica) ? layout->nodes : 0;
        for (uint32_t each = 0; each < nodes; each++) {
            uint32_t machine = plan_layout_machine(layout, replica, each);
            harm[machine] += last_replica[machine] <= replica;
            last_replica[machine] = replica + 1;
        }
    }
    return harm;
}

static void lose_next(const PlanLayout *layout, bool *is_down, uint32_t node)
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

/* Loses one machine after another, and says how bad that is. By request the `aim` is a node.
 * Otherwise 0 is no aim, and any other is the machine, from 1, that goes first. */
static uint64_t lose(const PlanLayout *layout, uint32_t count, uint32_t aim, bool *is_down)
{
    memset(is_down, 0, layout->machines + 1);
    bool has_first = !layout->by_request && aim > 0;
    if (has_first)
        is_down[aim - 1] = true;
    for (uint32_t lost = has_first; lost < count; lost++)
        lose_next(layout, is_down, aim);

    uint32_t copies_lost = 0, nodes_lost = 0;
    for (uint32_t replica = 0; replica < layout->replicas; replica++)
        copies_lost += layout->by_request ? is_down[plan_layout_machine(layout, replica, aim)]
                                          : !plan_layout_is_whole(layout, is_down, replica);
    for (uint32_t machine = 0; machine < layout->machines; machine++)
        nodes_lost += is_down[machine] ? layout->hosted[machine] : 0;
    return (uint64_t)copies_lost << 32 | nodes_lost;
}

static uint32_t count_aims(const PlanLayout *layout, uint32_t count)
{
    uint64_t steps = (uint64_t)layout->machines * layout->replicas * layout->nodes * count;
    if (layout->by_request)
        return count > 0 ? layout->nodes : 1;
    return count > 1 && steps <= MOST_STEPS ? layout->machines + 1 : 1;
}

static void lose_greedily(const PlanLayout *layout, uint32_t count, bool *is_down)
{
    uint32_t worst = 0;
    uint64_t most_harm = 0;
    for (uint32_t aim = 0, aims = count_aims(layout, count); aims > 1 && aim < aims; aim++) {
        uint64_t harm = lose(layout, count, aim, is_down);
        worst = harm > most_harm ? aim : worst;
        most_harm = MAX(most_harm, harm);
    }
    lose(layout, count, worst, is_down);
}

/* The second decides between those that are equal in the first. */
typedef struct {
    double first, second;
} Harm;

static Harm harm_to_copies(const PlanLayout *layout, const bool *is_down)
{
    Harm harm = {.first = layout->replicas - plan_layout_copies(layout, is_down)};
    for (uint32_t machine = 0; machine < layout->machines; machine++)
        harm.second += is_down[machine] ? layout->hosted[machine] : 0;
    return harm;
}

static Harm harm_to_machines(const PlanLayout *layout, const bool *is_down)
{
    if (plan_layout_copies(layout, is_down) == 0)
        return (Harm){.first = INFINITY};
    g_autofree double *requests = plan_layout_requests(layout, is_down);
    Harm harm = {0};
    for (uint32_t machine = 0; machine < layout->machines; machine++) {
        double load = requests[machine] * layout->slowness[machine];
        harm = (Harm){fmax(harm.first, load), harm.second + load * load};
    }
    return harm;
}

typedef struct {
    const PlanLayout *layout;
    Harm (*harm_of)(const PlanLayout *layout, const bool *is_down);
    bool *worst, *tried; /* by machine */
    Harm most;
} Search;

static bool keep_if_worse(Search *search)
{
    Harm harm = search->harm_of(search->layout, search->tried), most = search->most;
    bool is_worse =
        harm.first > most.first * (1 + rounding) ||
        (harm.first >= most.first * (1 - rounding) && harm.second > most.second * (1 + rounding));
    if (is_worse) {
        search->most = harm;
        memcpy(search->worst, search->tried, search->layout->machines);
    }
    return is_worse;
}

static void try_every_choice(Search *search, uint32_t first, uint32_t count)
{
    if (count == 0)
        keep_if_worse(search);
    for (uint32_t machine = first; count > 0 && machine + count <= search->layout->machines;
         machine++) {
        search->tried[machine] = true;
        try_every_choice(search, machine + 1, count - 1);
        search->tried[machine] = false;
    }
}

/* Gives each machine that is down an equal share of the `choices`, spread over those that are up.
 */
static void try_exchanges(Search *search, uint32_t count, double choices)
{
    uint32_t machines = search->layout->machines;
    uint32_t step = (uint32_t)fmin(ceil((double)machines * count / choices), machines);
    g_autofree bool *was_down = g_memdup2(search->worst, machines);
    bool *tried = memcpy(search->tried, search->worst, machines);
    for (uint32_t first = 0; first < machines && choices >= count; first++) {
        for (uint32_t lost = first, other = 0; was_down[first] && other < machines; other += step) {
            if (tried[other])
                continue;
            tried[lost] = false;
            tried[other] = true;
            if (keep_if_worse(search))
                lost = other;
            memcpy(tried, search->worst, machines);
        }
    }
}

/* Changes `is_down` only for a choice that is strictly worse. */
static void worsen(const PlanLayout *layout, uint32_t count, PlanLossKind kind, bool *is_down)
{
    bool is_of_copies = kind == PLAN_FEWEST_COPIES;
    g_autofree bool *tried = g_new0(bool, layout->machines + 1);
    Search search = {layout, is_of_copies ? harm_to_copies : harm_to_machines, is_down,
                     .tried = tried};
    search.most = search.harm_of(layout, is_down);
    double choices = (is_of_copies ? MOST_STEPS_FOR_COPIES : MOST_STEPS) /
                     ((double)layout->replicas * layout->nodes + layout->machines);
    if (gsl_sf_lnchoose(layout->machines, count) <= log(choices))
        try_every_choice(&search, 0, count);
    else if (!is_of_copies)
        try_exchanges(&search, count, choices);
}

static uint32_t count_working(const PlanLayout *layout, const bool *is_down)
{
    g_autofree bool *works = g_new0(bool, layout->machines + 1);
    uint32_t count = 0;
    for (uint32_t replica = 0; replica < layout->replicas; replica++) {
        if (!layout->by_request && !plan_layout_is_whole(layout, is_down, replica))
            continue;
        for (uint32_t node = 0; node + 1 < layout->nodes; node++) {
            uint32_t machine = plan_layout_machine(layout, replica, node);
            count += !works[machine] && !is_down[machine];
            works[machine] = true;
        }
    }
    return count;
}

PlanLossKind plan_likely_loss(const ModelScenario *scenario)
{
    ModelRouting routing = scenario->policy.routing;
    bool heeds_queues = routing == MODEL_LEAST_OUTSTANDING || routing == MODEL_BETTER_OF_TWO ||
                        (routing == MODEL_SHARED_QUEUE && scenario->cluster.k != MODEL_UNLIMITED);
    return heeds_queues ? PLAN_FEWEST_COPIES : PLAN_BUSIEST_MACHINE;
}

PlanLoss plan_worst_loss(const ModelScenario *scenario, uint32_t count, PlanLossKind kind)
{
    g_auto(PlanLayout) layout = plan_layout_of(scenario);
    count = MIN(count, layout.machines);
    bool *is_down = g_new(bool, layout.machines + 1);
    lose_greedily(&layout, count, is_down);
    bool has_choice = count > 0 && count < layout.machines;
    if (has_choice && count > 2 && !layout.by_request)
        worsen(&layout, count, PLAN_FEWEST_COPIES, is_down);
    if (has_choice && kind == PLAN_BUSIEST_MACHINE)
        worsen(&layout, count, kind, is_down);

    return (PlanLoss){layout.machines, is_down, plan_layout_copies(&layout, is_down),
                      count_working(&layout, is_down)};
}

bool plan_losses_differ(const ModelScenario *scenario, uint32_t count)
{
    g_auto(PlanLoss) one = plan_worst_loss(scenario, count, PLAN_FEWEST_COPIES);
    g_auto(PlanLoss) other = plan_worst_loss(scenario, count, PLAN_BUSIEST_MACHINE);
    return memcmp(one.is_down, other.is_down, one.machines) != 0;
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
