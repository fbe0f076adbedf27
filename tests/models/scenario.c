/* What accepted scenarios mean. */
#include "tests/models/scenarios.h"

static bool has_costs(const ModelScenario *scenario, double fetch, double rank, double message,
                      double barrier)
{
    return test_near(scenario->costs.F, fetch, 0) && test_near(scenario->costs.R, rank, 0) &&
           test_near(scenario->costs.l, message, 0) &&
           test_near(scenario->costs.barrier, barrier, 0);
}

TEST(each_key_reaches_its_field)
{
    g_autoptr(ModelScenario) scenario =
        test_scenario("cluster: {mode: sync, protocol: ranker, n: 2, k: 3, p: 4}\n"
                      "work:\n  index: a.idx\n  queries: q.txt\n  top: 5\n  match: all\n"
                      "  ranking: cosine\n  filter: {insert: 12%, add: 0.007}\n  K: 6\n"
                      "  pieces: fixed\n"
                      "costs: {F: 7 ns, R: 8 us, l: 9 ms, barrier: 1 min}\n"
                      "load: {users: 11, think: 12 s}\n"
                      "run: {queries: 1e6, seed: 13, replications: 14}\n",
                      NULL);
    CU_ASSERT(scenario->cluster.mode == MODEL_SYNC);
    CU_ASSERT(scenario->cluster.protocol == ENGINE_PROTOCOL_RANKER);
    CU_ASSERT(scenario->cluster.n == 2 && scenario->cluster.k == 3 && scenario->cluster.p == 4);
    CU_ASSERT_STRING_EQUAL(scenario->work.index, test_path("scenario/a.idx"));
    CU_ASSERT_STRING_EQUAL(scenario->work.queries, test_path("scenario/q.txt"));
    EngineSearchOptions search = model_scenario_search_options(scenario);
    CU_ASSERT(search.protocol == ENGINE_PROTOCOL_RANKER && search.p == 4);
    CU_ASSERT(search.top == 5 && search.K == 6 && search.fixed_pieces);
    CU_ASSERT(search.match == ENGINE_MATCH_ALL && search.ranking == ENGINE_RANKING_COSINE);
    CU_ASSERT(search.filter.insert == 0.12 && search.filter.add == 0.007);
    CU_ASSERT(has_costs(scenario, 7e-9, 8e-6, 9e-3, 60));
    CU_ASSERT(scenario->load.users == 11 && scenario->load.think.mean == 12);
    CU_ASSERT(scenario->run.queries == 1000000 && scenario->run.seed == 13);
    CU_ASSERT(scenario->run.replications == 14 && scenario->units == MODEL_SECONDS);
}

TEST(what_is_left_out_takes_its_default)
{
    g_autoptr(ModelScenario) scenario = test_scenario(INDEX USERS "run:\n", "work.top=25");
    CU_ASSERT(scenario->cluster.mode == MODEL_ASYNC);
    CU_ASSERT(scenario->cluster.protocol == ENGINE_PROTOCOL_MERGE);
    CU_ASSERT(scenario->cluster.n == 1 && scenario->cluster.p == 1);
    CU_ASSERT(scenario->cluster.k == MODEL_UNLIMITED);
    CU_ASSERT(scenario->work.match == ENGINE_MATCH_ANY);
    CU_ASSERT(scenario->work.ranking == ENGINE_RANKING_BM25);
    CU_ASSERT(scenario->work.K == 50 && scenario->work.pieces == MODEL_DOUBLING);
    CU_ASSERT(scenario->work.filter.insert == 0 && !scenario->work.service.family);
    CU_ASSERT(scenario->load.think.family && scenario->load.think.mean == 0);
    CU_ASSERT(scenario->run.queries == 0 && scenario->run.precision == 0.05);
    CU_ASSERT(scenario->run.seed == 1 && scenario->run.replications == 0);

    g_autoptr(ModelScenario) service = test_scenario(SERVICE RATE, "cluster.protocol=ranker");
    CU_ASSERT(service->work.rounds == 1 && service->work.top == 0);
}

TEST(the_default_costs_follow_the_work_and_the_units)
{
    static const struct {
        const char *text;
        ModelUnits units;
        double fetch, rank, message, barrier;
    } cases[] = {
        {INDEX USERS, MODEL_SECONDS, 8e-9, 5e-9, 20e-6, 20e-6},
        {INDEX USERS "costs: {F: 0, l: 1 ms}", MODEL_SECONDS, 0, 5e-9, 1e-3, 1e-3},
        {INDEX USERS "costs: {l: 50}", MODEL_COST_UNITS, 1, 1, 50, 1},
        {INDEX "load: {rate: 0.01}\ncosts: {F: 2, R: 0 s}", MODEL_COST_UNITS, 2, 0, 1, 1},
        {SERVICE RATE, MODEL_SECONDS, 0, 0, 0, 0},
        {SERVICE RATE "costs: {l: 1 ms}", MODEL_SECONDS, 0, 0, 1e-3, 1e-3},
        {"work: {service: 4}\n" USERS, MODEL_COST_UNITS, 0, 0, 0, 0},
        {"work: {service: 4}\n" USERS "costs: {l: 3}", MODEL_COST_UNITS, 0, 0, 3, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelScenario) scenario = test_scenario(cases[i].text, NULL);
        CU_ASSERT_EQUAL(scenario->units, cases[i].units);
        CU_ASSERT(
            has_costs(scenario, cases[i].fetch, cases[i].rank, cases[i].message, cases[i].barrier));
    }
}

TEST(the_inputs_are_listed_with_their_origin_and_place)
{
    g_autoptr(ModelScenario) scenario = test_scenario(RATE SERVICE, "cluster.p=8");
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        g_string_append_printf(list, "%s=%s%s ", input->key, input->text,
                               input->origin == MODEL_ASSUMED ? "?" : "");
    }
    ASSERT_CONTAINS(list->str, "cluster.k=unlimited? cluster.p=8 work.service=10 ms "
                               "costs.l=0? costs.barrier=0? load.rate=1/s ");

    g_autoptr(GError) cause = g_error_new_literal(BASE_ERROR, BASE_ERROR_INPUT, "too slow");
    g_autoptr(GError) error = NULL;
    model_scenario_blame(scenario, "work.service", cause, &error);
    ASSERT_CONTAINS(error->message, "s.yaml:2:17: work.service: too slow");
}

TEST(a_distribution_keeps_its_commas_between_braces)
{
    g_autoptr(ModelScenario) scenario =
        test_scenario("work: {service: gamma(2, 10 ms), rounds: 3}\ncluster.protocol: ranker\n"
                      "load: {think: empirical(1 s,1 s, 4 s), users: 2}\n",
                      NULL);
    const ModelDelay *service = &scenario->work.service, *think = &scenario->load.think;
    CU_ASSERT_STRING_EQUAL(service->family->name, "gamma");
    CU_ASSERT(service->count == 2 && service->arguments[0] == 2 && service->arguments[1] == 0.01);
    CU_ASSERT(think->count == 3 && think->mean == 2);
    CU_ASSERT(scenario->work.rounds == 3 && scenario->load.users == 2);
}

TEST(a_zero_and_a_space_between_braces_are_no_decimal_comma)
{
    g_autoptr(ModelScenario) scenario =
        test_scenario("cluster.p: !!int 2\nwork: {service: empirical(1 ms, 0, 5 ms)}\n" RATE, NULL);
    ASSERT_NEAR(scenario->work.service.mean, 2e-3, 1e-12);
}

TEST(empirical_values_are_read_from_a_file_beside_the_scenario)
{
    const char *text = "work: {service: empirical(2024 times.txt)}\n" RATE;
    test_write("scenario/2024 times.txt", "\ufeff# measured\r\n1 s\r\n\r\n 500ms # warm\r\n0");
    g_autoptr(ModelScenario) scenario = test_scenario(text, NULL);
    CU_ASSERT(scenario->work.service.count == 3 && scenario->work.service.mean == 0.5);

    test_write("scenario/2024 times.txt", "1 s\n\n2 GB\n");
    ASSERT_CONTAINS(test_scenario_refusal(text, NULL), "times.txt:3:1: work.service: \"2 GB\"");
    test_write("scenario/2024 times.txt", "# none\n");
    ASSERT_CONTAINS(test_scenario_refusal(text, NULL), "times.txt holds no values");
}

TEST(a_file_reads_the_same_however_it_was_saved)
{
    static const char *const texts[] = {
        "\ufeffwork:\r\n  service: 10ms\r\n\r\nload:\r\n  rate: 7200/min",
        "---\nwork:\n    service:\t\"10 ms\"  # each\nload: {rate: 120 qps,}\n...\n",
        "{\"work\": {\"service\": \"1e4 \u00b5s\"}, \"load\": {\"rate\": \"120/s\"}}",
        "work:\n\u00a0\u00a0service:\u00a010 ms\nload: {rate: 120/s}\n",
        "work.service: constant(0.01 s)\nload.rate: 120 / s\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(ModelScenario) scenario = test_scenario(texts[i], NULL);
        CU_ASSERT(scenario->work.service.mean == 0.01 && scenario->load.rate == 120);
    }
}

TEST(the_last_override_wins_and_the_value_it_replaces_is_not_read)
{
    g_autoptr(ModelScenario) scenario =
        test_scenario(SERVICE RATE "cluster: {p: many}", "cluster.p=2; cluster.p = 8");
    CU_ASSERT_EQUAL(scenario->cluster.p, 8);
}

TEST(an_override_drops_what_it_leaves_without_meaning)
{
    g_autoptr(ModelScenario) open =
        test_scenario(SERVICE "load: {users: 4, think: 1 s}", "load.rate=5/s");
    CU_ASSERT(open->load.rate == 5 && open->load.users == 0 && !open->load.think.family);
    g_autoptr(ModelScenario) closed = test_scenario(SERVICE RATE, "load.users=3");
    CU_ASSERT(closed->load.rate == 0 && closed->load.users == 3);

    g_autoptr(ModelScenario) service =
        test_scenario("work: {index: gone.idx, queries: gone.txt, top: 5}\ncosts: {F: 1}\n" RATE,
                      "work.service=1 s");
    CU_ASSERT(!service->work.index && service->costs.F == 0 && service->work.service.mean == 1);
    g_autoptr(ModelScenario) index =
        test_scenario("work: {service: 1 s, rounds: 2}\ncluster.protocol: ranker\n" RATE,
                      "work.index=.;work.queries=.");
    CU_ASSERT(index->work.index && !index->work.service.family && index->work.rounds == 0);

    g_autoptr(ModelScenario) merge =
        test_scenario(INDEX RATE "cluster.protocol: ranker\nwork.filter: {insert: 2%, add: 1%}",
                      "cluster.protocol=merge");
    CU_ASSERT(merge->work.filter.insert == 0 && merge->work.filter.add == 0);
}

TEST(beside_a_service_time_the_keys_of_an_index_are_checked_but_not_used)
{
    g_autoptr(ModelScenario) scenario =
        test_scenario(SERVICE RATE "costs: {F: 1, l: 1 ms}\nwork.top: 5", "costs.R=5 ns");
    CU_ASSERT(scenario->units == MODEL_SECONDS && has_costs(scenario, 0, 0, 1e-3, 1e-3));
    CU_ASSERT(scenario->work.top == 0 && !model_scenario_input(scenario, "costs.F"));
    CU_ASSERT_EQUAL_FATAL(scenario->warnings->len, 3);
    ASSERT_CONTAINS(scenario->warnings->pdata[0], "s.yaml:4:11: work.top is not used");
    ASSERT_CONTAINS(scenario->warnings->pdata[1], "s.yaml:3:12: costs.F is not used");
    ASSERT_CONTAINS(scenario->warnings->pdata[2], "--set costs.R=5 ns: costs.R is not used");
    ASSERT_CONTAINS(test_scenario_refusal(SERVICE RATE "costs.F: 1 GB", NULL), ":3:10: costs.F");
}

TEST(a_path_on_the_command_line_is_relative_to_the_working_directory)
{
    g_autoptr(ModelScenario) scenario = test_scenario(INDEX RATE, "work.queries=.");
    CU_ASSERT_STRING_EQUAL(scenario->work.queries, ".");
}

TEST(only_the_built_in_scenario_may_leave_out_its_work)
{
    const ModelOverride top = {.assignment = "work.top=3"};
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelScenario) scenario = model_scenario_read_built_in("demo", RATE, &top, 1, &error);
    ASSERT_NO_ERROR(error);
    CU_ASSERT(!scenario->work.index && scenario->work.K == 6 && scenario->costs.F == 8e-9);
    ASSERT_CONTAINS(test_scenario_refusal(RATE, NULL), "s.yaml: there is no work");
}
