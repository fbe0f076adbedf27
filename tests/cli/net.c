/* What scripts rely on from `wpse check` and `wpse simulate` of a net: keys, options and exits. */
#include "tests/harness.h"

#include <json-glib/json-glib.h>

/* Job i of `jobs` is done at i times `gap`, having waited since time 0. */
static const char batch[] = "param jobs : 1 .. 1000 = 3\n"
                            "module clock(param gap : real = 2) {\n"
                            "    place next : int = 1 after gap\n"
                            "    transition serve {\n"
                            "        take next(i)\n"
                            "        give next(i + 1) after gap if i < jobs\n"
                            "        charge work += i\n"
                            "    }\n"
                            "}\n"
                            "use clock()\n"
                            "place job = 1 after 2 * i for i in 1 .. jobs\n"
                            "transition finish { take job  observe response = now }\n"
                            "final count(job) == 0\n";

static const char endless[] = "place p = 1\n"
                              "transition t { take p  give p after 1  observe x = uniform(0, 1) }";

static TestRun *run_on(const char *net, const char *arguments)
{
    test_write("net.tcpn", net);
    g_autofree char *script = g_strdup_printf("\"$WPSE\" %s net.tcpn", arguments);
    return test_shell(script);
}

/* `path` is a JSONPath. */
static double number(const TestRun *run, const char *path)
{
    g_autoptr(JsonNode) json = json_from_string(run->out, NULL);
    CU_ASSERT_FATAL(run->status == 0 && json);
    g_autoptr(JsonNode) found = json_path_query(path, json, NULL);
    CU_ASSERT_FATAL(found && json_array_get_length(json_node_get_array(found)) == 1);
    return json_array_get_double_element(json_node_get_array(found), 0);
}

static void assert_refusal(const char *net, const char *arguments, int status, const char *message)
{
    g_autoptr(TestRun) run = run_on(net, arguments);
    CU_ASSERT_EQUAL(run->status, status);
    CU_ASSERT_STRING_EQUAL(run->out, "");
    ASSERT_CONTAINS(run->err, message);
}

TEST(check_counts_places_and_transitions)
{
    g_autoptr(TestRun) run =
        run_on("place p = 1  place q  place r  transition t { take p }", "check --json");
    CU_ASSERT_EQUAL(number(run, "$.places"), 3);
    CU_ASSERT_EQUAL(number(run, "$.transitions"), 1);
}

TEST(simulate_gives_firings_and_the_mean_of_each_monitor)
{
    g_autoptr(TestRun) run = run_on(batch, "simulate --json --set jobs=9 --set clock.gap=5");
    CU_ASSERT_EQUAL(number(run, "$.firings"), 18);
    CU_ASSERT_EQUAL(number(run, "$.time"), 45);
    CU_ASSERT_EQUAL(number(run, "$.fired.finish"), 9);
    CU_ASSERT_EQUAL(number(run, "$.ledger.*"), 45);
    CU_ASSERT_EQUAL(number(run, "$.monitors.response.count"), 9);
    CU_ASSERT_EQUAL(number(run, "$.monitors.response.mean.value"), 10);
}

TEST(simulate_gives_a_mean_its_interval)
{
    g_autoptr(TestRun) run = run_on(endless, "simulate --json --precision 0.5%");
    double low = number(run, "$.monitors.x.mean.low"), high = number(run, "$.monitors.x.mean.high");
    double mean = number(run, "$.monitors.x.mean.value");
    CU_ASSERT(low < mean && mean < high && high - low <= 0.01 * mean);
    ASSERT_NEAR(mean, 0.5, high - low); /* four standard errors */
}

TEST(simulate_stops_where_it_is_told)
{
    g_autoptr(TestRun) counted = run_on(endless, "simulate --json --firings 25");
    CU_ASSERT_EQUAL(number(counted, "$.firings"), 25);
    g_autoptr(TestRun) timed = run_on(endless, "simulate --json --until 1min --replications 3");
    CU_ASSERT_EQUAL(number(timed, "$.firings"), 3 * 61);
}

TEST(simulate_repeats_itself_unless_the_seed_changes)
{
    g_autoptr(TestRun) first = run_on(endless, "simulate --json --threads 1");
    g_autoptr(TestRun) again = run_on(endless, "simulate --json --threads 4 --seed 1");
    g_autoptr(TestRun) other = run_on(endless, "simulate --json --seed 2");
    CU_ASSERT_STRING_EQUAL(first->out, again->out);
    CU_ASSERT_NOT_EQUAL(number(first, "$.monitors.x.mean.value"),
                        number(other, "$.monitors.x.mean.value"));
}

TEST(both_commands_show_a_mistake_in_its_line)
{
    static const char net[] = "place waiting\ntransition t { take wating }\n";
    static const char message[] = "net.tcpn:2:21: no place named \"wating\" is declared before "
                                  "here; did you mean \"waiting\"?\n"
                                  "    2 | transition t { take wating }\n"
                                  "      |                     ^\n";
    assert_refusal(net, "check", 1, message);
    assert_refusal(net, "simulate", 1, message);
}

TEST(a_fault_in_the_run_leaves_no_result)
{
    assert_refusal("place p : int = 0 after 3\ntransition t { take p(x)  give p(1 div x) }",
                   "simulate", 1, "net.tcpn:2:36: at time 3: division by zero");
}

TEST(a_bad_setting_or_option_is_refused)
{
    assert_refusal(batch, "check --set job=1", 2, "did you mean \"jobs\"?");
    assert_refusal(batch, "simulate --set jobs=1001", 2, "1001 is not from 1 to 1000");
    assert_refusal(batch, "simulate -p 4", 2, "-p is for a scenario");
    assert_refusal(batch, "simulate --precision 1%", 2, "has a \"final\"");
    assert_refusal(endless, "simulate --precision 1% --until 5", 2, "keep one");
    assert_refusal(endless, "simulate --firings 0", 2, "--firings");
    assert_refusal(endless, "simulate --until 0", 2, "give more than zero");
    assert_refusal(endless, "simulate --answers run.txt", 2, "--answers is for a scenario");
}
