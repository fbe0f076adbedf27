/* Classes of queries, against the Pollaczek-Khinchine formula and Erlang's loss formula.
 * A random figure is allowed three or more of the standard deviations that it has over seeds. */
#include "models/parts/traffic/breakdown.h"
#include "tests/models/clusters.h"

#define TWO                                                                                        \
    "work.service: exponential(5 ms)\nload.rate: 50/s\n"                                           \
    "load.classes: {short: {share: 80%}, long: {service: 30 ms}}\n"

TEST(classes_share_one_wait_and_differ_by_their_service)
{
    g_autoptr(ModelResult) result = test_cluster(TWO, "run.queries=200000");
    const ModelSlice *classes = result->breakdown->classes;
    double wait_s = (40 * 2 * 0.005 * 0.005 + 10 * 0.03 * 0.03) / 2 / (1 - 0.2 - 0.3);
    ASSERT_NEAR(classes[0].mean.value, wait_s + 0.005, 0.04 * wait_s);
    ASSERT_NEAR(classes[1].mean.value, wait_s + 0.030, 0.04 * wait_s);
    ASSERT_NEAR(classes[0].throughput.value, 40, 0.5);
    ASSERT_NEAR(classes[1].throughput.value, 10, 0.25);
    CU_ASSERT_EQUAL(classes[0].arrivals + classes[1].arrivals, 200000);
}

/* One server with no queue refuses a / (1 + a) of every class, whatever its service. */
TEST(each_class_has_its_own_refusals_and_timeouts)
{
    g_autoptr(ModelResult) result =
        test_cluster(TWO, "cluster.k=1;cluster.queue=0;policy.timeout=20 ms;run.queries=60000");
    const ModelSlice *classes = result->breakdown->classes;
    ASSERT_NEAR(classes[0].refused.value, 1 / 3.0, 0.015);
    ASSERT_NEAR(classes[1].refused.value, 1 / 3.0, 0.02);
    ASSERT_NEAR(classes[0].timed_out.value, 2 / 3.0 * exp(-4), 0.002);
    ASSERT_NEAR(classes[1].timed_out.value, 2 / 3.0, 0.02);
    CU_ASSERT(isnan(classes[1].mean.value));
}

TEST(a_retry_keeps_its_class)
{
    g_autoptr(ModelResult) result = test_cluster(
        TWO,
        "work.service=1 ms;load.rate=1/s;policy.timeout=20 ms;policy.retries=3;run.queries=999");
    ASSERT_NEAR(result->breakdown->classes[1].timed_out.value, 1, 0);
}

TEST(a_run_to_a_precision_goes_on_for_a_rare_class)
{
    g_autoptr(ModelResult) result = test_cluster(
        TWO, "load.classes.short.share=99.5%;load.classes.long.service=exponential(5 ms)");
    CU_ASSERT(sim_estimate_is_precise(result->breakdown->classes[1].mean, 0.1));
}

TEST(a_name_may_hold_dots_and_the_command_line_may_add_a_class)
{
    g_autoptr(ModelScenario) scenario =
        test_scenario(TWO, "load.classes.short.share=50%;load.classes.v1.2 é.share=0.3");
    const ModelClass *classes = scenario->load.classes.each;
    CU_ASSERT_EQUAL_FATAL(scenario->load.classes.count, 3);
    CU_ASSERT_STRING_EQUAL(classes[2].name, "v1.2 é");
    ASSERT_NEAR(classes[1].share, 0.2, 1e-12);
}

TEST(classes_that_cannot_be_are_refused)
{
    static const char *const cases[][2] = {
        {"load.classes.long.share=30%", "add up to 110"},
        {"load.classes.short.share=100%", "leaves nothing"},
        {"load.classes.third.service=1 ms", "load.classes.third.share: is missing"},
        {"load.classes.long.shar=1", "share, service or queries"},
        {"load.classes.share=1", "a class has a name"},
        {"load.classes=3", "a class has a name"},
        {"load.classes.a\033b.share=1", "a name is one line"},
        {"load.classes.long.queries=q.txt", "needs an index"},
        {"load.classes.long.service=30", "abstract cost units"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(test_scenario_refusal(TWO, cases[i][0]), cases[i][1]);
    ASSERT_CONTAINS(test_scenario_refusal(TWO "load.classes.short.share: 1%", NULL), "is repeated");
    ASSERT_CONTAINS(test_scenario_refusal(INDEX RATE "load.classes.a.service: 1 s", NULL),
                    "needs work.service");
}

TEST(there_may_be_32_classes)
{
    g_autoptr(GString) text = g_string_new(SERVICE RATE);
    for (int i = 0; i < MODEL_MAX_CLASSES; i++)
        g_string_append_printf(text, "load.classes.c%d.share: 3.125%%\n", i);
    ASSERT_CONTAINS(test_scenario_refusal(text->str, NULL), "(accepted)");
    ASSERT_CONTAINS(test_scenario_refusal(text->str, "load.classes.more.share=0.1%"),
                    "the limit is 32 classes");
}
