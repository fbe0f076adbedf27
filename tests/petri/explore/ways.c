/* Ways through coverability graphs, against those without ω and against trying every path. */
#include "petri/explore/way.h"
#include "petri/game/text.h"
#include "tests/petri/explore/graphs.h"

enum { RANDOM_NETS = 100, MOST_STATES = 40, LONGEST = 5 };

/* Each transition moves a token. Unless the net is `bounded`, a few add another. */
static char *random_net(uint64_t seed, bool bounded)
{
    enum { PLACES = 5, TRANSITIONS = 8 };
    SimRandom random = sim_random_stream(seed, 0, "net");
    GString *text = g_string_new("place extra");
    for (unsigned i = 0; i < PLACES; i++)
        g_string_append_printf(text, " place p%u = %d", i, i == 0 ? 2 : 0);
    for (unsigned i = 0; i < TRANSITIONS; i++) {
        unsigned from = i < 2 ? 0 : (unsigned)sim_random_below(&random, PLACES);
        unsigned to = (unsigned)sim_random_below(&random, PLACES);
        g_string_append_printf(text, " transition t%u { take p%u give p%u%s }", i, from, to,
                               !bounded && i % 4 == 3 ? ", extra" : "");
    }
    return g_string_free(text, FALSE);
}

TEST(a_bounded_net_has_the_same_traces_with_and_without_omega)
{
    unsigned compared = 0;
    for (uint64_t seed = 1; seed <= RANDOM_NETS; seed++) {
        g_autofree char *text = random_net(seed, true);
        g_autoptr(PetriGraph) graph =
            graphs_explore(text, (PetriExploration){PETRI_VIEW_COVER, .most_states = MOST_STATES});
        g_autoptr(PetriGraph) real = graphs_explore(text, (PetriExploration){0});
        CU_ASSERT_FATAL(real->states == graph->states);
        CU_ASSERT_EQUAL(real->first_deadlock, graph->first_deadlock);
        for (uint32_t state = 0; state < real->states; state++, compared++)
            ASSERT_TEXT(graphs_trace(graph, state), graphs_trace(real, state));
    }
    CU_ASSERT(compared > 5 * RANDOM_NETS);
}

TEST(the_nearest_deadlock_is_reported_though_the_search_finds_another_first)
{
    g_autoptr(PetriGraph) graph =
        graphs_explore("place s = 1  place near  place far : int\n"
                       "transition a { take s  give near }  transition b { take s  give far(0) }\n"
                       "transition c { take near }\n"
                       "transition d { take far(i)  when i < 9  give far(i + 1) }",
                       (PetriExploration){.view = PETRI_VIEW_COVER});
    ASSERT_TEXT(graphs_trace(graph, graph->first_deadlock), "a; c");
}

/* A path that is being tried, and the least length of any that has led to each state. */
typedef struct {
    const PetriGraph *graph;
    PetriGame *games[LONGEST + 1];
    unsigned length, edges_seen[LONGEST + 1], shortest[MOST_STATES];
    uint32_t states[LONGEST + 1];
    char **only; /* NULL, or the moves to keep to */
} Trial;

static void outgrow(PetriMarking *next, const PetriMarking *earlier)
{
    for (unsigned i = 0; i < next->bag_count && petri_marking_covers(next, earlier); i++) {
        for (unsigned row = 0; row < next->bags[i].length; row++) {
            PetriWord *token = petri_bag_row(&next->bags[i], row);
            int at = petri_bag_find(&earlier->bags[i], token + 1);
            if (at < 0 || petri_bag_row(&earlier->bags[i], (unsigned)at)->whole != token->whole)
                token->whole = PETRI_OMEGA;
        }
    }
}

static void try_from(Trial *trial, PetriCode code, uint32_t state);

static bool try_move(const PetriMove *move, PetriCode code, void *data)
{
    Trial *trial = data;
    const PetriRule *rule = trial->graph->rule;
    size_t count;
    uint32_t from = trial->states[trial->length];
    uint32_t target =
        petri_graph_edges(trial->graph, from, &count)[trial->edges_seen[trial->length]++].target;
    g_autoptr(GString) text = g_string_new(NULL);
    if (trial->only)
        petri_print_move(rule, move, text);
    if (target == from || (trial->only && g_strcmp0(text->str, trial->only[trial->length]) != 0))
        return true;
    g_autoptr(PetriMarking) next = petri_marking_new(rule->shapes, rule->bag_count);
    petri_marking_decode(next, code, NULL);
    for (unsigned i = trial->length + 1; i-- > 0;)
        outgrow(next, petri_game_marking(trial->games[i]));
    PetriCoder coder = {0};
    code = petri_marking_encode(next, &coder);
    if (petri_graph_find(trial->graph, code) == target) {
        trial->length++;
        try_from(trial, code, target);
        trial->length--;
    }
    petri_coder_clear(&coder);
    return true;
}

static void try_from(Trial *trial, PetriCode code, uint32_t state)
{
    trial->shortest[state] = MIN(trial->shortest[state], trial->length);
    trial->states[trial->length] = state;
    trial->edges_seen[trial->length] = 0;
    petri_game_load(trial->games[trial->length], code);
    if (trial->length < LONGEST)
        petri_game_moves(trial->games[trial->length], try_move, trial, NULL);
}

static Trial try_paths(const PetriGraph *graph, char **only)
{
    Trial trial = {graph, .only = only};
    for (unsigned i = 0; i < MOST_STATES; i++)
        trial.shortest[i] = LONGEST + 1;
    for (unsigned i = 0; i <= LONGEST; i++)
        trial.games[i] = petri_game_new(graph->rule, NULL);
    PetriCode start;
    petri_game_start(trial.games[LONGEST], &start, NULL);
    try_from(&trial, start, 0);
    for (unsigned i = 0; i <= LONGEST; i++)
        petri_game_free(trial.games[i]);
    return trial;
}

TEST(each_way_replays_and_no_shorter_path_does)
{
    unsigned ways = 0, detours = 0;
    for (uint64_t seed = 1; seed <= RANDOM_NETS; seed++) {
        g_autofree char *text = random_net(seed, false);
        g_autoptr(PetriGraph) graph =
            graphs_explore(text, (PetriExploration){PETRI_VIEW_COVER, .most_states = MOST_STATES});
        if (graph->end != PETRI_EXPLORED)
            continue;
        Trial every = try_paths(graph, NULL);
        for (uint32_t state = 0; state < graph->states; state++) {
            if (every.shortest[state] > LONGEST)
                continue;
            g_autoptr(PetriWay) way = petri_way_new(graph, state);
            CU_ASSERT(way->is_shortest && way->length == every.shortest[state]);
            CU_ASSERT_EQUAL(try_paths(graph, way->moves).shortest[state], way->length);
            ways++;
            detours += way->length > way->distance;
        }
    }
    CU_ASSERT(ways > 500 && detours > 5);
}

TEST(where_paths_are_too_many_to_try_the_way_is_the_one_that_the_search_took)
{
    /* 2^40 paths lead to `end` by `jump`, and only those by `enter` have the marking it outgrows.
     */
    g_autoptr(PetriGraph) graph =
        graphs_explore("place s = 1  place l  place a  place b  place c : int  place x\n"
                       "transition jump { take s give l }  transition enter { take s give a }\n"
                       "transition leave { take a give b }  transition on { take b give c(0) }\n"
                       "transition land { take l give c(0) }\n"
                       "transition go { pick way in bool  take c(i)  when i < 40  give c(i + 1) }\n"
                       "transition end { take c(40) give a, x }",
                       (PetriExploration){.view = PETRI_VIEW_COVER});
    g_autoptr(PetriWay) way = petri_way_new(graph, graph->first_omega);
    CU_ASSERT(way->distance == 43 && way->length == 44 && !way->is_shortest);
    ASSERT_TEXT(way->moves[0], "enter");
}
