/* wpse calibrate and wpse validate, on measurements of systems whose costs are known. */
#include "measure/json.h"
#include "tests/cli/results.h"
#include "tests/models/clusters.h"

#include <math.h>
#include <string.h>

static void merge(JsonObject *from G_GNUC_UNUSED, const char *name, JsonNode *node, void *into)
{
    JsonObject *inner = measure_json_object(into, name);
    if (inner && JSON_NODE_HOLDS_OBJECT(node))
        json_object_foreach_member(json_node_get_object(node), merge, inner);
    else
        json_object_set_member(into, name, json_node_copy(node));
}

#define IDLE "{'processor': 0, 'engine': 0, 'sent_bytes': 0}"

/* `inputs` are members of "inputs", and `rest` the members in which it differs from a blank. */
static void save(const char *name, const char *system, const char *inputs, const char *rest)
{
    g_autofree char *blank = g_strdup(
        "{'format': 'wpse-measurement', 'version': 1, 'queries': 1000, 'verdict': 'stable', "
        "'cores': 2, 'throughput': null, 'latency': {'mean': null, 'p99': null}, "
        "'processor': {'generator': 0, 'brokers': 0, 'searchers': 0}, "
        "'endings': {'answered': 1000, 'partial': 0, 'refused': 0, 'timed_out': 0, 'error': 0}, "
        "'latencies': [], 'timeline': [], 'machines': 1, 'ledger': {'messages': 0}, 'byte': null, "
        "'steps': {'generator': " IDLE ", 'brokers': " IDLE ", 'searchers': " IDLE "}, "
        "'kinds': {}, 'tasks': []}");
    g_autofree char *own =
        g_strdup_printf("{\"system\": \"%s\", \"inputs\": {%s}, %s}", system, inputs, rest);
    g_autoptr(JsonNode) root = json_from_string(g_strdelimit(blank, "'", '"'), NULL);
    g_autoptr(JsonNode) changes = json_from_string(own, NULL);
    json_object_foreach_member(json_node_get_object(changes), merge, json_node_get_object(root));
    g_autofree char *text = json_to_string(root, false);
    test_write(name, text);
}

#define INPUT(key, value) "\"" key "\": {\"value\": \"" value "\"}"

/* A query takes 1 ms, and an exponential 10 ms over all its shards, and 2 ms for each request. That
 * is one to each shard, and with several shards one more for its one result. */
static void save_server(const char *name, int p)
{
    g_autofree char *inputs =
        g_strdup_printf(INPUT("load.users", "1") ", " INPUT("cluster.fetch_size",
                                                            "1") ", " INPUT("cluster.p", "%d"),
                        p);
    g_autoptr(GString) rest = g_string_new(NULL);
    g_string_printf(rest,
                    "\"processor\": {\"server\": %de-3, \"generator\": 1e-3}, "
                    "\"throughput\": {\"value\": 70}, \"latencies\": [",
                    11 + 2 * (p + (p > 1)));
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(rest, "%s%.0fe-9", i ? ", " : "",
                               3e6 - 1e7 / p * log((999.5 - i) / 1000));
    save(name, "server", inputs, g_string_append(rest, "]")->str);
}

static double key_of(const TestRun *run, const char *key, const char *protocol)
{
    g_autofree char *pattern = g_strdup_printf(
        "\"key\":\"%s\",\"protocol\":%s,\"estimate\":\\{\"value\":([^,]*)", key, protocol);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, test_result_text(run, "costs"), 0, 0);
    return parts[1] ? g_ascii_strtod(parts[1], NULL) : NAN;
}

TEST(two_shard_counts_of_a_server_predict_the_capacity_of_a_third)
{
    save_server("one.json", 1);
    save_server("two.json", 2);
    g_autoptr(TestRun) fitted =
        test_wpse("calibrate", "one.json", "two.json", "-o", "server.json", "--json", NULL);
    ASSERT_NEAR(key_of(fitted, "costs.request", "null"), 2e-3, 1e-9);
    /* The quickest 1% are taken to have had no service, which moves 0.1 ms of it. */
    ASSERT_NEAR(key_of(fitted, "costs.query", "null"), 1.1e-3, 2e-5);

    /* With the generator's 1 ms, eight shards take 30 ms of two cores: 66.7 queries a second. */
    const char *inputs = INPUT("load.users", "16") ", " INPUT("cluster.p", "8");
    save("a.json", "server", inputs,
         "\"processor\": {\"server\": 1}, \"throughput\": {\"value\": 45}");
    save("b.json", "server", inputs,
         "\"processor\": {\"server\": 1}, \"throughput\": {\"value\": 55}");
    g_autoptr(TestRun) run = test_wpse("validate", "--profile", "server.json", "a.json", "one.json",
                                       "b.json", "--set", "run.queries=8000", "--json", NULL);
    CU_ASSERT_EQUAL(test_result_number(run, "errors.throughput.cases"), 1);
    ASSERT_NEAR(test_result_number(run, "errors.throughput.worst"), 66.7 / 50 - 1, 0.03);
    ASSERT_NEAR(test_result_number(run, "formula_errors.throughput.worst"), 66.7 / 50 - 1, 0.03);
    const char *cases = test_result_text(run, "cases");
    ASSERT_CONTAINS(cases, "\"calibrated\":false,\"repeats\":2");
    ASSERT_CONTAINS(cases, "\"noise\":0.1482"); /* 1.4826 times the median absolute deviation */
    ASSERT_CONTAINS(cases, "\"calibrated\":true,\"repeats\":1");
}

TEST(one_shard_count_cannot_show_the_cost_of_a_shard)
{
    save_server("one.json", 1);
    g_autoptr(TestRun) run = test_wpse("calibrate", "one.json", NULL);
    ASSERT_CONTAINS(run->out, "costs.request cannot be found from one number of shards");
}

TEST(a_query_that_costs_more_at_a_light_load_shows_a_cold_machine)
{
    /* 10 ms when both cores are busy, and half as much again for each whole share that is idle:
     * 12.5 ms at 80/s leaves half idle. */
    save("full.json", "server", INPUT("load.users", "9"),
         "\"processor\": {\"server\": 0.01}, \"throughput\": {\"value\": 200}");
    save("half.json", "server", INPUT("load.users", "1"),
         "\"processor\": {\"server\": 0.0125}, \"throughput\": {\"value\": 80}, "
         "\"latencies\": [0.0125]");
    g_autoptr(TestRun) run = test_wpse("calibrate", "full.json", "half.json", "--json", NULL);
    ASSERT_NEAR(key_of(run, "machine.cold", "null"), 0.5, 1e-9);
    ASSERT_NEAR(key_of(run, "costs.query", "null"), 0.01, 1e-9);
}

TEST(an_index_gives_costs_for_both_protocols_that_a_scenario_takes)
{
    g_autoptr(TestRun) run = test_shell(
        "echo 'work.generate: {documents: 300, queries: 40}' >small.yaml && "
        "\"$WPSE\" calibrate small.yaml --duration 50ms -o small.json >&2 && "
        "\"$WPSE\" simulate small.yaml --protocol ranker --set profile=small.json --json "
        "--set load.users=1 --set run.queries=40");
    const char *inputs = test_result_text(run, "inputs");
    CU_ASSERT(g_regex_match_simple("\"costs.R\":[^}]*measured", inputs, 0, 0));
    /* Without Open MPI it says what it could not time. */
    CU_ASSERT(g_regex_match_simple("\"costs.l\":[^}]*measured", inputs, 0, 0) !=
              (strstr(run->err, "no messages were timed") != NULL));
}

#define QUEUE INPUT("work.service", "10 ms") ", " INPUT("load.rate", "50/s")

TEST(a_queue_that_was_measured_exactly_is_predicted_and_the_formula_is_not)
{
    /* M/D/1 at half load waits half a service. The formula sees two cores, a quarter busy. */
    save("queue.json", "mose", QUEUE, "\"latency\": {\"mean\": {\"value\": 0.015}}");
    g_autoptr(TestRun) run =
        test_wpse("validate", "queue.json", "--set", "run.queries=40000", "--set", "cluster.k=1",
                  "--format", "csv", "--plot", "errors.svg", NULL);
    g_auto(GStrv) cells = g_strsplit(strchr(run->out, '\n') + 1, ",", -1);
    CU_ASSERT_EQUAL_FATAL(g_strv_length(cells), 8);
    ASSERT_NEAR(g_ascii_strtod(cells[5], NULL), 0, 0.02);
    ASSERT_NEAR(g_ascii_strtod(cells[7], NULL), 10 / 0.75 / 15 - 1, 0.001);
    ASSERT_CONTAINS(test_read("errors.svg"), "Mean latency");
}

TEST(repeats_are_taken_by_their_median_in_which_an_overloaded_run_is_the_slowest)
{
    save("a.json", "mose", QUEUE, "\"latency\": {\"mean\": {\"value\": 0.012}}");
    save("b.json", "mose", QUEUE, "\"latency\": {\"mean\": {\"value\": 0.015}}");
    save("c.json", "mose", QUEUE, "\"verdict\": \"overloaded\", \"capacity\": {\"value\": 40}");
    g_autoptr(TestRun) run =
        test_wpse("validate", "a.json", "b.json", "c.json", "--set", "cluster.k=1", "--json", NULL);
    const char *cases = test_result_text(run, "cases");
    CU_ASSERT(g_regex_match_simple("\"mean\":\\{\"measured\":0.01(5|49999)", cases, 0, 0));
    ASSERT_CONTAINS(cases, "\"throughput\":{\"measured\":null");
    /* M/D/1 again, now by the median of 101 runs of 1,000 queries. */
    ASSERT_NEAR(test_result_number(run, "errors.mean.worst"), 0, 0.02);
}

TEST(a_prediction_is_of_every_input_that_the_measurement_honoured)
{
    /* A server with no room to wait never keeps a query waiting. */
    save("full.json", "mose",
         INPUT("load.rate", "200/s") ", " INPUT("cluster.k", "1") ", " INPUT(
             "cluster.queue",
             "0") ", \"work.service\": {\"value\": \"10 ms\", \"origin\": \"assumed\"}",
         "\"latency\": {\"mean\": {\"value\": 0.01}}");
    g_autoptr(TestRun) run =
        test_wpse("validate", "full.json", "--set", "run.queries=500", "--json", NULL);
    ASSERT_NEAR(test_result_number(run, "errors.mean.worst"), 0, 1e-9);
}

TEST(the_steps_of_a_cluster_give_its_costs_and_the_rest_of_its_time_gives_the_messages)
{
    /* A fetch takes 5 us and 2 ns a posting, and ranking 3 ns. 4,000 messages and 1,000 queries
     * leave 50 ms outside the engine, besides 1 ns for each of their bytes. A posting has 12. */
    save("ranker.json", "mose",
         INPUT("cluster.protocol", "ranker") ", " INPUT("cluster.mode", "async"),
         "\"ledger\": {\"messages\": 4000}, \"byte\": 1e-9, "
         "\"steps\": {\"brokers\": {\"processor\": 0.03, \"engine\": 0.01}, "
         "\"searchers\": {\"processor\": 1.13, \"engine\": 1, \"sent_bytes\": 1e8}}, "
         "\"kinds\": {\"lead\": {\"count\": 1000, \"fetched\": 0, \"ranked\": 0, \"processor\": "
         "0.007}, "
         "\"fetch\": {\"count\": 2, \"fetched\": 6000, \"ranked\": 0, \"processor\": 22e-6}, "
         "\"rank\": {\"count\": 2, \"fetched\": 0, \"ranked\": 12000, \"processor\": 36e-6}}, "
         "\"tasks\": [[\"fetch\", 1000, 0, 7e-6], [\"fetch\", 5000, 0, 15e-6], "
         "[\"rank\", 0, 2000, 6e-6], [\"rank\", 0, 10000, 30e-6]]");
    const char *profile = test_write("scenario/ranker.json", "");
    g_autoptr(TestRun) run = test_wpse("calibrate", "ranker.json", "-o", profile, "--json", NULL);
    ASSERT_NEAR(key_of(run, "costs.l", "null"), 10e-6, 1e-12);
    ASSERT_NEAR(key_of(run, "costs.query", "\"ranker\""), 17e-6, 1e-12);

    g_autoptr(ModelScenario) ranker =
        test_scenario(INDEX RATE "profile: ranker.json", "cluster.protocol=ranker");
    ASSERT_NEAR(ranker->costs.request, 5e-6, 1e-10);
    ASSERT_NEAR(ranker->costs.F, 14e-9, 1e-13);
    ASSERT_NEAR(ranker->costs.R, 3e-9, 1e-13);
    ASSERT_NEAR(ranker->costs.superstep, 20e-6, 1e-10);
    g_autoptr(ModelScenario) merge = test_scenario(INDEX RATE "profile: ranker.json", NULL);
    CU_ASSERT(model_scenario_input(merge, "costs.F")->origin == MODEL_ASSUMED &&
              model_scenario_input(merge, "costs.l")->origin == MODEL_MEASURED);
}

TEST(what_is_no_measurement_is_refused_by_name_and_nothing_is_lost)
{
    save_server("one.json", 1);
    save("blind.json", "server", "", "\"latencies\": [1]");
    save("idle.json", "mose", "", "\"tasks\": []");
    save("odd.json", "mose", "", "\"tasks\": [3, [], [1, 2, 3, 4], {}]");
    test_write("copy.json", test_read("one.json"));
    test_write("later.json", "{\"format\": \"wpse-measurement\", \"version\": 2}");
    test_write("vague.json", "{\"format\": \"wpse-measurement\"}");
    test_write("cut.json", "{\"format\": \"wpse-measurement\", \"vers");
    const char *const cases[][2] = {
        {"calibrate later.json", "later.json: this measurement has version 2"},
        {"validate vague.json", "vague.json: a measurement needs a whole number"},
        {"validate cut.json", "cut.json: this measurement is cut short"},
        {"calibrate blind.json", "measure with --pid"},
        {"calibrate idle.json", "timed no work"},
        {"calibrate idle.json one.json", "calibrate each by itself"},
        {"calibrate one.json -o one.json", "also uses one.json"},
        {"calibrate odd.json", "odd.json: this measurement is damaged: \"tasks[0]\" is not"},
        {"validate one.json one.json", "are the same measurement"},
        {"calibrate one.json copy.json", "one.json and copy.json are the same measurement"},
        {"validate one.json --set cluster.p=8", "one.json was measured with cluster.p=1"},
        {"calibrate", "give measurements"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestRun) run = test_command("%s", cases[i][0]);
        CU_ASSERT(run->status > 0);
        ASSERT_CONTAINS(run->err, cases[i][1]);
    }
    ASSERT_CONTAINS(test_read("one.json"), "latencies");
}

TEST(a_row_names_the_shards_that_were_simulated_where_the_measurement_names_none)
{
    save("bare.json", "server", INPUT("load.users", "1"), "\"throughput\": {\"value\": 70}");
    g_autoptr(TestRun) run = test_command("validate bare.json --set cluster.p=8 --set load.users=1 "
                                          "--set work.service=1ms --set run.queries=200");
    ASSERT_CONTAINS(run->out, "n=1 p=8");
}
