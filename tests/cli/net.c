/* What scripts rely on from `wpse check` and `wpse simulate` of a net: keys, options and exits. */
#include "tests/cli/results.h"

#include <math.h>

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
    return test_command("%s net.tcpn", arguments);
}

static void assert_refusal(const char *net, const char *arguments, int status, const char *message)
{
    test_check_refused(run_on(net, arguments), status, message);
}

TEST(check_counts_places_and_transitions)
{
    g_autoptr(TestRun) run =
        run_on("place p = 1  place q  place r  transition t { take p }", "check --json");
    CU_ASSERT_EQUAL(test_result_number(run, "places"), 3);
    CU_ASSERT_EQUAL(test_result_number(run, "transitions"), 1);
}

TEST(simulate_gives_firings_and_the_mean_of_each_monitor)
{
    g_autoptr(TestRun) run = run_on(batch, "simulate --json --set jobs=9 --set clock.gap=5");
    CU_ASSERT_EQUAL(run->status, 0);
    CU_ASSERT_EQUAL(test_result_number(run, "firings"), 18);
    CU_ASSERT_EQUAL(test_result_number(run, "time"), 45);
    CU_ASSERT_EQUAL(test_result_number(run, "fired.finish"), 9);
    CU_ASSERT_EQUAL(test_result_number(run, "ledger.*"), 45);
    CU_ASSERT_EQUAL(test_result_number(run, "monitors.response.count"), 9);
    CU_ASSERT_EQUAL(test_result_number(run, "monitors.response.mean.value"), 10);
}

TEST(simulate_gives_a_mean_its_interval)
{
    g_autoptr(TestRun) run = run_on(endless, "simulate --json --precision 0.005");
    double low = test_result_number(run, "monitors.x.mean.low"),
           high = test_result_number(run, "monitors.x.mean.high");
    double mean = test_result_number(run, "monitors.x.mean.value");
    CU_ASSERT(low < mean && mean < high && high - low <= 0.01 * mean);
    ASSERT_NEAR(mean, 0.5, high - low); /* four standard errors */
}

TEST(simulate_stops_where_it_is_told)
{
    g_autoptr(TestRun) counted = run_on(endless, "simulate --json --firings 25");
    CU_ASSERT_EQUAL(test_result_number(counted, "firings"), 25);
    g_autoptr(TestRun) timed = run_on(endless, "simulate --json --until 1min --replications 3");
    CU_ASSERT_EQUAL(test_result_number(timed, "firings"), 3 * 61);
}

TEST(simulate_repeats_itself_unless_the_seed_changes)
{
    g_autoptr(TestRun) first = run_on(endless, "simulate --json --threads 1");
    g_autoptr(TestRun) again = run_on(endless, "simulate --json --threads 4 --seed 1");
    g_autoptr(TestRun) other = run_on(endless, "simulate --json --seed 2");
    CU_ASSERT_STRING_EQUAL(first->out, again->out);
    CU_ASSERT(islessgreater(test_result_number(first, "monitors.x.mean.value"),
                            test_result_number(other, "monitors.x.mean.value")));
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
    assert_refusal(endless, "simulate --precision 500%", 2, "from 0.01% to 50%");
    assert_refusal(endless, "simulate --firings 0", 2, "--firings");
    assert_refusal(endless, "simulate --until 0", 2, "give more than zero");
    assert_refusal(endless, "simulate --answers run.txt", 2, "--answers is for a scenario");
}
