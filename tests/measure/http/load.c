/* wpse measure --url against a server that works. A slow machine makes no assertion here false. */
#include "measure/arrivals.h"
#include "tests/cli/results.h"
#include "tests/measure/http/server.h"

#include <string.h>
#include <unistd.h>

static unsigned arrivals_within(double duration_s, double rate_per_s, uint64_t seed)
{
    unsigned count = 0;
    for (MeasureArrivals next = measure_arrivals_poisson(rate_per_s, seed);
         next.due_s <= duration_s; measure_arrivals_advance(&next))
        count++;
    return count;
}

TEST(an_open_load_sends_every_arrival_and_counts_the_endings_apart)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(TestRun) run = test_server_measure(
        server, "fine late shards busy broken moved huge page",
        "--url \"$URL\" --rate 800/s --duration 50ms --seed 3 --connections 1 --max-response 50kB "
        "--json");
    unsigned count = arrivals_within(0.05, 800, 3), of[8] = {0};
    for (unsigned i = 0; i < count; i++)
        of[i % 8]++;
    CU_ASSERT_EQUAL(run->status, 0);
    CU_ASSERT(count > 16);
    CU_ASSERT_EQUAL(test_server_count(server, "GET /s?q="), count);
    ASSERT_NEAR(test_result_number(run, "endings.answered"), of[0] + of[7], 0);
    ASSERT_NEAR(test_result_number(run, "endings.partial"), of[1] + of[2], 0);
    ASSERT_NEAR(test_result_number(run, "endings.refused"), of[3], 0);
    ASSERT_NEAR(test_result_number(run, "endings.error"), of[4] + of[5] + of[6], 0);
    CU_ASSERT_EQUAL(test_server_count(server, "/elsewhere"), 0);
    ASSERT_CONTAINS(run->err, "failed: HTTP 500 (\"not GET /s?q=broken");
    ASSERT_CONTAINS(run->err, "HTTP 302, a redirect, which is not followed");
    ASSERT_CONTAINS(run->err, "the response is longer than 50.0 kB");
    ASSERT_CONTAINS(run->err, "taken on trust");
    ASSERT_CONTAINS(run->err, "from a log of 8");
    ASSERT_CONTAINS(run->out, "7.00 ms");
}

TEST(the_wait_for_a_connection_is_part_of_the_latency)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(TestRun) run = test_server_measure(
        server, "slow", "--url \"$URL\" --rate 5000/s --duration 1.5ms --connections 1 --json");
    unsigned count = arrivals_within(0.0015, 5000, 1);
    CU_ASSERT(count >= 4);
    ASSERT_NEAR(test_result_number(run, "queries"), count, 0);
    /* The server takes at least 20 ms for each, so the last one waits for all the others. */
    CU_ASSERT(test_result_number(run, "latency.p99.value") > 0.99 * (0.020 * count - 0.0015));
    CU_ASSERT_EQUAL(test_server_connections(server), 1);
    ASSERT_CONTAINS(run->err, "found every connection busy");
}

TEST(each_user_keeps_a_connection_and_the_configuration_is_recorded)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autofree char *options = g_strdup_printf(
        "--url \"http://$HOST/slow\" --body '{\"q\": \"{query}\"}' --users 3 --duration 10ms "
        "--warm-up 10ms -p 4 --set machine.cores=2 --set work.scale_to=1e6 --pid %d -o users.json "
        "--json",
        (int)getpid());
    g_autoptr(TestRun) run = test_server_measure(server, "a\"b", options);
    CU_ASSERT_EQUAL(run->status, 0);
    /* An answer takes longer than either phase lasts, so each user asks once in each. */
    ASSERT_NEAR(test_result_number(run, "queries"), 3, 0);
    CU_ASSERT_EQUAL(test_server_count(server, "\n\n{\"q\": \"a\\\"b\"}"), 6);
    CU_ASSERT_EQUAL(test_server_count(server, "Content-Type: application/json"), 6);
    CU_ASSERT(test_server_connections(server) <= 3);
    CU_ASSERT(test_result_number(run, "processor.server") >= 0);
    CU_ASSERT_STRING_EQUAL(test_read("users.json"), run->out);
    const char *inputs = test_result_text(run, "inputs");
    ASSERT_CONTAINS(inputs, test_path("sent.txt"));
    ASSERT_CONTAINS(inputs, "\"cluster.p\":{\"value\":\"4\"");
    ASSERT_CONTAINS(inputs, "\"machine.cores\":{\"value\":\"2\"");
    ASSERT_CONTAINS(inputs, "\"work.scale_to\":{\"value\":\"1e6\"");
    ASSERT_CONTAINS(inputs, "\"load.users\":{\"value\":\"3\"");
}

TEST(a_named_pipe_gets_the_measurement)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autofree char *script = g_strdup_printf(
        "echo a >one.txt; mkfifo saved.pipe; timeout 60 \"$WPSE\" measure --url 'http://%s/{query}'"
        " --queries one.txt --users 1 --duration 1us -o saved.pipe >/dev/null & cat saved.pipe; "
        "wait",
        test_server_host(server));
    g_autoptr(TestRun) run = test_shell(script);
    ASSERT_CONTAINS(run->out, "wpse-measurement");
}

TEST(a_generator_that_falls_behind_says_so)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(GString) log = g_string_new("freeze");
    for (int i = 0; i < 10; i++)
        g_string_append(log, " empty");
    g_string_append(log, " interrupt");
    g_autoptr(TestRun) run = test_server_measure(
        server, log->str, "--url \"$URL\" --set load.rate=200/s --connections 1");
    ASSERT_CONTAINS(run->err, "the load generator fell behind");
    ASSERT_CONTAINS(run->err, "found no document");
    ASSERT_CONTAINS(run->out, "Load        200/s");
    ASSERT_CONTAINS(run->out, "Server time mean 7.00 ms, p99 7.00 ms");
}

TEST(a_proxy_is_used_only_on_request)
{
    g_autoptr(TestServer) server = test_server_new();
    g_autoptr(TestServer) proxy = test_server_new();
    g_autofree char *variables = g_strdup_printf("no_proxy= NO_PROXY= http_proxy=%s all_proxy=%s",
                                                 test_server_host(proxy), test_server_host(proxy));
    g_autoptr(TestRun) direct =
        test_server_measure_with(server, variables, "a", "--url \"$URL\" --users 1 --duration 1us");
    CU_ASSERT_EQUAL(test_server_connections(proxy), 0);
    g_autoptr(TestRun) asked = test_server_measure_with(
        server, variables, "a", "--url \"$URL\" --users 1 --duration 1us --use-proxy");
    CU_ASSERT(direct->status == 0 && asked->status == 0);
    CU_ASSERT_EQUAL(test_server_count(proxy, "GET http://127.0.0.1"), 1);
    CU_ASSERT_EQUAL(test_server_count(server, "GET "), 1);
}

TEST(credentials_reach_the_server_and_no_output)
{
    /* bWU6aHVzaA== is me:hush. */
    static const char *const cases[][2] = {
        {"--url \"http://me:hush@$HOST/{query}\"", "Authorization: Basic bWU6aHVzaA==\n"},
        {"--url \"$URL\" --credentials @login.txt", "Authorization: Basic bWU6aHVzaA==\n"},
        {"--url \"$URL\" --header env:SECRET --header @keys.txt", "A: hush\nB: hush\nC: hush\n"},
        {"--url \"http://$HOST/?api_key=hush&q={query}\"", "api_key=hush&"},
        {"--url \"http://$HOST/?shards=http://me:hush%40h&q={query}\"", "me:hush%40h&"},
        {"--url \"$URL\" --body '{\"shards\": \"http://me:hush@h\"}'", "me:hush@h"},
        {"--url \"$URL\" --use-proxy", "Proxy-Authorization: Basic bWU6aHVzaA==\n"},
    };
    test_write("login.txt", "me:hush\r\n");
    test_write("keys.txt", "B: hush\r\n\nC: hush\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestServer) server = test_server_new();
        g_autofree char *options = g_strconcat(cases[i][0], " --users 1 -o secret.json", NULL);
        g_autoptr(TestRun) run = test_server_measure_with(
            server, "SECRET='A: hush' no_proxy= NO_PROXY= http_proxy=me:hush@$HOST", "denied",
            options);
        CU_ASSERT_EQUAL(run->status, 1);
        CU_ASSERT_EQUAL(test_server_count(server, cases[i][1]), 1);
        ASSERT_CONTAINS(run->err, "HTTP 401, so credentials are missing or not accepted");
        g_autofree char *all = g_strconcat(run->out, run->err, test_read("secret.json"), NULL);
        CU_ASSERT(!strstr(all, "hush") && !strstr(all, "bWU6aHVzaA"));
    }
}
