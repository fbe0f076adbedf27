#include "models/stock.h"

#include "tests/harness.h"

static bool take(ModelStock *stock, const char *assignment, ModelSupply *supply)
{
    g_autoptr(ModelScenario) scenario = model_scenario_read_built_in(
        "test", "work: {generate: {documents: 50, queries: 5}}\nload: {rate: 1/s}\n",
        &(ModelOverride){.assignment = assignment}, 1, NULL);
    return model_stock_take(stock, scenario, supply, NULL);
}

TEST(scenarios_share_a_collection_and_a_work_exactly_when_those_are_the_same)
{
    const struct {
        const char *assignment;
        bool same_collection, same_work;
    } cases[] = {
        {"cluster.n=4", true, true},
        {"cluster.p=2", true, false},
        {"cluster.protocol=ranker", true, false},
        {"work.top=20", true, false},
        {"work.scale_to=500", true, false},
        {"machine.ram=1 GB", true, false},
        {"work.generate.seed=2", false, false},
    };
    g_autoptr(ModelStock) stock = model_stock_new();
    g_auto(ModelSupply) first = {0};
    CU_ASSERT_FATAL(take(stock, "cluster.n=1", &first));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(ModelSupply) other = {0};
        CU_ASSERT_FATAL(take(stock, cases[i].assignment, &other));
        CU_ASSERT_EQUAL(other.collection == first.collection, cases[i].same_collection);
        CU_ASSERT_EQUAL(other.work == first.work, cases[i].same_work);
    }
}

TEST(what_is_in_use_outlives_many_others_and_a_failure)
{
    g_autoptr(ModelStock) stock = model_stock_new();
    g_auto(ModelSupply) held = {0}, failed = {0}, again = {0};
    CU_ASSERT_FATAL(take(stock, "cluster.p=3", &held));
    CU_ASSERT_FALSE(take(stock, "work.scale_to=1 B", &failed));
    for (int seed = 2; seed < 50; seed++) {
        g_autofree char *assignment = g_strdup_printf("work.generate.seed=%d", seed);
        g_auto(ModelSupply) other = {0};
        CU_ASSERT(take(stock, assignment, &other));
    }
    CU_ASSERT(take(stock, "cluster.p=3", &again) && again.work == held.work);
    CU_ASSERT_EQUAL(model_work_subject(held.work).options.p, 3);
}
