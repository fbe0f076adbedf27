#include "tests/models/scenarios.h"
#include "tests/plan/purchase/plans.h"

#define TARGET "plan.target.p99: 1 s\n"
#define TWO_MACHINES ONE_CORE "large,4,3000\n"
#define GENERATED "work.generate: {documents: 200, queries: 20}\n"

TEST(there_may_be_250000_candidates_and_no_more)
{
    ASSERT_CONTAINS(test_plan_refusal(TWO_MACHINES, SERVICE RATE TARGET
                                      "plan.vary: {cluster.n: 1..50, cluster.p: 1..50, "
                                      "cluster.k: 1..50}\n"),
                    "(accepted)");
    /* 250,001 = 53 x 53 x 89. */
    const char *refusal =
        test_plan_refusal(ONE_CORE, SERVICE RATE TARGET
                          "plan.vary: {cluster.n: 1..53, cluster.p: 1..53, cluster.k: 1..89}\n");
    ASSERT_CONTAINS(refusal, "p.yaml:4:");
    ASSERT_CONTAINS(refusal, "cluster.k: with these values there are 250,001 candidates");
}

TEST(a_plan_that_cannot_be_meant_is_refused_with_its_cause)
{
    const char *const cases[][2] = {
        {SERVICE RATE, "plan.target: there is none"},
        {SERVICE RATE "plan.target.p98: 1 s\n", "p.yaml:3:18: plan.target: "},
        {SERVICE RATE TARGET "plan.vary.run.seed: 1..3\n",
         "run.seed is no part of what is planned"},
        {SERVICE RATE TARGET "plan.vary.cluster.n: 0..3\n", "p.yaml:4:22: cluster.n"},
        {SERVICE RATE TARGET "plan.survive: 1\nfaults.down: 1\n", "faults.down also says"},
        {SERVICE RATE TARGET "plan.growth.data: 2x\n", "needs an index or work.generate"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(test_plan_refusal(ONE_CORE, cases[i][0]), cases[i][1]);
}

TEST(the_years_decide_between_buying_and_renting)
{
    /* 500 W for a year of 8,766 hours at 0.10 is 438.30. */
    static const char catalogue[] = "name,cores,price,monthly price,power\n"
                                    "bought,1,2000,0,500 W\n"
                                    "rented,1,0,100,\n";
    const struct {
        const char *years;
        uint32_t machine;
        double price;
    } cases[] = {{"plan.years: 2\n", 1, 2 * 2400},
                 {"", 0, 2 * (2000 + 3 * 438.30)},
                 {"plan.years: 5\n", 0, 2 * (2000 + 5 * 438.30)}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestPlan) plan = test_plan_read(
            catalogue,
            SERVICE RATE TARGET "cluster.n: 2\nrun.queries: 2000\nplan.electricity: 0.1\n%s",
            cases[i].years);
        const PlanCandidate *best = test_plan_quickly(&plan)->best;
        CU_ASSERT_PTR_NOT_NULL_FATAL(best);
        CU_ASSERT_EQUAL(best->choice.machine, cases[i].machine);
        ASSERT_NEAR(best->price, cases[i].price, 0.005);
    }
}

static ModelScenario *judged(const TestPlan *plan, PlanConditions conditions)
{
    g_autoptr(GError) error = NULL;
    ModelScenario *scenario =
        plan_candidate_scenario(plan->brief, (PlanChoice){0}, conditions, &error);
    ASSERT_NO_ERROR(error);
    return scenario;
}

TEST(growth_compounds_in_whatever_the_load_and_the_data_are_given)
{
    const struct {
        const char *text;
        double rate, users, documents, bytes;
    } cases[] = {
        {"load.rate: 600/min\n", 22.5, 0, 600, 0},
        {"load.users: 100\nwork.scale_to: 2M documents\n", 0, 225, 6e6, 0},
        {"load.replay: {file: times.txt, speed: 2}\nwork.scale_to: 1.5 GB\n", 4.5, 0, 0, 4.5e9},
    };
    test_write("plan/times.txt", "0\n1\n2\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestPlan) plan = test_plan_read(
            ONE_CORE,
            GENERATED TARGET "plan.years: 2\nplan.growth: {traffic: 50%% a year, data: 3x}\n%s",
            cases[i].text);
        g_autoptr(ModelScenario) scenario = judged(&plan, (PlanConditions){0});
        ASSERT_NEAR(scenario->load.rate, cases[i].rate, 1e-9);
        ASSERT_NEAR((double)scenario->load.users, cases[i].users, 0);
        ASSERT_NEAR(scenario->work.scale_to.documents, cases[i].documents, 0);
        ASSERT_NEAR(scenario->work.scale_to.document_bytes, cases[i].bytes, 0);
    }
}

TEST(a_guess_that_has_grown_is_still_a_guess_and_is_doubted_as_it_has_grown)
{
    g_auto(TestPlan) plan =
        test_plan_read(ONE_CORE, GENERATED TARGET "load.rate: 10/s  # assumed\n"
                                                  "work.scale_to: 1 GB  # assumed\n"
                                                  "plan.growth: {traffic: 2x, data: 3x}\n");
    g_autoptr(ModelScenario) busier =
        judged(&plan, (PlanConditions){.key = "load.rate", .factor = 1.2});
    ASSERT_NEAR(busier->load.rate, 24, 1e-9);
    CU_ASSERT_EQUAL(model_scenario_input(busier, "work.scale_to")->origin, MODEL_ASSUMED);
    g_autoptr(ModelScenario) smaller =
        judged(&plan, (PlanConditions){.key = "work.scale_to", .factor = 0.8});
    ASSERT_NEAR(smaller->work.scale_to.document_bytes, 2.4e9, 1);
    CU_ASSERT_EQUAL(model_scenario_input(smaller, "load.rate")->origin, MODEL_ASSUMED);
}

TEST(the_purchase_is_for_the_grown_traffic)
{
    /* 200/s of 10 ms keep two cores busy, and five are then 40% so. */
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, SERVICE "load.rate: 50/s\n"
                                                             "run.queries: 5000\n"
                                                             "plan.growth.traffic: 300%%\n"
                                                             "plan.target.utilisation: 45%%\n"
                                                             "plan.vary.cluster.n: 1..5\n");
    const PlanCandidate *best = test_plan_quickly(&plan)->best;
    CU_ASSERT(best && best->n == 5);
    ASSERT_NEAR(test_plan_candidate(&plan, 4)->finding.value, 0.5, 1e-9);
}

TEST(a_measured_service_time_grows_with_the_data)
{
    /* 10 ms at each of 2 shards is 20 ms a query, and 60 ms with three times the data. At 30/s that
     * keeps 1.8 cores busy, so four are 45% so. */
    test_write("plan/shards.json",
               "{\"format\": \"wpse-profile\", \"version\": 1, \"keys\": "
               "{\"work.service\": \"10 ms\", \"work.service_partitions\": 2}}");
    g_auto(TestPlan) plan = test_plan_read(ONE_CORE, "profile: shards.json\n"
                                                     "load.rate: 30/s\n"
                                                     "run.queries: 2000\n"
                                                     "plan.growth.data: 3x\n"
                                                     "plan.target.utilisation: 80%%\n"
                                                     "plan.vary.cluster.p: [1, 2, 4, 8]\n");
    const PlanPurchase *purchase = test_plan_fully(&plan, (PlanOptions){0});
    CU_ASSERT_FATAL(purchase->best && purchase->best->p == 4);
    const ModelInput *shards = model_scenario_input(purchase->scenario, "work.service_partitions");
    CU_ASSERT(g_str_equal(shards->text, "6") && shards->origin == MODEL_MEASURED);
    /* The limit is at 80 / 45 times the data, and a run this short is within 12%. */
    CU_ASSERT(purchase->data.meets >= 1.5 && purchase->data.meets < 80 / 45.0);
    CU_ASSERT(purchase->data.misses > 1.5 && purchase->data.misses <= 2);
}
