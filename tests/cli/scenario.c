/* wpse simulate SCENARIO */
#include "tests/cli/results.h"
#include "tests/models/scenarios.h"

#include <string.h>

#define STEADY SERVICE "load: {users: 2}\nrun: {queries: 1000}\n"

/* Writes shelf.yaml, its index of 200 documents and its log of 4 queries. */
static void write_shelf(void)
{
    g_autoptr(GString) documents = g_string_new(NULL);
    for (int i = 1; i <= 200; i++) {
        g_string_append_printf(documents, "<DOC><DOCNO>d%d</DOCNO>", i);
        for (int word = 0; word < 5 + i % 17; word++)
            g_string_append_printf(documents, " w%d", (i * word + word * word) % 23);
        g_string_append(documents, "</DOC>\n");
    }
    test_write("shelf.trec", documents->str);
    test_write("shelf.txt", "a\tw1 w2 w2\nb\tunicorn\nc\tw22 w7 w13\nd\tw5\n");
    test_write("shelf.yaml", "work: {index: shelf.idx, queries: shelf.txt}\n"
                             "load: {users: 3}\nrun: {queries: 40}\n");
    test_run_free(test_wpse("index", "-o", "shelf.idx", "shelf.trec", NULL));
}

static void check_refused(const char *arguments, int status, const char *message)
{
    test_check_refused(test_simulate("%s", arguments), status, message);
}

static void check_answers(const char *search_options, const char *simulate_options)
{
    static const char *const shapes[] = {"-p 1", "-n 2 -k 1 -p 7", "-p 300"};
    g_autofree char *search = g_strconcat(
        "\"$WPSE\" search shelf.idx --queries shelf.txt --run wanted.run ", search_options, NULL);
    test_run_free(test_shell(search));
    ASSERT_CONTAINS(test_read("wanted.run"), "d Q0 ");
    for (size_t i = 0; i < 4 * G_N_ELEMENTS(shapes); i++) {
        g_autoptr(TestRun) run = test_simulate(
            "shelf.yaml --answers got.run --mode %s --protocol %s %s %s", i & 1 ? "sync" : "async",
            i & 2 ? "ranker" : "merge", shapes[i / 4], simulate_options);
        CU_ASSERT(run->status == 0 && test_fits_a_screen(run->out));
        CU_ASSERT_STRING_EQUAL(test_read("got.run"), test_read("wanted.run"));
    }
}

TEST(the_answers_in_the_net_are_those_of_search_in_every_protocol_and_mode)
{
    write_shelf();
    check_answers("", "");
    check_answers("--top 3 --ranking cosine --match all",
                  "--set work.top=3 --set work.ranking=cosine --set work.match=all");
}

TEST(a_scenario_runs_boolean_queries_with_the_algorithm_that_it_names)
{
    write_shelf();
    test_write("shelf.txt", "a\tw1 (w2 OR w3)\nb\tw4 NOT w9\nd\tw5 OR w6 NOT w7\n");
    check_answers("--match boolean", "--set work.match=boolean --set work.algorithm=block-max");
    g_autoptr(TestRun) all = test_simulate("shelf.yaml --json --set work.match=boolean");
    g_autoptr(TestRun) some =
        test_simulate("shelf.yaml --json --set work.match=boolean --set work.algorithm=skipping");
    CU_ASSERT(test_result_number(some, "ledger.ranked") < test_result_number(all, "ledger.ranked"));
    check_refused("shelf.yaml --protocol ranker --set work.match=boolean "
                  "--set work.filter.insert=0.2 --set work.filter.add=0.1",
                  1, "cannot serve work.match: boolean");
    test_write("shelf.txt", "a\tw1\nb\tw2 (w3\n");
    check_refused("shelf.yaml --set work.match=boolean", 1, "shelf.txt:2:6: this \"(\" is never");
}

TEST(answers_that_the_run_did_not_reach_are_counted)
{
    write_shelf();
    g_autoptr(TestRun) run = test_simulate("shelf.yaml --answers got.run --set run.queries=3");
    ASSERT_CONTAINS(run->err, "lack 1 of the log's queries");
    CU_ASSERT(strstr(test_read("got.run"), "c Q0") && !strstr(test_read("got.run"), "d Q0"));
}

TEST(the_text_and_the_json_give_the_same_result)
{
    /* Two users share a searcher that takes 10 ms. */
    test_write("steady.yaml", STEADY);
    g_autoptr(TestRun) text = test_simulate("steady.yaml");
    CU_ASSERT(text->status == 0 && !*text->err);
    ASSERT_CONTAINS(text->out, "Verdict     stable\nThroughput                  100/s  (100/s to");
    ASSERT_CONTAINS(text->out, "p99           20.0 ms  (20.0 ms to 20.0 ms)");
    ASSERT_CONTAINS(text->out, "the searchers: the busiest works 100% of the time");

    g_autoptr(TestRun) json = test_simulate("steady.yaml --json");
    static const struct {
        const char *path;
        double value;
    } numbers[] = {
        {"queries", 1000},          {"throughput.low", 100},      {"latency.mean.value", 0.02},
        {"latency.p50.high", 0.02}, {"latency.p95.value", 0.02},  {"latency.p99.value", 0.02},
        {"refused.value", 0},       {"ledger.messages", 2000},    {"ledger.fetched", 0},
        {"cost.service", 0.01},     {"utilisation.searchers", 1}, {"replications", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        ASSERT_NEAR(test_result_number(json, numbers[i].path), numbers[i].value, 1e-6);
    ASSERT_CONTAINS(test_result_text(json, "verdict"), "\"stable\"");
    ASSERT_CONTAINS(test_result_text(json, "bottleneck"), "\"searchers\"");
    ASSERT_CONTAINS(test_result_text(json, "inputs"),
                    "\"costs.l\":{\"value\":\"0\",\"origin\":\"assumed\"}");
}

TEST(overload_is_an_answer_with_a_capacity_and_no_latency)
{
    test_write("steady.yaml", STEADY);
    g_autoptr(TestRun) json = test_simulate("steady.yaml --set load.rate=300/s --json");
    CU_ASSERT_EQUAL(json->status, 0);
    ASSERT_CONTAINS(test_result_text(json, "verdict"), "\"overloaded\"");
    CU_ASSERT_STRING_EQUAL(test_result_text(json, "latency"), "null");
    ASSERT_NEAR(test_result_number(json, "capacity.value"), 100, 0.5);
    g_autoptr(TestRun) text = test_simulate("steady.yaml --set load.rate=300/s");
    CU_ASSERT(strstr(text->out, "\nCapacity") && !strstr(text->out, "p99"));
}

TEST(threads_change_nothing)
{
    write_shelf();
    static const char *const runs[] = {
        "shelf.yaml -n 2 -k 2 -p 3 --protocol ranker --mode sync --set run.queries=999 "
        "--set run.replications=5",
        "shelf.yaml --set 'work.service=exponential(1 s)' --set load.rate=0.5/s "
        "--set run.precision=5%",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autoptr(TestRun) one = test_simulate("%s --json --threads 1", runs[i]);
        g_autoptr(TestRun) three = test_simulate("%s --json --threads 3", runs[i]);
        CU_ASSERT(test_result_number(one, "replications") > 3);
        CU_ASSERT_STRING_EQUAL(one->out, three->out);
    }
}

TEST(what_is_doubtful_gets_a_warning_and_a_result)
{
    test_write("doubtful.yaml", STEADY "costs: {F: 8 ns}\n");
    g_autoptr(TestRun) run = test_simulate("doubtful.yaml --set load.users=101");
    CU_ASSERT(run->status == 0 && strstr(run->out, "Verdict"));
    ASSERT_CONTAINS(run->err, "warning: doubtful.yaml:4:12: costs.F is not used");
    ASSERT_CONTAINS(run->err, "101 users to settle; set run.queries to 1010 or more");
    g_autoptr(TestRun) enough = test_simulate("doubtful.yaml --set load.users=100");
    CU_ASSERT(enough->status == 0 && !strstr(enough->err, "settle"));
}

TEST(a_log_that_matches_nothing_in_the_index_gets_a_warning)
{
    write_shelf();
    test_write("foreign.txt", "unicorn\ndragon\n");
    g_autoptr(TestRun) foreign = test_simulate("shelf.yaml --set work.queries=foreign.txt");
    ASSERT_CONTAINS(foreign->err, "no query of foreign.txt fetched anything from shelf.idx");
    g_autoptr(TestRun) own = test_simulate("shelf.yaml");
    CU_ASSERT(own->status == 0 && !strstr(own->err, "warning"));
}

TEST(a_missing_or_damaged_index_or_log_is_refused_at_its_key)
{
    write_shelf();
    test_run_free(test_shell("head -c 1000 shelf.idx >short.idx; cp shelf.idx bent.idx; "
                             "printf 'bent' | dd of=bent.idx bs=1 seek=1000 conv=notrunc; "
                             ": >empty.txt; sed s/shelf.idx/short.idx/ shelf.yaml >short.yaml"));
    check_refused("short.yaml", 1, "short.yaml:1:15: work.index: short.idx: ");
    check_refused("shelf.yaml --set work.index=bent.idx", 1, "damaged");
    check_refused("shelf.yaml --set work.index=gone.idx", 1, "gone.idx: No such file");
    check_refused("shelf.yaml --set work.index=shelf.txt", 1, "not a wpse index");
    check_refused("shelf.yaml --set work.queries=empty.txt", 1, "work.queries: empty.txt: ");
}

TEST(a_bad_scenario_or_command_line_is_refused_before_anything_runs)
{
    write_shelf();
    test_write("steady.yaml", STEADY);
    test_write("bad.yaml", STEADY "clustre: {p: 2}\n");
    check_refused("bad.yaml", 1, "bad.yaml:4:1: unknown key \"clustre\"");
    check_refused("gone.yaml", 1, "gone.yaml: No such file");
    check_refused("shelf.txt", 1, "a model is a scenario (.yaml) or a net");
    check_refused("steady.yaml -p 65537", 2, "-p 65537: cluster.p: ");
    check_refused("steady.yaml --mode fast", 2, "--mode fast: ");
    check_refused("steady.yaml --set p=2", 2, "did you mean \"cluster.p\"?");
    check_refused("steady.yaml --threads 0", 2, "--threads: ");
    check_refused("steady.yaml --until 5", 2, "--set run.queries=N");
    check_refused("steady.yaml --answers a.run", 2, "--answers needs work.index");
    check_refused("shelf.yaml --answers ./shelf.idx", 2, "also uses");
    check_refused("shelf.yaml --answers gone/a.run", 1, "gone/a.run: ");
}
