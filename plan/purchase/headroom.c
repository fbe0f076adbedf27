#include "plan/purchase/headroom.h"

#include "plan/purchase/search.h"

enum { MOST_MORE_DATA = 16, HALVINGS = 3 };

static const double traffic_precision = 0.1;

static void count_run(double rate G_GNUC_UNUSED, uint64_t queries G_GNUC_UNUSED, void *bench)
{
    ((PlanBench *)bench)->runs++;
}

PlanCapacity *plan_traffic_headroom(PlanBench *bench, const PlanCandidate *candidate,
                                    const ModelScenario *scenario, GError **error)
{
    g_auto(ModelSupply) supply = {0};
    if (!model_stock_take(bench->brief->stock, scenario, &supply, error))
        return NULL;
    ModelScenario searched = *scenario;
    searched.run.precision = traffic_precision;
    PlanTarget target = plan_target_for(bench->brief, scenario);
    PlanLoadOptions options = {target, .fills = true,
                               .longest =
                                   plan_steady_length(scenario, &target, candidate->finding.level),
                               .run = plan_bench_run_options(bench), .announce = count_run};
    options.run.work = supply.work;
    g_auto(PlanLoads) loads = {0};
    if (!plan_loads_search(&loads, &searched, supply.collection, options, error) ||
        loads.capacity->outcome == PLAN_SEARCH_CUT)
        return NULL;
    return g_steal_pointer(&loads.capacity);
}

static void try_factor(PlanBench *bench, const PlanCandidate *candidate, double factor,
                       PlanDataHeadroom *headroom)
{
    PlanCandidate copy = *candidate;
    copy.finding = (PlanFinding){0};
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, &copy);
    if (plan_search(
            bench, alone,
            (PlanSearch){{.is_other_loss = candidate->finding.is_other_loss, .more_data = factor},
                         .top_level = PLAN_CONFIRMING_LEVEL})) {
        headroom->meets = factor;
        return;
    }
    plan_candidate_clear(&headroom->at);
    headroom->misses = factor;
    headroom->at = copy;
}

/* Doubles the data until the target is missed, and then halves the step a few times. */
PlanDataHeadroom plan_data_headroom(PlanBench *bench, const PlanCandidate *candidate)
{
    PlanDataHeadroom headroom = {.meets = 1};
    while (headroom.misses == 0 && headroom.meets < MOST_MORE_DATA)
        try_factor(bench, candidate, 2 * headroom.meets, &headroom);
    for (int i = 0; i < HALVINGS && headroom.misses > 0; i++)
        try_factor(bench, candidate, (headroom.meets + headroom.misses) / 2, &headroom);
    return headroom;
}
