/* Each bound on either side of a limit that is counted by hand. A request takes 10 ms. */
#include "plan/purchase/bounds.h"
#include "tests/models/scenarios.h"
#include "tests/plan/purchase/plans.h"

static PlanFinding bound_of(const char *text, const char *sets, const char *bounds, uint32_t down)
{
    g_autoptr(ModelScenario) scenario = test_scenario(text, sets);
    PlanTarget target = {0};
    CU_ASSERT_FATAL(plan_target_parse(&target, bounds, scenario->units, NULL));
    g_autoptr(ModelStock) stock = model_stock_new();
    g_auto(ModelSupply) supply = {0};
    CU_ASSERT_FATAL(model_stock_take(stock, scenario, &supply, NULL));
    PlanDemands *demands = plan_demands_new();
    PlanFinding finding = plan_bound(scenario, down, &target, &supply, demands);
    plan_demands_free(demands);
    return finding;
}

typedef struct {
    const char *sets, *target;
    uint32_t down;
    PlanGround ground;
    double value; /* that the bound gives */
} Case;

static void check(const Case *cases, size_t count)
{
    for (const Case *each = cases; each < cases + count; each++) {
        PlanFinding finding =
            bound_of(SERVICE RATE "machine.cores: 1\n", each->sets, each->target, each->down);
        ASSERT_NEAR(finding.ground, each->ground, 0);
        ASSERT_NEAR(finding.value, each->value, 1e-9);
    }
}

TEST(the_cores_must_keep_up_with_the_peak_after_the_loss)
{
    const Case cases[] = {
        {"load.rate=99/s", "", 0, PLAN_VIABLE, 0},
        {"load.rate=101/s", "", 0, PLAN_TOO_BUSY, 1.01},
        {"load.rate=101/s;machine.speed=2", "", 0, PLAN_VIABLE, 0},
        {"load.rate=60/s;costs.request=10 ms", "", 0, PLAN_TOO_BUSY, 1.2},
        {"load.rate=60/s;cluster.p=2;cluster.machines=1", "", 0, PLAN_TOO_BUSY, 1.2},
        {"load.rate=300/s;machine.cores=8;cluster.threads=2", "", 0, PLAN_TOO_BUSY, 1.5},
        {"load.rate=300/s;cluster.n=3", "", 1, PLAN_TOO_BUSY, 1.5},
        {"load.rate=80/s;load.daily.curve=[1, 3]", "", 0, PLAN_TOO_BUSY, 1.2},
        {"load.rate=150/s", "refused=50%", 0, PLAN_VIABLE, 0},
        {"load.rate=250/s", "refused=50%", 0, PLAN_TOO_BUSY, 1.25},
        {"load.rate=49/s", "utilisation=50%", 0, PLAN_VIABLE, 0},
        {"load.rate=51/s", "utilisation=50%", 0, PLAN_TOO_BUSY, 0.51},
        /* An overload comes before a latency that is further off. */
        {"load.rate=101/s", "mean=1 ms", 0, PLAN_TOO_BUSY, 1.01},
        {"load.users=1000", "", 0, PLAN_VIABLE, 0},
    };
    check(cases, G_N_ELEMENTS(cases));
}

TEST(a_broker_is_held_for_at_least_the_idle_latency)
{
    const Case cases[] = {
        {"load.rate=199/s;machine.cores=8;cluster.k=2", "", 0, PLAN_VIABLE, 0},
        {"load.rate=202/s;machine.cores=8;cluster.k=2", "", 0, PLAN_TOO_FEW_BROKERS, 1.01},
    };
    check(cases, G_N_ELEMENTS(cases));
}

TEST(a_query_takes_its_longest_path_and_all_its_work_on_the_cores)
{
    const Case cases[] = {
        {"cluster.p=2", "p99=10.1 ms,mean=10.1 ms", 0, PLAN_VIABLE, 0},
        {"cluster.p=2", "p99=9.9 ms", 0, PLAN_TOO_SLOW, 0.010},
        {"cluster.p=4;cluster.machines=1", "p50=39 ms", 0, PLAN_TOO_SLOW, 0.040},
        {"cluster.protocol=ranker;work.rounds=3", "mean=29 ms", 0, PLAN_TOO_SLOW, 0.030},
        /* Up to a fifth of the answers may be partial, and so at once. */
        {"policy.partial_after=1 s", "mean=8.1 ms,partial=20%", 0, PLAN_VIABLE, 0},
        {"policy.partial_after=1 s", "mean=7.9 ms,partial=20%", 0, PLAN_TOO_SLOW, 0.008},
        {"policy.partial_after=1 s", "p50=1 ms,partial=60%", 0, PLAN_VIABLE, 0},
        /* A second copy draws a time of its own. */
        {"cluster.n=2;policy.hedge_after=1 ms", "mean=1 ms", 0, PLAN_VIABLE, 0},
    };
    check(cases, G_N_ELEMENTS(cases));
}

TEST(a_loss_must_leave_a_way_to_answer)
{
    const Case cases[] = {
        {"cluster.n=2", "", 1, PLAN_VIABLE, 0},
        {"cluster.n=2", "", 2, PLAN_FRAGILE, 0},
        {"cluster.n=2", "", 3, PLAN_FRAGILE, 0},
        {"cluster.n=2;cluster.broker_placement=front", "", 1, PLAN_FRAGILE, 0},
        /* The second of three machines has a partition of each replica. */
        {"cluster.n=2;cluster.p=3;cluster.machines=3", "", 1, PLAN_FRAGILE, 0},
        {"cluster.n=2;cluster.p=3;cluster.machines=3;policy.per=partition", "", 1, PLAN_VIABLE, 0},
    };
    check(cases, G_N_ELEMENTS(cases));
}

TEST(the_disks_are_too_small_just_when_a_simulation_is_refused)
{
    static const char text[] = RATE "work.generate: {documents: 200, queries: 20}\n"
                                    "cluster: {p: 3, machines: 2}\n";
    double needed = bound_of(text, "machine.disk.size=1 B", "", 0).value;
    g_autoptr(ModelStock) stock = model_stock_new();
    for (int spare = -1; spare <= 1; spare += 2) {
        g_autofree char *set = g_strdup_printf("machine.disk.size=%.0f B", needed + spare);
        g_autoptr(ModelScenario) scenario = test_scenario(text, set);
        g_auto(ModelSupply) supply = {0};
        CU_ASSERT_FATAL(model_stock_take(stock, scenario, &supply, NULL));
        CU_ASSERT_EQUAL(model_supply_fits(&supply, scenario, NULL), spare > 0);
        CU_ASSERT_EQUAL(bound_of(text, set, "", 0).ground,
                        spare > 0 ? PLAN_VIABLE : PLAN_TOO_LARGE);
    }
}
