/* A net, its PNML and the .tcpn made from that must all have one graph. */
#include "tests/harness.h"

#include <json-glib/json-glib.h>
#include <string.h>

static void assert_graph(const char *path, gint64 states, gint64 edges)
{
    g_autoptr(TestRun) run = test_wpse("states", path, "--json", "--threads", "1", NULL);
    ASSERT_CONTAINS(run->status == 0 ? "explored" : run->err, "explored");
    g_autoptr(JsonNode) root = json_from_string(run->out, NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(root);
    ASSERT_NEAR((double)json_object_get_int_member(json_node_get_object(root), "states"),
                (double)states, 0);
    ASSERT_NEAR((double)json_object_get_int_member(json_node_get_object(root), "edges"),
                (double)edges, 0);
}

static void assert_round_trip(const char *path, const char *grammar, gint64 states, gint64 edges)
{
    assert_graph(path, states, edges);
    for (int unfold = 0; unfold <= g_str_equal(grammar, "symmetricnet"); unfold++) {
        g_autoptr(TestRun) out =
            test_wpse("convert", path, "-o", "out.pnml", unfold ? "--unfold" : NULL, NULL);
        ASSERT_CONTAINS(out->err, "Wrote out.pnml");
        CU_ASSERT_PTR_NOT_NULL(strstr(test_read("out.pnml"), unfold ? "ptnet" : grammar));
        g_autoptr(TestRun) back = test_wpse("convert", "out.pnml", "-o", "back.tcpn", NULL);
        CU_ASSERT_STRING_EQUAL(back->err, "Wrote back.tcpn.\n");
        assert_graph("back.tcpn", states, edges);
    }
}

static void assert_kept(const char *text, const char *grammar, gint64 states, gint64 edges)
{
    assert_round_trip(test_write("in.tcpn", text), grammar, states, edges);
}

TEST(the_philosophers_keep_jensens_graph)
{
    assert_round_trip(TEST_SOURCE_DIR "/examples/nets/philosophers.tcpn", "symmetricnet", 11, 30);
}

TEST(products_loops_and_guards_stay_symmetric)
{
    /* One of three sends to all three. Two of those answer, in either order: 1 + 3 x 4 markings. */
    assert_kept("colour Site = 1 .. 3 colour Kind = Ask | Tell\n"
                "place turn = 2 place idle : Site = all\n"
                "place mail : { source: Site, to: Site, kind: Kind }\n"
                "transition send { take 2 of turn read idle(s)\n"
                "                  give mail((s, to, Ask)) for to in Site }\n"
                "transition answer { take mail((s, to, Ask)) when s != to\n"
                "                    give mail((to, s, Tell)) }",
                "symmetricnet", 13, 3 + 3 * 4);
    /* 0, 2 and 5 pass, and each is moved or not: a cube. */
    assert_kept("place a : 0 .. 5 = all place b : (0 .. 5, bool)\n"
                "transition t { take a(x) when x < 4 and x mod 2 == 0 or not (x <= 4)\n"
                "               let y = (x + 4) mod 6 give 3 of b(y, true) }",
                "symmetricnet", 8, 12);
    /* Each of the three rising pairs leaves one token, which cannot go on. */
    assert_kept("place a : 1 .. 3 = all transition t { take a(x), a(y) when x < y }",
                "symmetricnet", 4, 3);
    assert_kept("place a : bool = all transition t { take a(_) }", "symmetricnet", 4, 4);
}

TEST(arithmetic_draws_and_delays_are_unfolded)
{
    assert_kept("place a : int = 1 transition t { take a(n) when n < 8 give a(2 * n) }", "ptnet", 4,
                3);
    /* For each of three results: delayed, ready. Then the token is gone. */
    assert_kept("place a = 1 place b : (int, time)\n"
                "transition t { take a give b(discrete(1, 3), now) after exponential(1) }\n"
                "transition u { take b(_, since) observe wait = now - since }",
                "ptnet", 8, 9);
    g_autoptr(TestRun) run = test_wpse("convert", "in.tcpn", "-o", "out.pnml", NULL);
    ASSERT_CONTAINS(run->err, "the lengths of delays are dropped");
    ASSERT_CONTAINS(run->err, "monitors are dropped");
}

TEST(inhibitor_read_and_reset_arcs_survive)
{
    /* b goes from 0 to 3, and from 2 or 3 it may start again at 1. */
    assert_kept("place a = 1 place b\n"
                "transition fill { read a unless 3 of b give b }\n"
                "transition flush { read 2 of b take all b give b }",
                "ptnet", 4, 5);
}

TEST(priorities_survive)
{
    assert_kept("place a : bool = all place b : bool\n"
                "transition first priority 1 { take a(true) give b(true) }\n"
                "transition second priority -1 { take a(x) }",
                "symmetricnet", 3, 2);
}

TEST(names_that_differ_only_in_what_ids_lack_stay_apart)
{
    assert_kept("place a : int = 1, -1 place a_1 = 1 place net = 1\n"
                "transition a_1_2 { take a(n), a_1, net }",
                "ptnet", 3, 2);
    g_autoptr(TestRun) run = test_shell("cp in.tcpn '<&>.tcpn' && "
                                        "\"$WPSE\" convert '<&>.tcpn' -o out.pnml");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(test_read("out.pnml"), "<text>&lt;&amp;&gt;</text>");
}

TEST(a_name_loses_the_characters_that_xml_lacks)
{
    assert_kept("place \"a\uFFFF\" = 1 transition \"t\uFFFE\" { take \"a\uFFFF\" }", "ptnet", 2, 1);
}

TEST(places_of_one_product_share_its_sort)
{
    test_write("in.tcpn",
               "colour Pair = (bool, bool) place a : Pair place b : Pair place c place d");
    g_autoptr(TestRun) run = test_wpse("convert", "in.tcpn", "-o", "out.pnml", NULL);
    CU_ASSERT_EQUAL(run->status, 0);
    g_auto(GStrv) parts = g_strsplit(test_read("out.pnml"), "<namedsort", -1);
    CU_ASSERT_EQUAL(g_strv_length(parts) - 1, 3); /* bool, Pair and dot */
}

TEST(a_file_that_cannot_be_read_back_is_written_with_a_warning)
{
    test_write("in.tcpn", "place a transition t { give 2147483647 of a give a }");
    g_autoptr(TestRun) run = test_wpse("convert", "in.tcpn", "-o", "out.pnml", NULL);
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->err, "cannot read this file back: out.pnml:");
}

TEST(a_text_too_long_to_load_is_not_written)
{
    g_autofree char *name = g_strnfill(1 << 20, 'p');
    g_autofree char *text = g_strdup_printf(
        "<pnml><net><place id='p' name='%s'/><transition id='t'/><arc source='p' target='t'/>"
        "<arc source='t' target='p'/></net></pnml>",
        name);
    g_autoptr(TestRun) run =
        test_wpse("convert", test_write("long.pnml", text), "-o", "long.tcpn", NULL);
    ASSERT_CONTAINS(run->err, "long.tcpn would pass a .tcpn file's limit of 4 MiB");
    CU_ASSERT_STRING_EQUAL(test_read("long.tcpn"), "(no such file)");
}

TEST(what_pnml_cannot_hold_is_refused_by_name)
{
    const char *cases[][2] = {
        {"place q : bool fifo = all transition t { take q(x) }", "q cannot be unfolded"},
        {"place a : 0 .. 1 = all transition t { take a(x) least x }", "t cannot be unfolded"},
        {"place a = 1 after 1 transition t { take a } transition u priority 1 { take a }",
         "u has a higher priority than t"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write("in.tcpn", cases[i][0]);
        g_autoptr(TestRun) run = test_wpse("convert", "in.tcpn", "-o", "refused.pnml", NULL);
        CU_ASSERT_EQUAL(run->status, 1);
        ASSERT_CONTAINS(run->err, cases[i][1]);
        CU_ASSERT_STRING_EQUAL(test_read("refused.pnml"), "(no such file)");
    }
}

TEST(a_picked_value_is_a_free_variable)
{
    assert_kept("place a = 1 place b : 1 .. 3 transition t { take a pick x in 1 .. 3 give b(x) }",
                "symmetricnet", 4, 3);
    assert_kept("place a = 1 transition t { take a pick x in 1 .. 3 }", "ptnet", 2, 3);
}

TEST(a_graph_is_written_with_its_queues_and_priorities_obeyed)
{
    /* The queue empties in one order only, and then "last" may fire. */
    test_write("in.tcpn", "place q : int fifo = 3, 1, 2 place a = 1\n"
                          "transition t priority 1 { take q(x) } transition last { take a }");
    g_autoptr(TestRun) run = test_wpse("convert", "in.tcpn", "--graph", "-o", "out.pnml", NULL);
    CU_ASSERT_EQUAL(run->status, 0);
    assert_graph("out.pnml", 5, 4);
}

TEST(a_small_scenario_keeps_its_graph)
{
    test_write("in.yaml", "cluster: {p: 2, mode: sync}\nwork: {service: 1 ms}\n"
                          "load: {rate: 1/s}\nrun: {queries: 1}\n");
    g_autoptr(TestRun) run =
        test_shell("size() { \"$WPSE\" states $1 --json | grep -E '\"(states|edges)\"'; }\n"
                   "\"$WPSE\" convert in.yaml --graph -o out.pnml && size in.yaml >before &&\n"
                   "size out.pnml | cmp - before");
    CU_ASSERT_EQUAL(run->status, 0);
}
