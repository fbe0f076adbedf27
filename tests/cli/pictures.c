/* The pictures of wpse states and wpse paper graph. Graphviz's own gc counts their parts. */
#include "tests/cli/results.h"

#include <string.h>

#define PHILOSOPHERS "states '" TEST_SOURCE_DIR "/examples/nets/philosophers.tcpn' "

/* `counts` are the nodes and the edges. Returns the DOT. */
static const char *check_parts(const char *arguments, const char *counts)
{
    g_autofree char *script = g_strdup_printf(
        "rm -f g.dot; \"$WPSE\" %s --dot g.dot >/dev/null; echo \"($(gc -n -e g.dot | xargs)\"",
        arguments);
    g_autofree char *wanted = g_strdup_printf("(%s states", counts);
    g_autoptr(TestRun) run = test_shell(script);
    ASSERT_CONTAINS(run->out, wanted);
    return test_read("g.dot");
}

/* From the start it can end, die, or go round for ever. */
static void write_fates(void)
{
    test_write("fates.tcpn", "place start = 1  place done  place stuck  place left  place right\n"
                             "transition end { take start give done }\n"
                             "transition die { take start give stuck }\n"
                             "transition spin { take start give left }\n"
                             "transition go { take left give right }\n"
                             "transition back { take right give left }\n"
                             "final count(done) == 1\n");
}

TEST(the_philosophers_picture_has_jensens_states_and_edges)
{
    const char *dot = check_parts(PHILOSOPHERS, "11 30");
    ASSERT_CONTAINS(dot, "state 0 · initial\\lthinking: 0, 1, 2, 3, 4");
    ASSERT_CONTAINS(dot, "start_eating(s=3)");
}

TEST(dead_final_and_unexpanded_states_are_marked)
{
    write_fates();
    const char *dot = check_parts("states fates.tcpn", "5 5");
    ASSERT_CONTAINS(dot, "· final\\ldone: 1");
    ASSERT_CONTAINS(dot, "· dead\\lstuck: 1");
    test_write("count.tcpn", "place n : int = 0  transition up { take n(i) give n(i + 1) }\n");
    dot = check_parts("states count.tcpn --max-states 4", "4 3");
    ASSERT_CONTAINS(dot, "state 3 · unexpanded");
    ASSERT_CONTAINS(dot, "incomplete");
}

TEST(one_level_has_each_philosopher_eating_alone)
{
    ASSERT_CONTAINS(check_parts(PHILOSOPHERS "--levels 1", "6 10"), "goes on");
    check_parts(PHILOSOPHERS "--levels 0", "1 0");
    CU_ASSERT_PTR_NULL(strstr(check_parts(PHILOSOPHERS "--levels 2", "11 30"), "goes on"));
}

TEST(the_first_levels_of_an_endless_graph_need_no_more_of_it)
{
    /* The pairs that sum to at most 3 are 10, and the 6 that sum to less have two moves each. */
    test_write("pairs.tcpn", "place n : (int, int) = (0, 0)\n"
                             "transition a { take n(i, j) give n(i + 1, j) }\n"
                             "transition b { take n(i, j) give n(i, j + 1) }\n");
    ASSERT_CONTAINS(check_parts("states pairs.tcpn --levels 3", "10 12"), "incomplete");
    const char *dot = check_parts("states pairs.tcpn --levels 3 --cover", "10 12");
    CU_ASSERT(strstr(dot, "goes on") && !strstr(dot, "unexpanded"));
    g_autoptr(TestRun) run = test_shell("\"$WPSE\" states pairs.tcpn --levels 3 --dot g.dot");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "INCOMPLETE: stopped after the levels");
    g_autoptr(TestRun) whole =
        test_shell("\"$WPSE\" " PHILOSOPHERS "--levels 0 --dot g.dot --properties");
    ASSERT_CONTAINS(whole->out, "untimed, complete");
}

TEST(a_marking_with_omega_is_dead_or_final_only_if_that_is_proved)
{
    /* The net can stop with any number in `heap`, and with one in `off`. */
    static const char *const cases[][3] = {
        {"final count(heap) > 5", "no move, unproved", "\"ended\":null,\"deadlock\":null"},
        {"final count(heap) < 5", "no move, unproved", "\"ended\":null,\"deadlock\":null"},
        {"final count(off) == 1", "final", "\"ended\":true,\"deadlock\":false"},
        {"final count(off) == 0", "dead", "\"ended\":false,\"deadlock\":true"},
        {"transition t { take on  unless on }", "no move, unproved", "\"deadlock\":null"},
    };
    test_write("way", "make\nstop\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("place on = 1  place heap  place off\n"
                                            "transition make { read on  give heap }\n"
                                            "transition stop { take on  give off }\n",
                                            cases[i][0], NULL);
        g_autofree char *label = g_strdup_printf("· %s\\lheap: ω", cases[i][1]);
        test_write("heap.tcpn", text);
        ASSERT_CONTAINS(check_parts("states heap.tcpn --cover", "4 4"), label);
        g_autoptr(TestRun) run =
            test_shell("\"$WPSE\" step heap.tcpn --cover --replay way --json | tr -d ' \\n'");
        ASSERT_CONTAINS(run->out, cases[i][2]);
    }
}

TEST(a_way_is_as_short_as_can_be)
{
    check_parts(PHILOSOPHERS "--set n=8 --find 'count(eating) == 4' --way", "5 4");
    check_parts(PHILOSOPHERS "--way-to 10", "3 2");
    write_fates();
    ASSERT_CONTAINS(check_parts("states fates.tcpn --way", "2 1"), "1. die");
}

TEST(groups_keep_the_moves_between_them)
{
    write_fates();
    ASSERT_CONTAINS(check_parts("states fates.tcpn --components", "4 3"), "2 states · terminal");
    ASSERT_CONTAINS(check_parts("states fates.tcpn --project left", "2 2"), "back, spin");
    check_parts("states fates.tcpn --project 'left, right'", "3 3");
    check_parts("states fates.tcpn --project '\"left\", \"right\"'", "3 3");
    check_parts(PHILOSOPHERS "--components", "1 0");
}

TEST(each_format_is_what_its_name_says)
{
    write_fates();
    g_autoptr(TestRun) run =
        test_shell("for kind in svg png pdf; do \"$WPSE\" states fates.tcpn -o g.$kind >/dev/null; "
                   "head -c 5 g.$kind | tr -cd A-Za-z; done");
    CU_ASSERT_STRING_EQUAL(run->out, "xmlPNGPDF");
}

TEST(a_graph_too_large_to_read_is_refused_with_advice_and_still_written)
{
    /* A ring of 500 states has 1,000 parts, and `again` adds one. */
    test_write("ring.tcpn", "param more : bool  place n : int = 0\n"
                            "transition up { take n(i) give n((i + 1) mod 500) }\n"
                            "if more { transition again { read n(0) } }\n");
    g_autoptr(TestRun) fits =
        test_shell("PATH=/nowhere \"$WPSE\" states ring.tcpn --set more=false -o ring.svg");
    ASSERT_CONTAINS(fits->err, "graphviz");
    g_autoptr(TestRun) run = test_shell("\"$WPSE\" states ring.tcpn --set more=true -o ring.svg");
    CU_ASSERT_EQUAL(run->status, 3);
    ASSERT_CONTAINS(run->err, "--project");
    check_parts("states ring.tcpn --set more=true -o ring.svg", "500 501");
    ASSERT_CONTAINS(test_read("ring.svg"), "no such file");
}

TEST(a_bad_choice_of_picture_is_explained)
{
    const char *const cases[][2] = {
        {"--levels 2", "add -o FILE"},
        {"--way --components -o g.svg", "keep one"},
        {"--project eatin -o g.svg", "did you mean \"eating\""},
        {"--way-to 11 -o g.svg", "from 0 to 10"},
        {"-o g.txt", ".svg, .png or .pdf"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestRun) run = test_command("%s%s", PHILOSOPHERS, cases[i][0]);
        CU_ASSERT_EQUAL(run->status, 2);
        ASSERT_CONTAINS(run->err, cases[i][1]);
    }
}

TEST(the_papers_async_graph_gains_an_omega_with_each_step_of_a_query)
{
    /* A query passes nine pairs of a place and a colour, each reached only from the one before. */
    const char *dot = check_parts("paper graph async", "10 9");
    ASSERT_CONTAINS(dot, "(ωx+ωy+ωz, ωx, ωy, ωz, ωy+ωz+ωm)");
    CU_ASSERT_PTR_NULL(strstr(dot, "approximation"));
}

TEST(a_few_queries_have_an_exact_graph_with_the_real_barrier)
{
    /* One query takes ten places and colours in turn, and then leaves; in async two are one. Two
     * async queries are any pair of those ten markings. */
    check_parts("paper graph sync --query-count 1", "11 11");
    check_parts("paper graph async --query-count 1", "10 10");
    check_parts("paper graph async --query-count 2", "55 100");
    /* On two processors: 3 markings up to the broadcast, 3 x 3 of fetching, 5 of reading the
     * replies in either order, and 3 after ranking. */
    const char *dot = check_parts("paper graph sync -p 2 --query-count 1", "20 26");
    ASSERT_CONTAINS(dot, "(0, 0, 0, 0, 0, z[0,0]+z[0,1], 0)");
    CU_ASSERT(!strstr(dot, "approximation") && !strstr(dot, "dead"));
}

TEST(the_papers_sync_graph_says_that_it_is_an_approximation)
{
    g_autoptr(TestRun) run = test_wpse("paper", "graph", "sync", "--dot", "sync.dot", NULL);
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "inhibitor arcs are left out");
    ASSERT_CONTAINS(test_read("sync.dot"), "approximation");
    ASSERT_CONTAINS(test_read("sync.dot"), "(ωx+ωy+ωz, ωx, ωy, ωz, ωy, ωz, ωy+ωm)");
    /* x reaches p1 and p2, and y reaches p5, where it waits for ever. */
    ASSERT_CONTAINS(check_parts("paper graph sync --set barrier=waits", "4 3"), "approximation");
}
