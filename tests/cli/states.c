/* wpse states, as a user and a script meet it. */
#include "tests/cli/results.h"

#include <stdio.h>
#include <string.h>

/* Two who take two locks in opposite orders. */
#define LOCKS                                                                                      \
    "place lock : 0 .. 1 = all  place idle : 0 .. 1 = all  place half : 0 .. 1\n"                  \
    "transition first { take idle(who), lock(who)  give half(who) }\n"                             \
    "transition second { take half(who), lock(1 - who)  give idle(who), lock(0), lock(1) }\n"
#define PUMP "place p = 1  place q  transition t { read p  give q }"
#define THIRDS "place p = 1  transition t { take p  give p after 1 / 3 }"

static TestRun *states(const char *net, const char *options)
{
    test_write("states.tcpn", net);
    return test_command("states states.tcpn %s", options);
}

/* `wanted` is "path=JSON" for each key, with " & " between them. */
static void assert_keys(const TestRun *run, int status, const char *wanted)
{
    g_auto(GStrv) keys = g_strsplit(wanted, " & ", -1);
    CU_ASSERT_EQUAL(run->status, status);
    for (char **key = keys; *key; key++) {
        g_autofree char *path = g_strndup(*key, strcspn(*key, "="));
        g_autofree char *found = g_strconcat(path, "=", test_result_text(run, path), NULL);
        ASSERT_TEXT(found, *key);
    }
}

static void assert_json(const char *net, const char *options, int status, const char *wanted)
{
    g_autofree char *all = g_strconcat(options, " --json", NULL);
    g_autoptr(TestRun) run = states(net, all);
    assert_keys(run, status, wanted);
}

static void assert_said(const char *net, const char *options, int status, const char *words)
{
    g_autoptr(TestRun) run = states(net, options);
    g_autofree char *both = g_strconcat(run->out, run->err, NULL);
    CU_ASSERT_EQUAL(run->status, status);
    ASSERT_CONTAINS(both, words);
}

TEST(a_deadlock_comes_with_the_shortest_way_to_it)
{
    g_autoptr(TestRun) run = states(LOCKS, "--properties --trace way.txt");
    CU_ASSERT(run->status == 0 && test_fits_a_screen(run->out));
    ASSERT_CONTAINS(run->out, "Deadlock    in 1 marking, such as after\n"
                              "              1. first(who=0)\n"
                              "              2. first(who=1)\n"
                              "            which leaves\n"
                              "                 half: 0, 1\n");
    ASSERT_CONTAINS(run->out, "Not live    any of the transitions");
    CU_ASSERT_STRING_EQUAL(test_read("way.txt"), "first(who=0)\nfirst(who=1)\n");
}

TEST(the_json_has_the_keys_that_scripts_rely_on)
{
    assert_json(LOCKS, "", 0,
                "complete=true & states=4 & edges=6 & deadlock=true & max_tokens_in_place=1 & "
                "max_tokens_in_marking=4 & live=(none) & approximation=null");
    assert_json(LOCKS, "--properties", 0,
                "live=false & quasi_live=true & home=true & reversible=false & "
                "places.half.max_tokens=2 & traces.deadlock=[\"first(who=0)\",\"first(who=1)\"]");
    assert_json(LOCKS, "--cover", 0, "bounded=true & states=4");
    assert_json(LOCKS "final count(half) == 2", "", 0, "deadlock=false & endings=1");
    assert_json(LOCKS "final count(half) == 2", "--properties", 0, "can_end=true");
    assert_json(LOCKS "final count(half) == 1", "--properties", 0, "can_end=false");
    assert_json(PUMP, "--cover", 0,
                "complete=true & bounded=false & max_tokens_in_place=null & traces.growth=[\"t\"]");
}

TEST(a_condition_that_fails_or_stays_unproved_exits_with_3)
{
    assert_json(LOCKS, "--always 'count(half) + count(idle) == 2'", 0, "always[0].holds=true");
    assert_json(LOCKS, "--always 'count(half(1)) == 0'", 3,
                "always[0].holds=false & always[0].trace=[\"first(who=1)\"]");
    assert_json(PUMP, "--always 'count(p) == 1' --max-states 9", 3, "always[0].holds=null");
    assert_json(PUMP, "--find 'count(q) == 2'", 0,
                "find[0].found=true & find[0].trace=[\"t\",\"t\"] & stopped=\"found\"");
    assert_json(LOCKS, "--find 'count(half) == 3'", 0, "find[0].found=false");
    assert_said(LOCKS, "--always 'count(half) < 2'", 3, "FAILS after");
}

TEST(with_omega_only_conditions_on_the_other_places_are_decided)
{
    assert_json(PUMP, "--cover --always 'count(p) == 1'", 0, "always[0].holds=true");
    assert_json(PUMP, "--cover --always 'count(q) != 5'", 3, "always[0].holds=null");
}

TEST(a_condition_sees_parameters_and_the_places_of_modules)
{
    const char *net =
        "param n : int = 1  place pool = n\n"
        "module Desk(place pool) { place busy  transition t { take pool  give busy } }\n"
        "module Office(place pool) { use Desk(pool) as desk }\n"
        "use Office(pool) as office";
    assert_json(net, "--set n=2 --find 'count(office.desk.busy) == n'", 0,
                "find[0].trace=[\"office.desk.t\",\"office.desk.t\"]");
    assert_said(net, "--find 'count(busy) == 1'", 2, "--find:1:7: no place named \"busy\"");
}

TEST(each_limit_is_named_and_exits_with_3)
{
    assert_json(PUMP, "--max-states 50", 3,
                "complete=false & stopped=\"states\" & states=50 & deadlock=null & bounded=null");
    assert_json(PUMP, "--max-memory 100kB", 3, "complete=false & stopped=\"memory\"");
    assert_json(PUMP, "--max-time 1ms", 3, "complete=false & stopped=\"time\"");
    assert_said(PUMP, "--max-states 50", 3, "INCOMPLETE: stopped at the limit of states");
    assert_said(PUMP, "--max-states 50", 3, "none found, though there may be one");
}

TEST(an_approximation_says_that_it_is_one)
{
    const char *net = "place p = 1  place q  transition t { read p  unless 3 of q  give q }";
    assert_said(net, "--cover", 0, "only an approximation: t has an inhibitor arc");
    assert_json(net, "--cover", 0,
                "bounded=null & approximation=\"t has an inhibitor arc or a count\"");
    assert_said("place p : int fifo = 1, 2  transition t { take p(x) }", "--cover", 0,
                "only an approximation: the order of the tokens in p is ignored");
}

TEST(a_timed_graph_rounds_delays_only_to_a_grid_that_is_chosen)
{
    assert_said(THIRDS, "--timed", 1, "is not on the grid of 1e-09");
    assert_said(THIRDS, "--timed --grid 0.1", 0, "with delays rounded to multiples of 0.1");
    assert_json(THIRDS " place once = 1 after 0.44", "--timed --grid 0.25 --max-states 4", 3,
                "graph=\"timed\" & grid=0.25 & states=4");
    assert_said("place p = 1 after 0.44", "--timed --grid 0.1", 0, "1. wait 0.4\n");
    assert_said("place p = 1 after exponential(1)", "--timed", 1,
                "states.tcpn:1:19: exponential(mean), which is continuous");
}

TEST(a_failure_exits_with_1_after_the_way_to_it)
{
    const char *net = "place p : 0 .. 1 = 0  transition t { take p(x)  give p(x + 1) }";
    assert_said(net, "", 1, "2 is not from 0 to 1");
    assert_json(net, "", 1, "complete=false & stopped=\"failure\" & traces.failure=[\"t(x=0)\"]");
    assert_said(PUMP, "--always '1 div (1 - count(q)) == 1'", 1, "--always:1:3: division by zero");
}

TEST(a_bad_command_line_exits_with_2)
{
    static const char *const cases[][2] = {
        {"--max-states 0", "--max-states"},   {"--max-states many", "--max-states"},
        {"--max-time 0s", "--max-time"},      {"--max-memory 5s", "--max-memory"},
        {"--threads 0", "--threads"},         {"--cover --timed", "keep one"},
        {"--grid 1", "--grid needs --timed"}, {"--trace states.tcpn", "also uses states.tcpn"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_said(LOCKS, cases[i][0], 2, cases[i][1]);
}

TEST(a_scenario_is_explored_up_to_its_last_query)
{
    test_write("small.yaml", "cluster: {k: 1, p: 2}\nwork.service: 1\nload.rate: 1\n");
    g_autoptr(TestRun) endless = test_wpse("states", "small.yaml", NULL);
    CU_ASSERT_EQUAL(endless->status, 1);
    ASSERT_CONTAINS(endless->err, "--set run.queries=2");
    g_autoptr(TestRun) run = test_wpse("states", "small.yaml", "--set", "run.queries=2", "--always",
                                       "count(held(0, _, _)) <= k", "--json", NULL);
    assert_keys(run, 0, "complete=true & deadlock=false & endings=1 & always[0].holds=true");
    g_autoptr(TestRun) timed =
        test_wpse("states", "small.yaml", "--set", "run.queries=2", "--timed", NULL);
    CU_ASSERT_EQUAL(timed->status, 1);
    ASSERT_CONTAINS(timed->err, "Poisson arrivals are continuous");
}

TEST(one_with_an_index_has_the_same_graph_on_any_number_of_threads)
{
    test_write("explored/a.txt", "red fish");
    test_write("explored/b.txt", "blue fish");
    test_write("explored/c.txt", "red sky");
    test_write("explored.txt", "red fish\nsky\n");
    test_write("explored.yaml", "cluster: {k: 2, p: 2, protocol: ranker}\nload.users: 2\n"
                                "work: {index: explored.idx, queries: explored.txt}\n"
                                "costs: {F: 1, R: 1, l: 1}\nrun.queries: 2\n");
    g_autoptr(TestRun) index = test_wpse("index", "-o", "explored.idx", "explored", NULL);
    CU_ASSERT_EQUAL_FATAL(index->status, 0);
    g_autoptr(TestRun) alone = test_wpse("states", "explored.yaml", "--json", "--threads=1", NULL);
    g_autoptr(TestRun) shared = test_wpse("states", "explored.yaml", "--json", "--threads=5", NULL);
    assert_keys(alone, 0, "complete=true & deadlock=false & approximation=null");
    CU_ASSERT(test_result_number(alone, "states") > 1000); /* or one thread would do it all */
    CU_ASSERT_STRING_EQUAL(shared->out, alone->out);
}

TEST(states_claims_no_deadlock_from_a_final_that_counts_omega)
{
    /* x is always even, so every dead marking is an ending. */
    g_autoptr(TestRun) run =
        states("place run = 1  place x  transition make { read run  give 2 of x }\n"
               "transition stop { take run }  final count(x) mod 2 == 0",
               "--cover --json");
    assert_keys(run, 0, "deadlock=null & bounded=false");
}
