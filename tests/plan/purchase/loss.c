#include "plan/purchase/loss.h"
#include "tests/models/clusters.h"
#include "tests/plan/purchase/plans.h"

#include <math.h>

enum { LAYOUTS = 300, MOST_MACHINES = 8 };

static bool is_up(const ModelScenario *scenario, unsigned down, uint32_t replica, uint32_t node)
{
    return !(down >> model_machine_of(scenario, replica, node) & 1);
}

/* Routed by replica, a node can be asked only if all its replica's are up. */
static bool can_be_asked(const ModelScenario *scenario, unsigned down, uint32_t replica,
                         uint32_t node)
{
    for (uint32_t other = 0; other <= scenario->cluster.p; other++) {
        if ((other == node || scenario->policy.per == MODEL_PER_REPLICA) &&
            !is_up(scenario, down, replica, other))
            return false;
    }
    return true;
}

typedef struct {
    uint32_t copies, working;
    double busiest; /* requests for each query, on one machine */
} Left;

/* `down` has a bit for each machine. */
static Left left_by(const ModelScenario *scenario, unsigned down)
{
    Left left = {.copies = G_MAXUINT32};
    double requests[MOST_MACHINES] = {0};
    for (uint32_t node = 0; node <= scenario->cluster.p; node++) {
        uint32_t copies = 0;
        for (uint32_t replica = 0; replica < scenario->cluster.n; replica++)
            copies += can_be_asked(scenario, down, replica, node);
        left.copies = MIN(left.copies, copies);
        for (uint32_t replica = 0; replica < scenario->cluster.n; replica++) {
            if (node < scenario->cluster.p && can_be_asked(scenario, down, replica, node))
                requests[model_machine_of(scenario, replica, node)] += 1.0 / copies;
        }
    }
    for (size_t machine = 0; machine < MOST_MACHINES; machine++) {
        left.working += requests[machine] > 0;
        left.busiest = fmax(left.busiest, requests[machine]);
    }
    left.busiest = left.copies > 0 ? left.busiest : G_MAXDOUBLE;
    return left;
}

static ModelScenario *random_layout(SimRandom *random)
{
    unsigned n = 1 + (unsigned)sim_random_below(random, 6),
             p = 1 + (unsigned)sim_random_below(random, 4),
             machines = 1 + (unsigned)sim_random_below(random, MOST_MACHINES);
    g_autoptr(GString) list = g_string_new("[");
    for (unsigned i = 0; i < n * p; i++)
        g_string_append_printf(list, "%u%s", 1 + (unsigned)sim_random_below(random, machines),
                               i + 1 < n * p ? ", " : "]");
    g_autoptr(GString) sets = g_string_new(NULL);
    g_string_printf(sets, "cluster.n=%u;cluster.p=%u;cluster.machines=%u;cluster.placement=%s", n,
                    p, machines,
                    TEST_PICK(random, "by-replica", "by-partition", "dealt", list->str));
    g_string_append(sets, TEST_PICK(random, "", ";cluster.broker_placement=shared"));
    g_string_append(sets, TEST_PICK(random, "", ";policy.per=partition"));
    return test_scenario(SERVICE RATE, sets->str);
}

static unsigned bits_of(const PlanLoss *loss)
{
    unsigned bits = 0;
    for (uint32_t machine = 0; machine < loss->machines; machine++)
        bits |= (unsigned)loss->is_down[machine] << machine;
    return bits;
}

static void check_against_every_choice(const ModelScenario *scenario, uint32_t count)
{
    int lost = (int)MIN(count, scenario->cluster.machines);
    Left worst = {.copies = G_MAXUINT32};
    for (unsigned down = 0; down < 1U << scenario->cluster.machines; down++) {
        if (__builtin_popcount(down) != lost)
            continue;
        Left left = left_by(scenario, down);
        worst.copies = MIN(worst.copies, left.copies);
        worst.busiest = fmax(worst.busiest, left.busiest);
    }
    g_auto(PlanLoss) fewest = plan_worst_loss(scenario, count, PLAN_FEWEST_COPIES);
    g_auto(PlanLoss) busiest = plan_worst_loss(scenario, count, PLAN_BUSIEST_MACHINE);
    CU_ASSERT_EQUAL(__builtin_popcount(bits_of(&fewest)), lost);
    CU_ASSERT_EQUAL(__builtin_popcount(bits_of(&busiest)), lost);
    Left left = left_by(scenario, bits_of(&fewest));
    CU_ASSERT(fewest.copies == worst.copies && left.copies == worst.copies);
    CU_ASSERT_EQUAL(fewest.working, left.working);
    ASSERT_NEAR(left_by(scenario, bits_of(&busiest)).busiest, worst.busiest, 1e-6);
}

TEST(each_kind_of_loss_is_the_worst_of_every_choice)
{
    SimRandom random = sim_random_stream(1, 0, "layouts");
    for (int i = 0; i < LAYOUTS; i++) {
        g_autoptr(ModelScenario) scenario = random_layout(&random);
        for (uint32_t count = 0; count <= 4; count++)
            check_against_every_choice(scenario, count);
    }
}

static const char *lost(const char *sets, uint32_t count, PlanLossKind kind)
{
    g_autoptr(ModelScenario) scenario = test_scenario(SERVICE RATE, sets);
    g_auto(PlanLoss) loss = plan_worst_loss(scenario, count, kind);
    g_autofree char *list = plan_loss_list(&loss);
    return g_intern_string(list);
}

TEST(a_slow_or_restarting_machine_is_left_in_service)
{
    const char *const cases[][2] = {
        {"cluster.n=2;faults.slow.factor=3", "[1]"},
        {"cluster.n=2;faults.slow.factor=3;faults.slow.machines=[1]", "[2]"},
        {"cluster.n=2;cluster.p=2;faults.slow.factor=3;faults.slow.machines=[2]", "[3]"},
        {"cluster.n=2;cluster.p=2;faults.restart.at=1 s", "[3]"},
        /* Machine 4 has the other copy of machine 2's partition. */
        {"cluster.n=2;cluster.p=2;policy.per=partition;faults.slow.factor=3", "[2]"},
        {"cluster.n=2;cluster.p=2;policy.hedge_after=1 s;faults.slow.factor=3", "[2]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(lost(cases[i][0], 1, PLAN_BUSIEST_MACHINE), cases[i][1]);
}

TEST(with_too_many_choices_to_try_exchanges_still_spare_the_crowded_machine)
{
    /* Only the first machine has two replicas. */
    const char *sets = "cluster.n=101;cluster.machines=100";
    ASSERT_CONTAINS(lost(sets, 4, PLAN_FEWEST_COPIES), "[1, 2, 3, 4]");
    ASSERT_CONTAINS(lost(sets, 4, PLAN_BUSIEST_MACHINE), "[2, 3, 4, 5]");
}

/* Three machines have 2, 1 and 1 replicas, and each serves 100/s. Without the first, the others get
 * half of the load each. Without another, a rotation gives the first two thirds. */
static const char uneven[] = "cluster: {n: 4, machines: 3}\n"
                             "work.service: 10 ms\n"
                             "run.queries: 5000\n"
                             "plan: {survive: 1, target: {mean: 100 ms}}\n";

TEST(a_cluster_that_survives_only_the_loss_of_its_fullest_machine_does_not_win)
{
    g_auto(TestPlan) light = test_plan_read(ONE_CORE, "%sload.rate: 120/s\n", uneven);
    CU_ASSERT_PTR_NOT_NULL_FATAL(test_plan_quickly(&light)->best);
    ASSERT_CONTAINS(model_scenario_input(light.purchase->scenario, "faults.down")->text, "[2]");
    CU_ASSERT(light.purchase->all_up.is_all_up && light.purchase->all_up.judgement == PLAN_MEETS);

    g_auto(TestPlan) heavy = test_plan_read(ONE_CORE, "%sload.rate: 170/s\n", uneven);
    CU_ASSERT_PTR_NULL(test_plan_quickly(&heavy)->best);
}

TEST(the_loss_that_seemed_less_harmful_is_tried_before_a_purchase)
{
    /* So many brokers never run out, and take turns. */
    g_auto(TestPlan) plan =
        test_plan_read(ONE_CORE, "%sload.rate: 170/s\ncluster.k: 5000\n", uneven);
    const PlanPurchase *purchase = test_plan_quickly(&plan);
    CU_ASSERT_PTR_NULL(purchase->best);
    CU_ASSERT_FATAL(purchase->chosen && purchase->chosen->finding.is_other_loss);
    CU_ASSERT_EQUAL(purchase->chosen->finding.judgement, PLAN_FAILS);
    ASSERT_CONTAINS(model_scenario_input(purchase->scenario, "faults.down")->text, "[2]");
}

TEST(a_winner_is_described_under_the_worse_of_its_losses)
{
    g_auto(TestPlan) plan =
        test_plan_read(ONE_CORE, "%sload.rate: 120/s\ncluster.k: 5000\n", uneven);
    const PlanPurchase *purchase = test_plan_quickly(&plan);
    CU_ASSERT_FATAL(purchase->best && purchase->best->finding.is_other_loss);
    ASSERT_NEAR(purchase->result->utilisation[MODEL_CORES], 1.2 * 2 / 3, 0.05);
}

TEST(another_machine_restarts_in_place_of_one_that_is_lost)
{
    g_auto(TestPlan) plan = test_plan_read(
        ONE_CORE, "%sload.rate: 1/s\ncluster.k: 1\nfaults.restart.at: 1 s\n", uneven);
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelScenario) scenario =
        plan_candidate_scenario(plan.brief, (PlanChoice){0}, (PlanConditions){0}, &error);
    ASSERT_NO_ERROR(error);
    ASSERT_CONTAINS(model_scenario_input(scenario, "faults.down")->text, "[1]");
    CU_ASSERT_EQUAL(scenario->faults.restart.machine, 2);
}
