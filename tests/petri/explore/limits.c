/* Where a search stops, and that its threads make no difference. */
#include "tests/petri/explore/graphs.h"

/* 3^9 markings. It is searched packed, unless a `least` keeps it from being unfolded. */
#define DIALS(clause)                                                                              \
    "place dial : (1 .. 9, 0 .. 2) = (d, 0) for d in 1 .. 9\n"                                     \
    "transition turn { take dial(d, x)  when x < 2  " clause "  give dial(d, x + 1) }\n"
#define ENDLESS "place a  place b  transition s { give a }  transition t { give b }"

static char *digest(const char *text, PetriExploration exploration, PetriEnd end)
{
    g_autoptr(PetriGraph) graph = graphs_explore(text, exploration);
    CU_ASSERT_EQUAL(graph->end, end);
    uint64_t hash = 0;
    for (uint32_t state = 0; state < graph->states; state++) {
        size_t count;
        const PetriEdge *edges = petri_graph_edges(graph, state, &count);
        hash = sim_random_fold(hash + petri_graph_parent(graph, state));
        for (size_t i = 0; i < count; i++)
            hash = sim_random_fold(hash + edges[i].target);
    }
    return g_strdup_printf(
        "%u %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GINT64_FORMAT " %u %s", graph->states,
        graph->edges, hash, graph->most.all, graph->faulty, graphs_trace(graph, graph->states - 1));
}

TEST(the_graph_is_the_same_on_any_number_of_threads_wherever_it_stops)
{
    static const struct {
        const char *text;
        PetriExploration exploration;
        PetriEnd end;
    } cases[] = {
        {DIALS(""), {0}, PETRI_EXPLORED},
        {DIALS(""), {.most_states = 15001}, PETRI_STATE_LIMIT},
        {DIALS("least 0"), {.most_states = 5001}, PETRI_STATE_LIMIT},
        {DIALS("least 0"), {.most_bytes = 400000}, PETRI_MEMORY_LIMIT},
        {ENDLESS, {.most_bytes = 1500000}, PETRI_MEMORY_LIMIT},
        {DIALS("when 1 div (3 - count(dial(_, 2))) < 2"), {0}, PETRI_FAULTED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        PetriExploration exploration = cases[i].exploration;
        g_autofree char *alone = digest(cases[i].text, exploration, cases[i].end);
        for (exploration.threads = 2; exploration.threads <= 5; exploration.threads += 3) {
            g_autofree char *shared = digest(cases[i].text, exploration, cases[i].end);
            ASSERT_TEXT(shared, alone);
        }
    }
}

TEST(a_graph_of_just_the_limit_is_complete_and_one_state_more_is_not)
{
    static const unsigned sizes[] = {1, 5, 10000, 10001};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        for (unsigned more = 0; more < 2; more++) {
            g_autofree char *text =
                g_strdup_printf("place p = %u  transition t { take p }", sizes[i] - 1 + more);
            for (PetriView view = 0; view <= PETRI_VIEW_COVER; view += PETRI_VIEW_COVER) {
                g_autoptr(PetriGraph) graph =
                    graphs_explore(text, (PetriExploration){view, .most_states = sizes[i]});
                CU_ASSERT_EQUAL(graph->states, sizes[i]);
                CU_ASSERT_EQUAL(graph->end, more ? PETRI_STATE_LIMIT : PETRI_EXPLORED);
                CU_ASSERT_EQUAL(petri_has_deadlock(graph), more ? PETRI_OPEN : PETRI_YES);
            }
        }
    }
}

static bool until_some_are_found(PetriGrowth growth, void *data G_GNUC_UNUSED)
{
    return growth.states < 300;
}

TEST(a_search_that_is_cut_short_claims_only_what_it_has_seen)
{
    static const struct {
        PetriExploration exploration;
        PetriEnd end;
    } cases[] = {
        {{.most_states = 300}, PETRI_STATE_LIMIT},
        {{.most_bytes = 50000}, PETRI_MEMORY_LIMIT},
        {{.most_bytes = 1}, PETRI_MEMORY_LIMIT},
        {{.most_seconds = 0.001}, PETRI_TIME_LIMIT},
        {{.progress = until_some_are_found}, PETRI_INTERRUPTED},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        PetriExploration exploration = cases[i / 2].exploration;
        exploration.view = i % 2 ? PETRI_VIEW_COVER : PETRI_VIEW_UNTIMED;
        g_autoptr(PetriGraph) graph =
            graphs_explore("place p : int = 0  transition t { take p(x)  give p(x + 1) }\n"
                           "transition late { take p(-1) }",
                           exploration);
        g_autoptr(PetriProperties) properties = petri_properties_new(graph);
        CU_ASSERT_EQUAL(graph->end, cases[i / 2].end);
        CU_ASSERT(!exploration.most_bytes || graph->size_bytes <= exploration.most_bytes);
        const PetriAnswer answers[] = {petri_has_deadlock(graph), petri_is_bounded(graph),
                                       properties->live,          properties->quasi_live,
                                       properties->has_home,      properties->reversible};
        for (size_t j = 0; j < G_N_ELEMENTS(answers); j++)
            CU_ASSERT_EQUAL(answers[j], PETRI_OPEN);
        g_auto(GStrv) trace = petri_graph_trace(graph, graph->states - 1);
        CU_ASSERT_EQUAL(g_strv_length(trace), graph->states - 1);
    }
}

TEST(the_time_runs_out_even_among_the_bindings_of_one_marking)
{
    for (PetriView view = 0; view <= PETRI_VIEW_COVER; view++) {
        g_autoptr(PetriGraph) graph =
            graphs_explore("place v : int = i for i in 0 ..< 100\n"
                           "transition never { read v(a), v(b), v(c), v(d), v(e), v(f)\n"
                           "                   when a + b + c + d + e + f == 1 }",
                           (PetriExploration){view, .most_seconds = 0.01});
        CU_ASSERT(graph->end == PETRI_TIME_LIMIT && graph->states == 1 && !graph->fault);
        CU_ASSERT_EQUAL(petri_has_deadlock(graph), PETRI_OPEN);
    }
}

TEST(markings_with_megabytes_of_successors_are_counted_like_any_other)
{
    /* Each of 6 tokens is in 32 of the 64 markings, and 400 bindings take it. The 1,000
     * numbers beside them make a marking about 3 KB. */
    for (unsigned threads = 1; threads <= 2; threads++) {
        g_autoptr(PetriGraph) graph =
            graphs_explore("place p : 1 .. 6 = all  place ballast : int = i for i in 1 .. 1000\n"
                           "transition t { take p(x)  pick n in 1 .. 400 }\n"
                           "transition never { take ballast(0) }",
                           (PetriExploration){.threads = threads});
        CU_ASSERT(graph->end == PETRI_EXPLORED && graph->states == 64);
        CU_ASSERT_EQUAL(graph->edges, UINT64_C(6) * 32 * 400);
    }
}

TEST(a_long_loop_makes_the_same_marking_in_whatever_order_it_gives)
{
    g_autoptr(PetriGraph) graph = graphs_explore(
        "place go = 1  place p : int = 2500  place q : real\n"
        "transition up { take go  for i in 0 ..< 3000 { give 2 of p(i), q(i - 1500) } }\n"
        "transition down { take go\n"
        "    for i in 1 .. 6000 { give p(-i mod 3000) }\n"
        "    for i in 1 .. 3000 { give q(1500 - i) } }",
        (PetriExploration){.most_states = 2});
    size_t count;
    const PetriEdge *edges = petri_graph_edges(graph, 0, &count);
    CU_ASSERT_FATAL(count == 2);
    CU_ASSERT(edges[0].target == 1 && edges[1].target == 1);
    CU_ASSERT(graph->most.all == 9001 && graph->most.alike == 3);
}

static bool until_it_stands_still(PetriGrowth growth, void *data)
{
    unsigned *asked = data;
    *asked += growth.states == 10000;
    return *asked < 3;
}

TEST(unfolding_stops_when_it_is_told_to)
{
    /* `never` has no token in the first 10,000 states, and 10^12 bindings to try when unfolded. */
    unsigned asked = 0;
    g_autoptr(PetriGraph) graph =
        graphs_explore("place n  place late  place v : int = i for i in 0 ..< 100\n"
                       "transition up { give n }  transition open { take 20000 of n  give late }\n"
                       "transition never { take late  read v(a), v(b), v(c), v(d), v(e), v(f)\n"
                       "                   when a + b + c + d + e + f == 1 }",
                       (PetriExploration){.progress = until_it_stands_still, .data = &asked});
    CU_ASSERT(graph->end == PETRI_INTERRUPTED && graph->states == 10000 && asked == 3);
}

TEST(a_search_for_the_first_levels_expands_them_all_and_little_else)
{
    /* Level i of ENDLESS has i + 1 states. With 150 levels the search starts again, packed. */
    static const unsigned cases[] = {1, 2, 30, 150};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        unsigned levels = cases[i], wanted = levels * (levels + 1) / 2;
        g_autoptr(PetriGraph) graph =
            graphs_explore(ENDLESS, (PetriExploration){.most_levels = levels, .threads = 2});
        CU_ASSERT_EQUAL(graph->end, PETRI_LEVELS_DONE);
        CU_ASSERT(petri_graph_is_expanded(graph, wanted - 1) && graph->states <= 3 * wanted);
        CU_ASSERT_EQUAL(petri_has_deadlock(graph), PETRI_OPEN);
    }
}

static bool until_it_starts_again(PetriGrowth growth, void *data)
{
    uint64_t *most = data;
    *most = MAX(*most, growth.states);
    return growth.states == *most;
}

TEST(a_stop_just_after_a_fresh_start_keeps_what_had_been_found)
{
    uint64_t most = 0;
    g_autoptr(PetriGraph) graph =
        graphs_explore("place p = 1  place q  place r  transition a { read p  give q }\n"
                       "transition b { read p  give r }  transition stop { take p, 20 of q }",
                       (PetriExploration){.progress = until_it_starts_again, .data = &most});
    CU_ASSERT_EQUAL(graph->end, PETRI_INTERRUPTED);
    CU_ASSERT_EQUAL(graph->states, most);
    CU_ASSERT_EQUAL(petri_has_deadlock(graph), PETRI_YES);
}
