/* Profiles and measurements as wpse 1.0 saved them. The files never change, and every release must
 * pass these tests. The numbers here are read off the files. */
#include "measure/profile.h"
#include "measure/saved.h"
#include "models/scenario/keys.h"
#include "tests/cli/results.h"
#include "tests/models/scenarios.h"

#define PROFILES TEST_SOURCE_DIR "/tests/fixtures/profile-1/"
#define MEASUREMENTS TEST_SOURCE_DIR "/tests/fixtures/measurement-1/"

static ModelScenario *with_profile(const char *path, const char *text)
{
    g_autofree char *set = g_strconcat("profile=", path, NULL);
    return test_scenario(text, set);
}

/* Between them, these have a use for every key that a command writes. */
static bool is_taken(const char *path, const char *key)
{
    static const char *const texts[] = {
        ("cluster: {machines: 1}\n" INDEX RATE "machine: {ram: 1 GB}\n"),
        ("cluster: {protocol: ranker, mode: sync}\n" INDEX RATE),
        ("cluster: {machines: 1}\n" RATE),
        SERVICE,
    };
    bool is_workflow = g_str_has_prefix(key, "workflow.");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *set = g_strconcat("profile=", path, NULL);
        g_autoptr(ModelScenario) scenario = test_scenario_read(
            is_workflow ? "workflow: {size: 1 GB, file: 1 MB}\n" : texts[i], set, NULL);
        const ModelInput *input = scenario ? model_scenario_input(scenario, key) : NULL;
        if (input && input->origin == MODEL_MEASURED)
            return true;
    }
    return false;
}

TEST(every_key_of_a_saved_profile_reaches_a_scenario)
{
    static const char *const paths[] = {PROFILES "import.json", PROFILES "engine.json",
                                        PROFILES "server.json", PROFILES "archives.json"};
    unsigned count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(BaseSource) source = base_source_read(paths[i], 1 << 20, NULL);
        g_autoptr(JsonObject) root = measure_json_read(source);
        g_autoptr(GList) keys = json_object_get_members(measure_json_object(root, "keys"));
        for (const GList *key = keys; key; key = key->next, count++)
            ASSERT_CONTAINS(is_taken(paths[i], key->data) ? "taken" : key->data, "taken");
    }
    CU_ASSERT_EQUAL(count, 9 + 9 + 9 + 4);
}

TEST(a_saved_profiles_values_notes_and_evidence_keep_their_meaning)
{
    g_autoptr(ModelScenario) logged = with_profile(PROFILES "import.json", "cluster.machines: 1\n");
    ASSERT_NEAR(logged->work.service.mean, 0.370 / 75, 1e-12);
    ASSERT_NEAR(logged->load.rate, 0.00083333, 1e-15);
    ASSERT_NEAR(logged->machine.network.latency, 40e-6, 1e-15);
    CU_ASSERT_FATAL(logged->load.daily.curve.count == 24 && logged->warnings->len > 0);
    ASSERT_CONTAINS(logged->warnings->pdata[0], "work.service: these are logged durations");

    g_autoptr(ModelScenario) merging = with_profile(PROFILES "engine.json", INDEX RATE);
    g_autoptr(ModelScenario) ranking =
        with_profile(PROFILES "engine.json", "cluster.protocol: ranker\n" INDEX RATE);
    ASSERT_NEAR(merging->costs.R, 21.374e-9, 1e-18);
    ASSERT_NEAR(ranking->costs.R, 81.483e-9, 1e-18);
    ASSERT_NEAR(ranking->costs.spread, 0.618, 1e-12);

    g_autoptr(JsonObject) observed = measure_profile_read_observed(PROFILES "engine.json", NULL);
    CU_ASSERT_FATAL(observed && measure_json_array(observed, "configurations"));
    ASSERT_NEAR(measure_json_number(observed, "generator"), 55.7563e-6, 1e-10);
}

TEST(a_saved_measurement_of_a_cluster_is_read_whole)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MeasureResult) run = measure_result_read(MEASUREMENTS "mose.json", &error);
    ASSERT_NO_ERROR(error);
    CU_ASSERT(run->system == MEASURE_MOSE && run->verdict == SIM_VERDICT_STABLE && !run->failure);
    CU_ASSERT(run->queries == 12 && run->endings[MEASURE_ANSWERED] == 12);
    CU_ASSERT(run->machines == 1 && run->machine.cores == 2 && run->ledger.messages == 48);
    CU_ASSERT(run->inputs->len == 23 && run->tasks->len == 48 && run->latencies->len == 10);
    CU_ASSERT(run->kinds[MEASURE_SEARCH].fetched == 3279 && run->kinds[MEASURE_MERGE].count == 24);
    CU_ASSERT(g_array_index(run->tasks, MeasureTask, 47).ranked == 61);
    CU_ASSERT(run->steps[MEASURE_SEARCHERS].sent_bytes == 4672);
    ASSERT_NEAR(run->steps[MEASURE_SEARCHERS].engine_s, 358.783e-6, 1e-12);
    ASSERT_NEAR(run->processor_s[MEASURE_SEARCHERS], 70.234e-6, 1e-12);
    ASSERT_NEAR(run->byte_s, 0.52039e-9, 1e-14);
    ASSERT_NEAR(run->throughput.value, 627.375, 1e-3);
    ASSERT_NEAR(run->latency.mean.value, 3.187469e-3, 1e-9);
    ASSERT_NEAR(run->latency.p99.value, 9.872156e-3, 1e-9);
    /* A prediction would silently lack any input that is no longer a key. */
    for (unsigned i = 0; i < run->inputs->len; i++)
        CU_ASSERT_PTR_NOT_NULL(model_key_find(g_array_index(run->inputs, MeasureInput, i).key));
}

TEST(a_measurement_that_is_damaged_is_refused_by_the_members_name)
{
    /* The object, or NULL for the root; its member; and what that becomes, or NULL to remove it. */
    static const char *const cases[][4] = {
        {NULL, "ledger", NULL, "\"ledger.messages\" is missing"},
        {"ledger", "messages", "null", "\"ledger.messages\" is not a number"},
        {"steps.searchers", "processor", "-1", "\"steps.searchers.processor\" is not a number"},
        {"steps.searchers", "processor", "\"x\"", "\"steps.searchers.processor\" is not a number"},
        {"kinds.search", "count", "true", "\"kinds.search.count\" is not a number"},
        {"kinds", "merge", NULL, "\"tasks[0]\" is not one of the \"kinds\""},
        {"processor", "brokers", "[]", "\"processor.brokers\" is not a number"},
        {"processor", "searchers", NULL, "\"processor.searchers\" is missing"},
        {"latency.mean", "value", "-1", "\"latency.mean.value\" is not a number"},
        {"inputs", "cluster.p", "2", "\"inputs.cluster.p\" is not an object"},
        {NULL, "latencies", "[1, \"2\"]", "\"latencies[1]\" is not a number"},
        {NULL, "system", "\"moose\"", "\"system\" is not mose or server"},
        {NULL, "verdict", NULL, "\"verdict\" is missing"},
        {NULL, "version", "\"1\"", "needs a whole number"},
    };
    g_autoptr(BaseSource) source = base_source_read(MEASUREMENTS "mose.json", 1 << 20, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(JsonNode) root = json_from_string(source->text, NULL);
        JsonObject *object = json_node_get_object(root);
        object = cases[i][0] ? measure_json_object(object, cases[i][0]) : object;
        if (cases[i][2])
            json_object_set_member(object, cases[i][1], json_from_string(cases[i][2], NULL));
        else
            json_object_remove_member(object, cases[i][1]);
        g_autofree char *text = json_to_string(root, false);
        g_autoptr(GError) error = NULL;
        g_autoptr(MeasureResult) run =
            measure_result_read(test_write("damaged.json", text), &error);
        ASSERT_CONTAINS(run ? "accepted" : error->message, cases[i][3]);
    }
}

TEST(a_saved_measurement_of_a_server_is_read_whole)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MeasureResult) run = measure_result_read(MEASUREMENTS "server.json", &error);
    ASSERT_NO_ERROR(error);
    CU_ASSERT(run->system == MEASURE_SERVER && run->queries == 11 && run->inputs->len == 9);
    CU_ASSERT(run->timeline->len == 17 && run->latencies->len == 10);
    CU_ASSERT(measure_result_whole(run, "cluster.p", 0) == 2);
    ASSERT_NEAR(run->processor_s[MEASURE_THE_SERVER], 0.47 / 11, 1e-12);
    ASSERT_NEAR(g_array_index(run->latencies, double, 9), 0.292182, 1e-6);
}

TEST(saved_measurements_are_validated_against_saved_profiles)
{
    static const char *const pairs[][2] = {{PROFILES "engine.json", MEASUREMENTS "mose.json"},
                                           {PROFILES "server.json", MEASUREMENTS "server.json"}};
    static const double throughputs[] = {627.375, 5.71355};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(TestRun) run = test_wpse("validate", "--profile", pairs[i][0], pairs[i][1],
                                           "--set", "run.queries=200", "--json", NULL);
        CU_ASSERT_EQUAL(run->status, 0);
        ASSERT_NEAR(test_result_number(run, "cases[0].throughput.measured"), throughputs[i], 1e-3);
        CU_ASSERT(test_result_number(run, "cases[0].throughput.predicted") > 0);
    }
}
