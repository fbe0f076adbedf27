/* The search over packed markings, against the token game. */
#include "tests/petri/explore/graphs.h"

#include <stdio.h>

enum { RANDOM_NETS = 500, STATES_EACH = 100, MOST_CELLS = 100, MOST_GROUNDS = 1000 };

static int by_text(const void *a, const void *b)
{
    return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

/* The successors' transitions and codes in the game, sorted. NULL if one outgrows the packing. */
static char *list_successors(PetriSpace *space, PetriCode marking)
{
    PetriCode fitted = petri_space_state(space, marking);
    g_autofree uint64_t *state = g_memdup2(fitted.words, fitted.length * sizeof *state);
    PetriSuccessors list = {0};
    PetriCoder coder = {0};
    bool fits = fitted.length > 0 && petri_space_expand(space, (PetriCode){state, fitted.length},
                                                        PETRI_UNKNOWN_BIRTH, &list, NULL);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; fits && i < list.count; i++) {
        PetriCode code = petri_marking_encode(
            petri_space_marking(space, petri_successor_code(&list, i)), &coder);
        g_autofree char *text =
            g_base64_encode((const void *)code.words, code.length * sizeof *code.words);
        g_ptr_array_add(lines, g_strdup_printf("%u %s", list.each[i].transition, text));
    }
    petri_successors_clear(&list);
    petri_coder_clear(&coder);
    g_ptr_array_sort(lines, by_text);
    g_ptr_array_add(lines, NULL);
    return fits ? g_strjoinv("\n", (char **)lines->pdata) : NULL;
}

typedef struct {
    unsigned compared, outgrown, wrong;
} Tally;

static void compare(const PetriGraph *graph, const PetriUnfolding *unfolding, unsigned bits,
                    Tally *tally)
{
    PetriPacking *packing = petri_packing_new(unfolding, bits);
    PetriSpace *packed = petri_space_new(graph->rule, packing, NULL);
    PetriSpace *plain = petri_space_new(graph->rule, NULL, NULL);
    PetriCoder coder = {0};
    for (uint32_t state = 0; state < graph->states && !tally->wrong; state++) {
        PetriCode code = petri_marking_encode(petri_graph_marking(graph, state), &coder);
        g_autofree char *found = list_successors(packed, code);
        g_autofree char *wanted = found ? list_successors(plain, code) : NULL;
        ++*(found ? &tally->compared : &tally->outgrown);
        if (g_strcmp0(found, wanted) != 0) {
            tally->wrong++;
            printf("\nthe successors differ in %s\n", graphs_marking(graph, state));
        }
    }
    petri_coder_clear(&coder);
    petri_space_free(plain);
    petri_space_free(packed);
    petri_packing_free(packing);
}

TEST(packed_markings_have_the_successors_that_the_game_gives)
{
    /* Fields are as wide as their word allows, so places that never fill make them narrow. */
    static const char *const paddings[] = {
        "",
        "place a : 1 .. 15  place off  transition fill { take off  give a(i) for i in 1 .. 15 }",
        "place a : 1 .. 45  place off  transition fill { take off  give a(i) for i in 1 .. 45 }",
    };
    Tally tally = {0};
    for (uint64_t seed = 1; seed <= RANDOM_NETS && !tally.wrong; seed++) {
        g_autofree char *core = graphs_random_net(seed);
        g_autofree char *text = g_strconcat(core, paddings[seed % G_N_ELEMENTS(paddings)], NULL);
        g_autoptr(PetriGraph) graph =
            graphs_explore(text, (PetriExploration){.most_states = STATES_EACH});
        g_autoptr(PetriUnfolding) unfolding =
            petri_unfold(graph->rule, NULL, MOST_CELLS, MOST_GROUNDS, NULL);
        for (unsigned bits = 1; unfolding && bits <= 9; bits += 8)
            compare(graph, unfolding, bits, &tally);
        if (tally.wrong)
            puts(text);
    }
    CU_ASSERT_EQUAL(tally.wrong, 0);
    CU_ASSERT(tally.compared > 20 * RANDOM_NETS && tally.outgrown > RANDOM_NETS);
}

TEST(a_search_starts_again_when_a_count_outgrows_its_field)
{
    /* One marking for each way to share 150 tokens among three places; `heap` gets 1,000 each. */
    g_autoptr(PetriGraph) graph = graphs_explore(
        "place a = 150  place b  place c  place heap  place wide : 1 .. 30  place off\n"
        "transition fill { take off  give wide(i) for i in 1 .. 30 }\n"
        "transition first { take a  give b }\n"
        "transition second { take b  give c, 1000 of heap }\n",
        (PetriExploration){0});
    CU_ASSERT_EQUAL(graph->states, 152 * 151 / 2);
    CU_ASSERT_EQUAL(graph->edges, (uint64_t)151 * 150);
    CU_ASSERT_EQUAL(graph->most.all, 150150);
    ASSERT_TEXT(graphs_marking(graph, graph->first_deadlock), "c: 150; heap: 150000");
}

TEST(a_search_goes_back_to_the_game_when_no_field_is_wide_enough)
{
    g_autoptr(PetriGraph) graph = graphs_explore("place left = 11000  place heap\n"
                                                 "transition t { take left  give 1000000 of heap }",
                                                 (PetriExploration){0});
    CU_ASSERT_EQUAL(graph->states, 11001);
    ASSERT_TEXT(graphs_marking(graph, graph->first_deadlock), "heap: 11000000000");
}
