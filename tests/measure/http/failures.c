/* wpse measure --url with a bad command line, a failing server, or Ctrl-C. */
#include "tests/cli/results.h"
#include "tests/measure/http/server.h"

#include <string.h>

TEST(a_refused_connection_ends_the_run_at_once)
{
    g_autoptr(TestServer) server = test_server_new_refusing();
    g_autoptr(TestRun) run =
        test_server_measure(server, "a", "--url \"$URL\" --users 1 --warm-up 1min --json");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "/s?q={query} answered no query: cannot connect: Connection refused");
    ASSERT_CONTAINS(run->err, "these figures are the warm-up's");
    ASSERT_NEAR(test_result_number(run, "endings.error"), 1, 0);
}

TEST(a_server_that_stalls_is_given_up_after_three_timeouts)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(TestRun) run = test_server_measure(
        server, "stall", "--url \"$URL\" --users 1 --timeout 10ms --duration 1min --json");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "answered no query: no answer within 10.0 ms");
    ASSERT_NEAR(test_result_number(run, "endings.timed_out"), 3, 0);
}

TEST(a_query_that_never_gets_a_connection_times_out_unsent)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(TestRun) run = test_server_measure(
        server, "stall",
        "--url \"$URL\" --rate 50000/s --duration 2ms --connections 1 --timeout 10ms --json");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "timed out: not sent within 10.0 ms");
    CU_ASSERT(test_result_number(run, "endings.timed_out") > 50);
    CU_ASSERT(test_server_count(server, "GET ") <= 2);
}

TEST(a_server_that_only_fails_is_quoted_and_given_up)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(TestRun) run =
        test_server_measure(server, "broken", "--url \"$URL\" --users 20 --duration 1min");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "answered no query: HTTP 500 (\"not GET /s?q=broken");
    ASSERT_CONTAINS(run->out, "no query was answered");
}

TEST(a_server_that_dies_leaves_what_was_measured)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(TestRun) run = test_server_measure(
        server, "a b c die", "--url \"$URL\" --users 1 --timeout 400ms --duration 1min --json");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(test_result_text(run, "failure"), "stopped answering after");
    CU_ASSERT(test_result_number(run, "queries") > 0);
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "stolen"), "null");
    CU_ASSERT(test_result_number(run, "endings.error") >= 20 ||
              test_result_number(run, "endings.timed_out") > 0);
}

TEST(ctrl_c_and_sigterm_give_the_results_so_far)
{
    static const char *const logs[] = {"a b interrupt", "a b terminate"};
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++) {
        g_autoptr(TestServer) server = test_server_new();
        g_autoptr(TestRun) run =
            test_server_measure(server, logs[i], "--url \"$URL\" --users 1 --duration 1min --json");
        CU_ASSERT_EQUAL(run->status, 3);
        ASSERT_CONTAINS(run->err, "interrupted; these are the results so far");
        ASSERT_NEAR(test_result_number(run, "queries"), 2, 0);
        ASSERT_NEAR(test_result_number(run, "endings.unfinished"), 1, 0);
    }
}

TEST(a_response_that_is_cut_short_is_an_error_and_not_a_partial_answer)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(TestRun) run =
        test_server_measure(server, "cut", "--url \"$URL\" --users 1 --duration 1us --json");
    ASSERT_CONTAINS(run->err, "1 failed: the server hung up before the end of its response");
    ASSERT_NEAR(test_result_number(run, "endings.error"), 1, 0);
}

TEST(https_does_not_fall_back_to_plain_text)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(TestRun) run = test_server_measure(
        server, "a", "--url \"https://$HOST/{query}\" --users 1 --cacert sent.txt --timeout 50ms");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "answered no query");
    CU_ASSERT_EQUAL(test_server_count(server, "GET "), 0);
}

TEST(a_bad_command_line_sends_nothing_and_shows_no_secret)
{
#define URL "--url \"$URL\" "
    static const char *const cases[][2] = {
        {"--rate 1/s", "give its --url"},
        {URL, "give either --rate"},
        {URL "--rate 1/s --users 1", "give either --rate"},
        {URL "--rate 50001/s", "over the limit of 50,000/s"},
        {URL "--users 1025", "--users: "},
        {URL "--rate 1/s --connections 1025", "--connections: "},
        {URL "--users 1 --connections 1", "--connections is for --rate"},
        {URL "--users 1 --timeout 601s", "over the limit of 10.0 min"},
        {URL "--users 1 --max-response 101MB", "over the limit of 100 MB"},
        {URL "--users 1 --pid 2147483647", "no process 2147483647"},
        {URL "--users 1 --set cluster.q=1", "cluster.q"},
        {URL "--users 1 --set load.think=1s", "--set load.think: "},
        {URL "--users 1 -o sent.txt", "also uses"},
        {URL "--users 1 --header Key: hush", "takes no scenario"},
        {URL "--users 1 --header Key: Bearer hush", "quote any value"},
        {URL "--users 1 --heder=Key:hush", "did you mean"},
        {URL "--users 1 \"http://me:hush@$HOST/\"", "URL after --url"},
        {"\"me:hush@$HOST/\"", "URL after --url"},
        {"\"$HOST/?key=hush\"", "URL after --url"},
        {URL "--users me:hush", "--credentials gives a login"},
        {URL "--users 1 --credentials @me:hush", "after its @ does not exist"},
        {URL "--users 1 --header 'Key hush'", "--header: a header is one line"},
        {URL "--users 1 --header @latin.txt", "latin.txt is not a readable file of UTF-8"},
        {URL "--users 1 --credentials me:hush", "takes @FILE or env:NAME"},
        {URL "--users 1 --credentials env:hush", "is not set"},
        {URL "--users 1 --body @none.json", "--body: none.json does not exist"},
        {URL "--rate 1/d --duration 1ms", "no query was due"},
    };
    test_write("latin.txt", "Key: hush\xe9\n");
    g_autoptr(TestServer) server = test_server_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestRun) run = test_server_measure(server, "a", cases[i][0]);
        CU_ASSERT(run->status == 1 || run->status == 2);
        ASSERT_CONTAINS(run->err, cases[i][1]);
        CU_ASSERT(!strstr(run->err, "hush"));
    }
    CU_ASSERT_EQUAL(test_server_connections(server), 0);
}
