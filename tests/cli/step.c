#include "tests/cli/results.h"

#define PHILOSOPHERS TEST_SOURCE_DIR "/examples/nets/philosophers.tcpn"

static TestRun *play(const char *net, const char *lines)
{
    test_write("lines", lines);
    return test_command("step '%s' <lines", net);
}

TEST(moves_are_made_by_number_text_and_name)
{
    g_autoptr(TestRun) run = play(PHILOSOPHERS, "1\nstop_eating\nstart_eating( s = 3 )\n");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "Step 2: stop_eating(s=0)\nStep 3: start_eating(s=3)\n");
    ASSERT_CONTAINS(run->out, "eating: 3\n    chopsticks: 0, 1, 2\n");
    ASSERT_CONTAINS(run->out, "1  start_eating(s=0)\n    2  start_eating(s=1)\n    3  stop_");
}

TEST(only_the_moves_that_stand_are_saved)
{
    g_autoptr(TestRun) run =
        play(PHILOSOPHERS, "walk 9\nrestart\n2\nwalk 3\nundo 2\nundo\nsave my moves\nquit\njunk\n");
    CU_ASSERT_EQUAL(run->status, 0);
    CU_ASSERT_STRING_EQUAL(test_read("my moves"), "start_eating(s=1)\n");
}

TEST(a_bad_line_of_a_script_is_named_with_the_possible_moves)
{
    g_autoptr(TestRun) run = play(PHILOSOPHERS, "1\n\nstart_eating(s=1)\n1\n");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "standard input:3: \"start_eating(s=1)\" is not possible");
    ASSERT_CONTAINS(run->err, "3  stop_eating(s=0)");
    const char *lines[][2] = {
        {"start_eating", "any of 5 moves"},      {"6", "\"6\" is not possible"},
        {"0", "\"0\" is not possible"},          {"undo", "no move to undo"},
        {"restrat", "did you mean \"restart\""}, {"\xff", "not UTF-8"}};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(TestRun) bad = play(PHILOSOPHERS, lines[i][0]);
        CU_ASSERT_EQUAL(bad->status, 1);
        ASSERT_CONTAINS(bad->err, lines[i][1]);
    }
}

TEST(a_trace_may_be_saved_by_any_editor)
{
    const char *text =
        "\xef\xbb\xbf# two eat\r\n\r\nstart_eating(s=0) # first\r\n start_eating(s=2)";
    test_write("edited.trace", text);
    g_autoptr(TestRun) run = test_wpse("step", PHILOSOPHERS, "--replay", "edited.trace", NULL);
    g_autoptr(TestRun) piped = play(PHILOSOPHERS, text);
    ASSERT_CONTAINS(run->out, "eating: 0, 2\n");
    CU_ASSERT_STRING_EQUAL(run->out, piped->out);
}

TEST(a_transition_may_have_the_name_of_a_command)
{
    test_write("undo.tcpn", "place a = 2 place b transition undo { take a give b }");
    g_autoptr(TestRun) run = play("undo.tcpn", "undo\nundo\n:undo\n");
    ASSERT_CONTAINS(run->out, "a: 1\n    b: 1\n");
    g_autoptr(TestRun) past = play("undo.tcpn", "undo\nundo\nundo\n");
    ASSERT_CONTAINS(past->err, "No move is possible");
    g_autoptr(TestRun) over = play("undo.tcpn", "save undo.tcpn\n");
    ASSERT_CONTAINS(over->err, "also uses undo.tcpn");
}

TEST(traces_of_states_replay_in_each_view)
{
    test_write("delay.tcpn", "place a = 2 place b : int fifo\n"
                             "place c transition go { take a give b(discrete(1, 2)) after 1.5 }\n"
                             "transition end { take b(2) give c after 2 }");
    test_write("grow.tcpn", "place a = 1 place b place c transition make { read a give b }\n"
                            "transition use { take 5 of b give c }");
    const char *cases[][2] = {{"delay.tcpn", "c: 2"},
                              {"delay.tcpn --timed", "at time 1.5:"},
                              {"grow.tcpn --cover", "b: ω\n    c: ω"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script =
            g_strdup_printf("\"$WPSE\" states %s --find 'count(c) >= 2' --trace found >/dev/null;"
                            "\"$WPSE\" step %s --replay found",
                            cases[i][0], cases[i][0]);
        g_autoptr(TestRun) run = test_shell(script);
        CU_ASSERT_EQUAL(run->status, 0);
        ASSERT_CONTAINS(run->out, cases[i][1]);
    }
}

TEST(a_trace_with_omega_goes_round_what_would_not_replay_and_says_so)
{
    /* The graph's `jump, land, end` has ω only because the search came by `enter`. */
    test_write("detour.tcpn", "place s = 1  place l  place a  place b  place c  place x\n"
                              "transition jump { take s give l }\n"
                              "transition enter { take s give a }\n"
                              "transition leave { take a give b }\n"
                              "transition on { take b give c }\n"
                              "transition land { take l give c }\n"
                              "transition end { take c give a, x }");
    g_autoptr(TestRun) run = test_shell("\"$WPSE\" states detour.tcpn --cover --trace found;"
                                        "\"$WPSE\" states detour.tcpn --cover --json | tr -d ' ';"
                                        "\"$WPSE\" step detour.tcpn --cover --replay found");
    CU_ASSERT_STRING_EQUAL(test_read("found"), "enter\nleave\non\nend\n");
    ASSERT_CONTAINS(run->out, "a path of 3 moves, but this is the shortest that replays");
    ASSERT_CONTAINS(run->out, "\"detours\":1");
    ASSERT_CONTAINS(run->out, "after step 4:\n    a: 1\n    x: ω");
}

TEST(a_seeded_walk_through_a_cluster_ends_and_replays)
{
    test_write("walk.yaml", "cluster: {p: 2, k: 1}\nwork: {service: 1 ms}\nload: {rate: 1/s}\n"
                            "run: {queries: 2}\n");
    g_autoptr(TestRun) walk =
        test_wpse("step", "walk.yaml", "--walk", "999", "--trace", "walk.trace", "--json", NULL);
    g_autoptr(TestRun) again =
        test_wpse("step", "walk.yaml", "--replay", "walk.trace", "--json", NULL);
    g_autoptr(TestRun) other = test_wpse("step", "walk.yaml", "--walk", "999", "--seed", "2", NULL);
    CU_ASSERT_STRING_EQUAL(walk->out, again->out);
    ASSERT_CONTAINS(walk->out, "\"answer(id=1");
    ASSERT_CONTAINS(other->out, "has ended as meant");
}

TEST(a_fault_is_shown_with_its_marking)
{
    test_write("fault.tcpn", "place a : int = 1 transition t { take a(n) give a(1 div n - 1) }");
    g_autoptr(TestRun) run = play("fault.tcpn", "t\n");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->out, "a: 0\n");
    ASSERT_CONTAINS(run->err, "fault.tcpn:1:");
}

TEST(a_name_may_look_like_a_number_or_a_comment)
{
    test_write("odd.tcpn", "place a = 1 place b = 1 place c\n"
                           "transition \"#1\" { take a } transition \"1\" { take b give c }");
    g_autoptr(TestRun) run = play("odd.tcpn", "1\n:1\nundo\n#1 # the other\n# done\n");
    ASSERT_CONTAINS(run->out, "Step 1: 1\nStep 2: #1\nStep 2: #1\n");
    g_autoptr(TestRun) twice = play("odd.tcpn", "#1\n#1\n");
    ASSERT_CONTAINS(twice->err, "input:2: \"#1\" is not possible");
}
