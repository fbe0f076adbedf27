/* Scenarios through the library. */
#include "tests/api/parts.h"

#include <math.h>

static wpse_model *queue_model(void)
{
    return wpse_model_new(test_write("api-queue.yaml", "work: {service: exponential(10 ms)}\n"
                                                       "load: {rate: 10/s}\n"
                                                       "run: {queries: 40000}\n"));
}

TEST(a_clusters_figures_are_the_programs_and_the_formulas)
{
    g_autoptr(wpse_model) model = queue_model();
    wpse_model_set(model, "load.rate", "50/s");
    wpse_model_set_option(model, "seed", "5");
    g_autoptr(wpse_result) result = wpse_simulate(model);
    g_autoptr(TestRun) run = test_wpse("simulate", "api-queue.yaml", "--set", "load.rate=50/s",
                                       "--seed", "5", "--json", NULL);
    test_result_is_as_printed(result, run);
    /* M/M/1 response time is 1 / (mu - lambda). Allow four standard errors. */
    wpse_estimate mean = wpse_result_figure(result, "latency.mean");
    ASSERT_NEAR(mean.value, 0.020, mean.high - mean.low);
    CU_ASSERT(mean.high - mean.low < 0.003);
    CU_ASSERT_STRING_EQUAL(wpse_result_text(result, "verdict"), "stable");
    CU_ASSERT_STRING_EQUAL(wpse_result_text(result, "units"), "seconds");
    ASSERT_CONTAINS(run->out, wpse_result_text(result, "bottleneck"));
    CU_ASSERT_PTR_NULL(wpse_result_warning(result, 0));
}

static void *simulate(void *model)
{
    return wpse_simulate(model);
}

TEST(two_threads_can_simulate_one_model_at_once)
{
    g_autoptr(wpse_model) model = queue_model();
    GThread *other = g_thread_new("other", simulate, model);
    g_autoptr(wpse_result) first = wpse_simulate(model);
    g_autoptr(wpse_result) second = g_thread_join(other);
    wpse_estimate mean = wpse_result_figure(first, "latency.mean");
    ASSERT_NEAR(mean.value, 1.0 / (100 - 10), mean.high - mean.low);
    CU_ASSERT_EQUAL(wpse_result_figure(second, "latency.mean").value, mean.value);
}

TEST(overload_is_an_answer_without_a_latency)
{
    g_autoptr(wpse_model) model = queue_model();
    wpse_model_set(model, "load.rate", "200/s");
    g_autoptr(wpse_result) result = wpse_simulate(model);
    CU_ASSERT_EQUAL(wpse_result_status(result), WPSE_ANSWERED);
    CU_ASSERT_STRING_EQUAL(wpse_result_text(result, "verdict"), "overloaded");
    CU_ASSERT(isnan(wpse_result_figure(result, "latency.mean").value));
    /* Four standard errors of 40,000 exponential services. */
    ASSERT_NEAR(wpse_result_figure(result, "capacity").value, 100, 2);
}

TEST(a_scaled_sample_warns_as_the_program_does)
{
    g_autoptr(wpse_model) model = wpse_model_new(
        test_write("api-scaled.yaml", "work: {generate: {documents: 200}, scale_to: 1e7}\n"
                                      "load: {users: 1}\nrun: {queries: 500}\n"));
    g_autoptr(wpse_result) result = wpse_simulate(model);
    g_autoptr(TestRun) run = test_wpse("simulate", "api-scaled.yaml", "--json", NULL);
    test_result_is_as_printed(result, run);
    CU_ASSERT_FATAL(wpse_result_warning(result, 0) != NULL);
    ASSERT_CONTAINS(run->err, wpse_result_warning(result, 0));
}

TEST(a_workflows_figures_are_the_programs)
{
    g_autoptr(wpse_model) model = wpse_model_new(
        test_write("api-workflow.yml", "workflow: {size: 10 GB, file: 100 MB, drives: 4, "
                                       "parse: 2 MB/s}\n"));
    g_autoptr(wpse_result) result = wpse_simulate(model);
    g_autoptr(TestRun) run = test_wpse("simulate", "api-workflow.yml", "--json", NULL);
    test_result_is_as_printed(result, run);
    ASSERT_NEAR(wpse_result_figure(result, "workflow.duration").value, 10e9 / 4 / 2e6, 1e-6);
}

TEST(a_setting_without_a_dot_is_for_the_scenarios_own_net)
{
    g_autoptr(wpse_model) model = queue_model();
    wpse_model_set(model, "mine", "2");
    CU_ASSERT(test_model_fails(model, "mine=2: "));
    g_autoptr(TestRun) run =
        test_shell("\"$WPSE\" nets api-nets && echo 'param mine : 1 .. 2' >>api-nets/cluster.tcpn");
    wpse_model_set(model, "cluster.net", test_path("api-nets/cluster.tcpn"));
    g_autoptr(wpse_result) result = wpse_simulate(model);
    CU_ASSERT(run->status == 0 && wpse_result_status(result) == WPSE_ANSWERED);
}

TEST(what_is_for_a_net_is_refused)
{
    g_autoptr(wpse_model) model = queue_model();
    wpse_model_set_option(model, "firings", "10");
    CU_ASSERT(test_model_fails(model, "the option firings: it is for a net"));
    wpse_model_add_extern(model, "f", "int -> int", WPSE_PURE, NULL);
    CU_ASSERT(test_model_fails(model, "externs are for a net"));
}

TEST(a_watch_stops_a_cluster_or_a_workflow)
{
    g_autoptr(wpse_model) cluster = queue_model();
    wpse_model_set(cluster, "run.queries", "1e9");
    g_autoptr(wpse_model) workflow =
        wpse_model_new(TEST_SOURCE_DIR "/examples/alexandria/indexing.yaml");
    wpse_model *const models[] = {cluster, workflow};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        wpse_model_watch(models[i], test_stop, NULL);
        g_autoptr(wpse_result) result = wpse_simulate(models[i]);
        CU_ASSERT_EQUAL(wpse_result_status(result), WPSE_STOPPED);
        ASSERT_CONTAINS(wpse_result_message(result), "interrupted");
    }
}
