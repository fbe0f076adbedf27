/* What `wpse check` and `wpse simulate` tell of a user's own net. */
#include "tests/cli/results.h"

#include <json-glib/json-glib.h>
#include <string.h>

/* A clock that ticks at 0, 2, 4 and so on. */
static const char clock_net[] = "colour Face = Round | Square\n"
                                "param period : real = 2\n"
                                "param offset : int = -3\n"
                                "param loud   : bool = true\n"
                                "param face   : Face = Square\n"
                                "place next : int = 0\n"
                                "monitor tokens = count(next)\n"
                                "transition tick {\n"
                                "    take next(i)\n"
                                "    give next(i + 1) after period\n"
                                "    observe even = i mod 2 == 0\n"
                                "    charge wear += 3\n"
                                "}\n";

static TestRun *run_on(const char *net, const char *arguments)
{
    test_write("own.tcpn", net);
    return test_command("%s own.tcpn", arguments);
}

TEST(own_net_report_gives_parameters_and_rates)
{
    g_autoptr(TestRun) run = run_on(clock_net, "simulate --until 7999 --set face=Round");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "4,000 firings, over a time of 7,999\n");
    ASSERT_CONTAINS(run->out, "Parameters: period = 2, offset = -3, loud = true, face = Round\n");
    ASSERT_CONTAINS(run->out, "12,000              1.50  wear\n");
    ASSERT_CONTAINS(run->out, " 4,000             0.500  tick\n");
}

TEST(own_net_report_gives_a_condition_no_percentiles)
{
    g_autoptr(TestRun) run = run_on(clock_net, "simulate --until 7999");
    const char *condition = strstr(run->out, "even, observed 4,000 times\n  mean ");
    CU_ASSERT_FATAL(condition != NULL);
    CU_ASSERT_PTR_NULL(strstr(condition, "p99"));
    ASSERT_CONTAINS(run->out, "p99              1  (1 to 1)\n");
}

TEST(own_net_report_shows_the_digits_that_a_narrow_interval_needs)
{
    /* The standard error is 0.29 / sqrt(10,000), so the mean is 500.5 to within 0.02. */
    g_autoptr(TestRun) run = run_on("place go = 1\n"
                                    "transition t {\n"
                                    "    take go\n"
                                    "    give go after 1\n"
                                    "    observe x = uniform(500, 501)\n"
                                    "}\n",
                                    "simulate --firings 10000");
    CU_ASSERT(g_regex_match_simple("mean +500\\.(49|50)\\d  \\(500\\.\\d{3} to 500\\.\\d{3}\\)",
                                   run->out, 0, 0));
}

TEST(own_net_json_gives_parameters_their_types)
{
    const char *const commands[] = {"check --json", "simulate --json --until 9"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(TestRun) run = run_on(clock_net, commands[i]);
        g_autoptr(JsonNode) json = json_from_string(run->out, NULL);
        CU_ASSERT_FATAL(json != NULL);
        g_autofree char *flat = json_to_string(json, FALSE);
        ASSERT_CONTAINS(flat, "{\"period\":2.0,\"offset\":-3,\"loud\":true,\"face\":\"Square\"}");
    }
}

TEST(own_net_report_tells_an_end_from_a_deadlock_and_from_a_cut)
{
    static const char net[] = "param tries : int = 3\n"
                              "place work = 3\n"
                              "place turn = tries\n"
                              "place free = 1\n"
                              "transition t { take work, turn, free  give free after 1 }\n"
                              "final count(work) == 0\n";
    g_autoptr(TestRun) ended = run_on(net, "simulate");
    CU_ASSERT_EQUAL(ended->status, 0);
    ASSERT_CONTAINS(ended->out, "3 firings, over a time of 3, to the net's end");
    g_autoptr(TestRun) cut = run_on(net, "simulate --firings 2");
    ASSERT_CONTAINS(cut->out, "short of the net's end");
    g_autoptr(TestRun) dead = run_on(net, "simulate --set tries=2");
    CU_ASSERT_EQUAL(dead->status, 3);
    ASSERT_CONTAINS(dead->out, "At time 2 the net was dead, and its \"final\" did not hold");
    g_autoptr(TestRun) json = run_on(net, "simulate --set tries=2 --json");
    ASSERT_CONTAINS(json->out, "work: 1");
}

TEST(own_net_check_warns_of_a_place_that_never_has_a_token)
{
    g_autoptr(TestRun) starved = run_on("place idle\ntransition start { take idle }\n", "check");
    CU_ASSERT_EQUAL(starved->status, 0);
    ASSERT_CONTAINS(starved->err, "own.tcpn:2: start can never fire: \"idle\" starts empty");
    g_autoptr(TestRun) fed = run_on(clock_net, "check");
    ASSERT_CONTAINS(fed->out, "1 place and 1 transition\n");
    CU_ASSERT_STRING_EQUAL(fed->err, "");
}

TEST(own_net_zero_time_loop_is_an_error_even_if_nothing_is_measured)
{
    g_autoptr(TestRun) run =
        run_on("place a = 1 after 5\ntransition spin {\n take a\n give a\n}\n", "simulate");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "a zero-time loop: the clock has stood at 5");
    ASSERT_CONTAINS(run->err, "spin");
}

TEST(own_net_that_is_overloaded_stops_and_says_so)
{
    g_autoptr(TestRun) run = run_on("place a = 1\nplace b\nmonitor queue = count(b)\n"
                                    "transition t {\n take a\n give a after 1, b\n}\n",
                                    "simulate");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "queue, over time\n  It was still growing steadily");
}

TEST(own_net_report_gives_no_figures_for_a_queue_that_only_grows)
{
    g_autoptr(TestRun) run = run_on("place coming = 1\n"
                                    "place waiting\n"
                                    "monitor queue = count(waiting)\n"
                                    "transition t { take coming  give coming after 1, waiting }\n",
                                    "simulate --firings 100000");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "the net looks overloaded");
    CU_ASSERT_PTR_NULL(strstr(run->out, "mean"));
}
