#include "measure/profile.h"

#include "tests/models/scenarios.h"

#include <math.h>
#include <string.h>

#define HEAD "{\"format\": \"wpse-profile\", \"version\": 1, "
#define PROFILE "profile: p.json\n"

static void write_keys(const char *name, const char *keys)
{
    g_autofree char *text = g_strconcat(HEAD "\"keys\": {", keys, "}}", NULL);
    test_write(name, text);
}

TEST(a_written_profile_gives_a_scenario_measured_values_and_their_notes)
{
    g_autoptr(MeasureProfile) profile = measure_profile_new("calibrate");
    measure_profile_set_time(profile, "costs.F", 7.1e-9);
    measure_profile_set_times(profile, "work.service", (double[]){0.002, 0.004}, 2);
    measure_profile_note(profile, "costs.F", "fitted on %s", "caf\xe9 \xc2\x85\x1f\"x\"");
    measure_profile_note(profile, "work.service", "includes queueing");
    measure_profile_note(profile, NULL, "for the reader");
    json_builder_set_member_name(measure_profile_observed(profile), "runs");
    json_builder_add_int_value(measure_profile_observed(profile), 12);
    const char *path = test_write("scenario/p.json", "");
    g_autoptr(BaseFile) file = base_file_create(path, NULL);
    CU_ASSERT_FATAL(file && measure_profile_write(profile, file, NULL));

    g_autoptr(ModelScenario) indexed = test_scenario(PROFILE INDEX RATE, NULL);
    ASSERT_NEAR(indexed->costs.F, 7.1e-9, 1e-18);
    CU_ASSERT(model_scenario_input(indexed, "costs.F")->origin == MODEL_MEASURED);
    CU_ASSERT(!indexed->work.service.family &&
              g_ptr_array_find_with_equal_func(indexed->files, path, g_str_equal, NULL));
    CU_ASSERT_FATAL(indexed->warnings->len == 1);
    ASSERT_CONTAINS(indexed->warnings->pdata[0], "p.json: costs.F: fitted on caf");

    g_autoptr(ModelScenario) bare = test_scenario(PROFILE RATE, NULL);
    ASSERT_NEAR(bare->work.service.mean, 0.003, 1e-12);
    CU_ASSERT_FATAL(bare->costs.F == 0 && bare->warnings->len == 1);
    ASSERT_CONTAINS(bare->warnings->pdata[0], "work.service: includes queueing");

    g_autoptr(JsonObject) observed = measure_profile_read_observed(path, NULL);
    CU_ASSERT(measure_json_number(observed, "runs") == 12);
    CU_ASSERT(isnan(measure_json_number(observed, "runs.more")));
}

TEST(a_later_profile_then_the_scenario_then_a_flag_wins)
{
    write_keys("scenario/p.json", "\"costs.F\": \"1 s\", \"costs.R\": \"1 s\", "
                                  "\"costs.l\": \"1 s\", \"costs.barrier\": \"1 s\"");
    write_keys("scenario/q.json", "\"costs.R\": \"2 s\", \"costs.l\": \"2 s\"");
    g_autoptr(ModelScenario) scenario = test_scenario(
        "profile: [p.json, q.json]\ncosts: {l: 3 s}\n" INDEX RATE, "costs.barrier=4 s");
    CU_ASSERT(scenario->costs.F == 1 && scenario->costs.R == 2 && scenario->costs.l == 3);
    CU_ASSERT(scenario->costs.barrier == 4 && scenario->warnings->len == 0);
    CU_ASSERT(model_scenario_input(scenario, "costs.l")->origin == MODEL_GIVEN);

    g_autofree char *set = g_strdup_printf("profile=[%s, %s]", test_path("scenario/q.json"),
                                           test_path("scenario/p.json"));
    g_autoptr(ModelScenario) flagged = test_scenario(INDEX RATE, set);
    CU_ASSERT(flagged->costs.R == 1);
}

TEST(a_profile_adds_no_disk_machine_or_load_that_was_not_asked_for)
{
    write_keys("scenario/p.json", "\"machine.disk.latency\": \"1 s\", \"load.rate\": \"9/s\", "
                                  "\"machine.network.latency\": \"2 s\"");
    g_autoptr(ModelScenario) plain = test_scenario(PROFILE SERVICE USERS, NULL);
    CU_ASSERT(!model_scenario_has_key_from(plain, "machine.") && plain->load.rate == 0);
    CU_ASSERT_FATAL(plain->warnings->len == 1);
    ASSERT_CONTAINS(plain->warnings->pdata[0], "nothing in this profile applies: machine.disk");

    g_autoptr(ModelScenario) wired = test_scenario(PROFILE SERVICE, "cluster.machines=1");
    CU_ASSERT(wired->machine.network.latency == 2 && wired->machine.disk.latency == 0);
    CU_ASSERT(wired->load.rate == 9 && wired->warnings->len == 0);

    g_autoptr(ModelScenario) paged = test_scenario(PROFILE INDEX RATE, "machine.ram=1 GB");
    CU_ASSERT(paged->machine.disk.latency == 1);
}

TEST(what_describes_a_service_time_goes_only_with_that_time)
{
    write_keys("scenario/p.json", "\"work.service\": \"1 s\", \"work.service_partitions\": 4");
    write_keys("scenario/q.json", "\"work.service\": \"2 s\"");
    static const char *const texts[] = {PROFILE RATE "work: {service_draw: query}",
                                        PROFILE RATE SERVICE, RATE "profile: [p.json, q.json]"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(ModelScenario) scenario = test_scenario(texts[i], NULL);
        CU_ASSERT(!model_scenario_input(scenario, "work.service_partitions") == (i > 0));
    }
}

TEST(a_measured_curve_outlasts_an_override_of_its_rate)
{
    write_keys("scenario/p.json", "\"load.rate\": \"9/s\", \"load.daily.curve\": \"[1, 2]\"");
    g_autoptr(ModelScenario) grown = test_scenario(PROFILE SERVICE, "load.rate=20/s");
    CU_ASSERT(grown->load.rate == 20 && model_scenario_input(grown, "load.daily.curve"));
    static const char *const own[] = {PROFILE SERVICE RATE, PROFILE SERVICE USERS};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        g_autoptr(ModelScenario) flat = test_scenario(own[i], "load.rate=20/s");
        CU_ASSERT(!model_scenario_input(flat, "load.daily.curve"));
    }
}

#define GUESS "  # assumed\n"

static ModelOrigin origin(const ModelScenario *scenario, const char *key)
{
    return model_scenario_input(scenario, key)->origin;
}

TEST(a_measured_value_replaces_an_assumed_one_and_no_other)
{
    write_keys("scenario/p.json",
               "\"costs.l\": \"1 s\", \"costs.F\": \"1 s\", \"costs.R\": \"1 s\", "
               "\"machine.disk.latency\": \"1 s\", \"machine.disk.parallel\": 3");
    g_autoptr(ModelScenario) scenario =
        test_scenario(PROFILE INDEX RATE "costs.l: 2 s" GUESS "costs.F: 2 s  # measured\n"
                                         "costs.R: 2 s" GUESS "costs.query: 2 s" GUESS
                                         "machine.disk.latency: 2 s" GUESS,
                      "costs.R=3 s");
    CU_ASSERT(scenario->costs.l == 1 && origin(scenario, "costs.l") == MODEL_MEASURED);
    CU_ASSERT(scenario->costs.F == 2 && origin(scenario, "costs.query") == MODEL_ASSUMED);
    CU_ASSERT(scenario->costs.R == 3 && origin(scenario, "costs.R") == MODEL_GIVEN);
    CU_ASSERT(scenario->machine.disk.latency == 1 && scenario->machine.disk.parallel == 3);
}

TEST(a_measured_day_replaces_an_assumed_load_and_outlasts_its_growth)
{
    write_keys("scenario/p.json", "\"load.rate\": \"9/s\", \"load.daily.curve\": \"[1, 2]\"");
    static const char *const texts[] = {PROFILE SERVICE "load.rate: 1/s" GUESS,
                                        PROFILE SERVICE "load.users: 4" GUESS};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(texts); i++) {
        g_autoptr(ModelScenario) scenario =
            test_scenario(texts[i / 2], i % 2 ? "load.rate=18/s" : NULL);
        CU_ASSERT(scenario->load.rate == (i % 2 ? 18 : 9) && scenario->load.users == 0);
        CU_ASSERT(model_scenario_input(scenario, "load.daily.curve") != NULL);
    }
}

TEST(a_measured_service_time_replaces_work_that_is_only_assumed)
{
#define MADE_UP                                                                                    \
    PROFILE RATE "work.generate.documents: 100" GUESS "work.generate.document_words: 9" GUESS
    write_keys("scenario/p.json", "\"work.service_partitions\": 4, \"work.service\": \"1 s\"");
    static const char *const guessed[] = {MADE_UP "work.scale_to: 1 GB" GUESS,
                                          PROFILE RATE "work.service: 2 s" GUESS};
    for (size_t i = 0; i < G_N_ELEMENTS(guessed); i++) {
        g_autoptr(ModelScenario) scenario = test_scenario(guessed[i], NULL);
        CU_ASSERT(scenario->work.service.mean == 1 && scenario->work.service_partitions == 4);
        CU_ASSERT(!model_scenario_has_key_from(scenario, "work.generate."));
    }
    static const char *const given[][2] = {
        {MADE_UP "work.scale_to: 1 GB\n",
         "stays assumed, because the scenario gives work.scale_to"},
        {MADE_UP "work.generate.zipf: 1\n", "because the scenario gives work.generate.zipf"}};
    for (size_t i = 0; i < G_N_ELEMENTS(given); i++) {
        g_autoptr(ModelScenario) scenario = test_scenario(given[i][0], NULL);
        CU_ASSERT_FATAL(!scenario->work.service.family && scenario->warnings->len > 0);
        ASSERT_CONTAINS(scenario->warnings->pdata[0], given[i][1]);
    }
}

TEST(a_wrong_profile_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"{\"jobs\": []}", "p.json: this is not a profile"},
        {"[\"wpse-profile\"]", "p.json: this is not a profile"},
        {"{\"format\": \"wpse-profile\", \"version\": 2}",
         "p.json:1:39: this profile has version 2"},
        {"{\"format\": \"wpse-profile\"}", "needs a whole number for \"version\""},
        {"{\"format\": \"wpse-profile\",\n \"version\": \"1\"}", "needs a whole number"},
        {HEAD "\"keys\": {", "not valid JSON"},
        {HEAD "\"keys\": []}", "\"keys\" must be an object"},
        {HEAD "\"notes\": [{}]}", "\"notes\" must be a list"},
        {HEAD "\"keys\": {\"costs.G\": \"1 s\"}}", "p.json:1:51: unknown key \"costs.G\""},
        {HEAD "\"keys\": {\"profile\": \"p.json\"}}", "profile belongs in the scenario"},
        {HEAD "\"keys\": {\"costs.l\": \"1 GB\"}}", "p.json:1:62: costs.l: "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write("scenario/p.json", cases[i][0]);
        ASSERT_CONTAINS(test_scenario_refusal(PROFILE SERVICE RATE, NULL), cases[i][1]);
    }
    ASSERT_CONTAINS(test_scenario_refusal("profile: no.json\n" SERVICE RATE, NULL),
                    "s.yaml:1:10: profile: ");
}
