/* A search that only counts leaves out the successors that it knows, and must find the same. */
#include "tests/petri/explore/graphs.h"

#include "petri/explore/inside.h"

#include <stdio.h>

enum { RANDOM_NETS = 300, STATES_EACH = 300, MOST_CELLS = 200, MOST_GROUNDS = 1000 };

/* Searches again over packed markings, which petri_explore would do only for a large graph. */
static char *digest_packed(PetriGraph *graph, const PetriUnfolding *unfolding, bool keeps_edges)
{
    PetriPacking *packing = petri_packing_new(unfolding, 9);
    g_autoptr(GPtrArray) spaces = g_ptr_array_new_with_free_func((GDestroyNotify)petri_space_free);
    PetriSpace *space = petri_space_new(graph->rule, packing, NULL);
    g_ptr_array_add(spaces, space);
    PetriGraphInside inside = {.exploration.keeps_edges = keeps_edges, .spaces = spaces};
    PetriGraph again = {graph->rule, .inside = &inside};
    petri_states_init(&inside.states, petri_packing_width(packing));
    petri_states_append(&inside.states,
                        petri_space_state(space, petri_states_code(&graph->inside->states, 0)),
                        PETRI_NO_STATE);
    petri_search_breadth_first(&again, STATES_EACH);

    uint64_t hash = 0;
    for (uint32_t state = 0; state < inside.states.count; state++)
        hash = sim_random_fold(hash + petri_code_hash(petri_states_code(&inside.states, state)) +
                               inside.states.parents[state]);
    for (unsigned i = 0; i <= graph->rule->net->transitions->len; i++)
        hash = 2 * hash + space->fired[i];
    char *digest =
        g_strdup_printf("%u %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                        inside.states.count, again.edges, again.dead_count, hash);
    petri_states_clear(&inside.states);
    g_free(inside.edges);
    g_free(inside.fans);
    petri_packing_free(packing);
    return digest;
}

TEST(counting_finds_the_same_states_in_the_same_order_on_random_nets)
{
    /* The second has too many moves for the tables. */
    static const char *const paddings[] = {
        "",
        "place a : 1 .. 70 = 1  transition hop { take a(i)  when i < 70  give a(i + 1) }",
    };
    unsigned compared = 0;
    for (uint64_t seed = 1; seed <= RANDOM_NETS; seed++) {
        g_autofree char *core = graphs_random_net(seed);
        g_autofree char *text = g_strconcat(core, paddings[seed / 2 % 2], NULL);
        g_autoptr(PetriGraph) graph = graphs_explore(text, (PetriExploration){.most_states = 1});
        g_autoptr(PetriUnfolding) unfolding =
            petri_unfold(graph->rule, NULL, MOST_CELLS, MOST_GROUNDS, NULL);
        if (!unfolding)
            continue;
        g_autofree char *counted = digest_packed(graph, unfolding, false);
        g_autofree char *whole = digest_packed(graph, unfolding, true);
        compared += g_str_equal(counted, whole);
        if (!test_same_text(counted, whole)) {
            CU_FAIL("counting found other states");
            puts(text);
            return;
        }
    }
    CU_ASSERT(compared > RANDOM_NETS / 2);
}

TEST(a_share_that_ends_early_for_room_loses_no_state)
{
    /* Small markings make the share large. Then each of its 16 states has 30 huge successors. */

    g_autoptr(PetriGraph) graph = graphs_explore(
        "place start = 1  place ready : 1 .. 16  place done : 1 .. 30  place load : int\n"
        "transition spread { take start  give ready(discrete(1, 16)) }\n"
        "transition burst { take ready(_)  give load(i * 1000000000000000) for i in 1 .. 2400\n"
        "                   give done(discrete(1, 30)) }",
        (PetriExploration){.threads = 2});
    CU_ASSERT_EQUAL(graph->states, 1 + 16 + 30);
    CU_ASSERT_EQUAL(graph->edges, 16 + 16 * 30);
}
