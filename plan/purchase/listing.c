#include "plan/purchase/listing.h"

#include <math.h>
#include <string.h>

/* Whether the machines that are varied include fewer that still give each searcher its own. */
static bool is_wasteful(const PlanGrid *grid, const ModelScenario *scenario)
{
    guint64 searchers = scenario->cluster.n * scenario->cluster.p;
    if (scenario->cluster.machines <= searchers || scenario->cluster.placement.list.count > 0)
        return false;
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++) {
        const PlanAxis *varied = plan_grid_axis(grid, axis);
        for (unsigned i = 0;
             strcmp(varied->key, "cluster.machines") == 0 && i < varied->values->len; i++) {
            double machines = g_ascii_strtod(varied->values->pdata[i], NULL);
            if (machines >= (double)searchers && machines < (double)scenario->cluster.machines)
                return true;
        }
    }
    return false;
}

static void describe(void *item, void *data)
{
    PlanCandidate *candidate = item;
    PlanBench *bench = data;
    if (!plan_bench_goes_on(bench))
        return;
    bench->done++;
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelScenario) scenario =
        plan_plain_scenario(bench->brief, candidate->choice, &error);
    if (!scenario) {
        candidate->price = INFINITY;
        plan_candidate_note_error(candidate, PLAN_IMPOSSIBLE, error);
        return;
    }
    PlanCost cost = plan_brief_cost(bench->brief, candidate->choice);
    uint32_t machines = model_machine_count(scenario);
    /* In hundredths, so that equal prices are equal numbers. */
    double price = round(100 * machines * (cost.purchase + cost.rent + cost.power)) / 100;
    *candidate = (PlanCandidate){candidate->choice,   scenario->cluster.n,    scenario->cluster.k,
                                 scenario->cluster.p, scenario->cluster.mode, machines,
                                 .price = price};
    if (is_wasteful(bench->brief->grid, scenario))
        candidate->finding = (PlanFinding){PLAN_WASTEFUL, PLAN_FAILS, .measure = PLAN_MEASURES};
}

static int compare_prices(const void *one, const void *other)
{
    const PlanCandidate *a = one, *b = other;
    if (a->price != b->price)
        return a->price < b->price ? -1 : 1;
    return (a->machines > b->machines) - (a->machines < b->machines);
}

/* What is wrong with the cheapest at this stage is wrong with all. */
static bool check_first(const PlanBrief *brief, const PlanCandidate *first, GError **error)
{
    g_autoptr(ModelScenario) scenario =
        plan_candidate_scenario(brief, first->choice, (PlanConditions){.is_all_up = true}, error);
    g_auto(ModelSupply) supply = {0};
    return scenario && model_stock_take(brief->stock, scenario, &supply, error);
}

GArray *plan_list_candidates(PlanBench *bench, GError **error)
{
    const PlanBrief *brief = bench->brief;
    uint32_t points = (uint32_t)plan_grid_points(brief->grid);
    g_autoptr(GArray) candidates = g_array_new(false, true, sizeof(PlanCandidate));
    g_array_set_clear_func(candidates, (GDestroyNotify)plan_candidate_clear);
    g_array_set_size(candidates, points * brief->catalogue->machines->len);
    g_autoptr(GPtrArray) all = g_ptr_array_sized_new(candidates->len);
    for (uint32_t i = 0; i < candidates->len; i++) {
        PlanCandidate *candidate = &g_array_index(candidates, PlanCandidate, i);
        candidate->choice = (PlanChoice){i / points, i % points};
        g_ptr_array_add(all, candidate);
    }
    plan_bench_begin(bench, "pricing the candidates", all->len);
    plan_bench_share(bench, describe, all, bench);
    g_array_sort(candidates, compare_prices);
    if (bench->is_interrupted || !check_first(brief, (const void *)candidates->data, error))
        return NULL;
    return g_steal_pointer(&candidates);
}
