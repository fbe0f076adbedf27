/* A bound is sound if it never rules out a target that a simulation meets. So each random cluster
 * is simulated, and then held to the tightest target that it met. */
#include "plan/purchase/bounds.h"
#include "plan/purchase/loss.h"
#include "tests/models/scenarios.h"
#include "tests/plan/purchase/plans.h"

#include <math.h>

enum { CLUSTERS = 16, QUERIES = 2000 };

/* A run's own error, beyond its interval. */
static const double slack = 1.05;

/* Either way a request takes some milliseconds. */
static void add_work(GString *text, SimRandom *random, bool is_ranker)
{
    if (sim_random_below(random, 2)) {
        g_string_append_printf(
            text, "work: {generate: {documents: 300, queries: %s}, match: %s, algorithm: %s}\n",
            TEST_PICK(random, "7", "101", "2500"), TEST_PICK(random, "any", "all"),
            TEST_PICK(random, "exhaustive", "block-max"));
        g_string_append_printf(text, "costs.F: %s\ncosts.R: %s\n%s",
                               TEST_PICK(random, "20 us", "100 us"),
                               TEST_PICK(random, "0", "50 us"),
                               TEST_PICK(random, "", "", "", "cluster.result_cache: 50\n"));
        return;
    }
    g_string_append_printf(
        text, "work.service: %s\n%s%s",
        TEST_PICK(random, "10 ms", "exponential(10 ms)", "uniform(8 ms, 12 ms)",
                  "lognormal(10 ms, 10 ms)", "empirical(1 ms, 1 ms, 28 ms)"),
        is_ranker ? TEST_PICK(random, "", "work.rounds: 2\n") : "",
        TEST_PICK(random, "", "", "",
                  "load.classes: {a: {share: 80%, service: 2 ms}, b: {share: 20%}}\n"));
}

static void add_policies(GString *text, SimRandom *random, bool can_dispatch)
{
    g_string_append(text, TEST_PICK(random, "", "", "policy.routing: least-outstanding\n",
                                    "policy.routing: random\n"));
    g_string_append(text, TEST_PICK(random, "", "", "", "policy.timeout: 40 ms\n",
                                    "policy.timeout: 25 ms\npolicy.retries: 2\n"));
    g_string_append(text, TEST_PICK(random, "", "", "cluster.k: 1\n", "cluster.k: 4\n",
                                    "cluster.k: 2\ncluster.queue: 2\n"));
    if (!can_dispatch)
        return;
    g_string_append(text, TEST_PICK(random, "", "policy.per: partition\n"));
    g_string_append(
        text,
        TEST_PICK(random, "", "", "policy.hedge_after: 5 ms\n", "policy.hedge_after: p95\n",
                  "policy.hedge_after: 2 ms\npolicy.cancel: waiting\ncluster.threads: 1\n",
                  "policy.partial_after: 25 ms\n",
                  "policy.partial_after: 20 ms\npolicy.cancel: waiting\ncluster.threads: 2\n",
                  "policy.partial_after: 1 s\ncluster.searcher_queue: 0\ncluster.threads: 1\n",
                  "cluster.searcher_queue: 1\ncluster.threads: 1\n"));
}

/* From idle to overloaded, for a cluster that can work on so many `queries` at once. */
static void add_load(GString *text, SimRandom *random, double queries)
{
    double rate = queries * (2 + 110 * pow(sim_random_uniform(random), 2));
    if (sim_random_below(random, 8) == 0) {
        g_string_append_printf(text, "load: {users: %.0f, think: exponential(100 ms)}\n",
                               ceil(rate / 5));
        return;
    }
    g_string_append_printf(text, "load.rate: %.1f/s\n%s", rate,
                           TEST_PICK(random, "", "", "", "", "load.daily.curve: [1, 3]\n",
                                     "load.daily: {curve: [1, 2], day: 20 s}\n",
                                     "load.bursts: {factor: 3, lasts: 50 ms, every: 200 ms}\n"));
}

static char *random_cluster(SimRandom *random)
{
    unsigned n = 1 + (unsigned)sim_random_below(random, 4),
             p = 1 + (unsigned)sim_random_below(random, 3),
             machines = 1 + (unsigned)sim_random_below(random, (uint64_t)n * p),
             cores = 1 + (unsigned)sim_random_below(random, 3);
    bool is_sync = sim_random_below(random, 4) == 0, is_ranker = sim_random_below(random, 4) == 0;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text,
                           "cluster: {n: %u, p: %u, machines: %u, mode: %s, protocol: %s}\n"
                           "machine.cores: %u\nrun.queries: %d\n",
                           n, p, machines, is_sync ? "sync" : "async",
                           is_ranker ? "ranker" : "merge", cores, QUERIES);
    add_work(text, random, is_ranker);
    add_policies(text, random, !is_sync && !is_ranker && n > 1);
    g_string_append(text, TEST_PICK(random, "", "machine.speed: 0.7\n", "machine.speed: 2\n",
                                    "machine.drift: {spread: 40%, spell: 30 ms}\n"));
    g_string_append(text, is_ranker ? "" : TEST_PICK(random, "", "cluster.fetch_size: 2\n"));
    g_string_append(text, TEST_PICK(random, "", "costs.request: 1 ms\n", "costs.l: 100 us\n",
                                    "costs.superstep: 100 us\n"));
    g_string_append(text, TEST_PICK(random, "", "", "cluster.placement: dealt\n",
                                    "cluster.broker_placement: shared\n"));
    g_string_append(text, TEST_PICK(random, "", "", "", "", "faults.slow.factor: 2\n",
                                    "faults.failure: exponential(100 ms)\nfaults.repair: 1 ms\n"));
    add_load(text, random, (double)machines * cores / p);
    return g_string_free(text, false);
}

static PlanTarget tightest_target(const PlanMeasures *measures)
{
    PlanTarget target = {0};
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        double most = slack * measures->of[measure].high;
        target.most[measure] = plan_measure_is_share(measure) ? fmin(most, 1) : most;
        if (isnan(most) && measure < PLAN_REFUSED)
            target.most[measure] = 0;
    }
    return target;
}

typedef struct {
    ModelStock *stock;
    PlanDemands *demands;
    unsigned met;   /* clusters that kept up */
    unsigned tight; /* those of them that a bound fails when the target is a third lower */
} Hunt;

static ModelResult *simulate(const char *text, const PlanLoss *loss, const ModelSupply *supply,
                             uint32_t down)
{
    g_autofree char *list = plan_loss_list(loss), *set = g_strconcat("faults.down=", list, NULL);
    g_autoptr(ModelScenario) scenario = test_scenario(text, down > 0 ? set : NULL);
    ModelScenario judged = plan_judged_scenario(scenario);
    g_autoptr(GError) error = NULL;
    ModelResult *result = model_simulate(
        &judged, supply->collection,
        (ModelRunOptions){.threads = 1, .is_brief = true, .work = supply->work}, &error);
    ASSERT_NO_ERROR(error);
    return result;
}

static void try_cluster(Hunt *hunt, const char *text, uint32_t down)
{
    g_autoptr(ModelScenario) scenario = test_scenario(text, NULL);
    g_auto(ModelSupply) supply = {0};
    CU_ASSERT_FATAL(model_stock_take(hunt->stock, scenario, &supply, NULL));
    g_auto(PlanLoss) loss = plan_worst_loss(scenario, down, PLAN_FEWEST_COPIES);
    if (loss.copies == 0) {
        try_cluster(hunt, text, 0);
        return;
    }
    g_autoptr(ModelResult) result = simulate(text, &loss, &supply, down);
    PlanMeasures measures = plan_measures_of(result);
    PlanTarget target = tightest_target(&measures);
    if (plan_judge(&target, &measures) != PLAN_MEETS)
        return;
    PlanFinding bound = plan_bound(scenario, down, &target, &supply, hunt->demands);
    hunt->met++;
    if (plan_is_ruled_out(&bound))
        g_printerr("\nground %d, measure %d, excess %g with %u down:\n%s", bound.ground,
                   bound.measure, bound.excess, down, text);
    CU_ASSERT_EQUAL(bound.ground, PLAN_VIABLE);

    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++)
        target.most[measure] /= measure < PLAN_REFUSED || measure == PLAN_UTILISATION ? 1.5 : 1;
    bound = plan_bound(scenario, down, &target, &supply, hunt->demands);
    hunt->tight += plan_is_ruled_out(&bound);
}

TEST(no_bound_rules_out_a_target_that_a_simulation_meets)
{
    g_autoptr(ModelStock) stock = model_stock_new();
    Hunt hunt = {stock, .demands = plan_demands_new()};
    for (uint32_t i = 0; i < CLUSTERS; i++) {
        SimRandom random = sim_random_stream(1, i, "cluster");
        g_autofree char *text = random_cluster(&random);
        try_cluster(&hunt, text, i % 2);
    }
    plan_demands_free(hunt.demands);
    /* Or else bounds that never apply would pass. */
    CU_ASSERT(hunt.met > CLUSTERS / 3 && hunt.tight > hunt.met / 3);
}
