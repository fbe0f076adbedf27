/* Plans of small random spaces, against a longer simulation of each candidate with each machine
 * down in turn. Requests have a fixed cost, so more partitions help only up to a point. */
#include "tests/models/scenarios.h"
#include "tests/plan/purchase/plans.h"

#include <math.h>

enum { SPACES = 3, QUERIES = 5000 };

/* Within this factor of the target, chance may decide either search. */
static const double grey = 1.15;

typedef struct {
    char *scenario, *catalogue;
    unsigned survive, cores[2];
    double mean_s;
} Space;

static Space random_space(uint32_t number)
{
    SimRandom random = sim_random_stream(3, number, "space");
    Space space = {.survive = number % 2,
                   .cores = {1, 2 + (unsigned)sim_random_below(&random, 3)},
                   .mean_s = 0.006 + 0.012 * sim_random_uniform(&random)};
    space.catalogue =
        g_strdup_printf("name,cores,price\nsmall,1,1000\nlarge,%u,%u\n", space.cores[1],
                        1300 + 100 * (unsigned)sim_random_below(&random, 20));
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "load.rate: %.0f/s\n", 50 + 150 * sim_random_uniform(&random));
    g_string_append(text, sim_random_below(&random, 4) == 0
                              ? "work.service: gamma(2, 6 ms)\n"
                              : "work.generate: {documents: 300, queries: 101}\n"
                                "costs: {F: 30 us, R: 10 us}\n");
    g_string_append(text, TEST_PICK(&random, "costs.request: 1 ms\n", "costs.request: 3 ms\n",
                                    "costs.request: 1 ms\ncosts.l: 500 us\n"));
    g_string_append(text, TEST_PICK(&random, "", "", "cluster.k: 2\n", "faults.slow.factor: 1.5\n",
                                    "policy.routing: least-outstanding\n"));
    g_string_append(text, TEST_PICK(&random, "", "cluster.placement: dealt\n"));
    g_string_append(text, TEST_PICK(&random, "plan.vary.cluster.mode: [async, sync]\n",
                                    "plan.vary.cluster.machines: 2..4\n"));
    g_string_append(text, "plan.vary.cluster.n: 1..3\nplan.vary.cluster.p: 1, 2, 4\n");
    space.scenario = g_string_free(text, false);
    return space;
}

static double mean_with(const TestPlan *plan, const Space *space, const char *sets)
{
    g_autoptr(ModelScenario) scenario = test_scenario_read(space->scenario, sets, NULL);
    g_auto(ModelSupply) supply = {0};
    if (!scenario || !model_stock_take(plan->brief->stock, scenario, &supply, NULL))
        return INFINITY;
    g_autoptr(ModelResult) result =
        model_simulate(scenario, supply.collection,
                       (ModelRunOptions){.is_brief = true, .work = supply.work}, NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(result);
    return result->verdict == SIM_VERDICT_OVERLOADED ? INFINITY : result->latency.mean.value;
}

/* Its worst mean latency over the target, or the first that is well past it. */
static double excess_of(const TestPlan *plan, const Space *space, const PlanCandidate *candidate)
{
    g_autoptr(GString) sets = g_string_new(NULL);
    g_string_printf(sets, "run.queries=%d;run.seed=99;machine.cores=%u", QUERIES,
                    space->cores[candidate->choice.machine]);
    const PlanGrid *grid = plan->brief->grid;
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++)
        g_string_append_printf(sets, ";%s=%s", plan_grid_axis(grid, axis)->key,
                               plan_grid_value(grid, candidate->choice.point, axis));
    double worst = 0;
    for (uint32_t lost = 1; lost <= space->survive * candidate->machines && worst < grey; lost++) {
        g_autofree char *with_loss = g_strdup_printf("%s;faults.down=[%u]", sets->str, lost);
        worst = fmax(worst, mean_with(plan, space, with_loss) / space->mean_s);
    }
    return worst < grey ? fmax(worst, mean_with(plan, space, sets->str) / space->mean_s) : worst;
}

static bool agrees(const TestPlan *plan, const Space *space, const PlanCandidate *candidate)
{
    double excess = excess_of(plan, space, candidate);
    if (candidate == plan->purchase->best ? excess < grey : excess > 1 / grey)
        return true;
    g_printerr("\nmachine %u, point %u, ground %d is %g times %g s with %u down:\n%s%s",
               candidate->choice.machine, candidate->choice.point, candidate->finding.ground,
               excess, space->mean_s, space->survive, space->catalogue, space->scenario);
    return false;
}

LONG_TEST(the_winner_meets_the_target_in_a_longer_simulation_and_nothing_cheaper_does)
{
    unsigned winners = 0, simulated_losers = 0;
    for (uint32_t number = 0; number < SPACES; number++) {
        Space space = random_space(number);
        g_auto(TestPlan) plan = test_plan_read(
            space.catalogue, "%srun.queries: %d\nplan.survive: %u\nplan.target.mean: %.6f s\n",
            space.scenario, QUERIES / 2, space.survive, space.mean_s);
        const PlanPurchase *purchase = test_plan_quickly(&plan);
        const PlanCandidate *best = purchase->best;
        for (unsigned i = 0; i < purchase->candidates->len; i++) {
            const PlanCandidate *each = plan_purchase_candidate(purchase, i);
            /* Runs as short as these leave some too close to call, which claims nothing. */
            bool is_loser = (!best || each->price < best->price) &&
                            each->finding.judgement == PLAN_FAILS &&
                            each->finding.ground != PLAN_WASTEFUL;
            if (is_loser || each == best)
                CU_ASSERT(agrees(&plan, &space, each));
            simulated_losers += is_loser && each->finding.ground == PLAN_SIMULATED;
        }
        winners += best != NULL;
        g_free(space.scenario);
        g_free(space.catalogue);
    }
    CU_ASSERT(winners > SPACES / 2 && simulated_losers > SPACES / 2);
}
