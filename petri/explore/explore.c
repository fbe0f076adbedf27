/* Choosing how to search. A small graph is done through the token game. If the graph proves large
 * and the net can be unfolded, the search starts again over packed markings, and again with wider
 * fields whenever a count outgrows them. */
#include "petri/explore/inside.h"

enum {
    SMALL_GRAPH = 10000,
    /* Past these a packed marking is longer, or slower to expand, than the game's. */
    MOST_CELLS = 8192,
    MOST_GROUNDS = 200000,
    MOST_THREADS = 32,
};

static void forget_search(PetriGraph *graph)
{
    PetriGraphInside *inside = graph->inside;
    g_ptr_array_set_size(inside->spaces, 0);
    g_clear_pointer(&inside->packing, petri_packing_free);
    petri_states_clear(&inside->states);
    g_clear_pointer(&inside->edges, g_free);
    g_clear_pointer(&inside->fans, g_free);
    g_clear_pointer(&inside->stored, g_free);
    g_clear_pointer(&inside->numbers, g_free);
    g_clear_pointer(&inside->parents, g_free);
    inside->edge_capacity = inside->fan_count = inside->expanded = 0;
    inside->levels = 0;
    inside->level_end = 1;
    g_clear_error(&graph->fault);
    *graph = (PetriGraph){graph->rule,
                          .fired = graph->fired,
                          .first_deadlock = PETRI_NO_STATE,
                          .first_ended = PETRI_NO_STATE,
                          .found = graph->found,
                          .first_omega = PETRI_NO_STATE,
                          .faulty = PETRI_NO_STATE,
                          .inside = inside};
    for (unsigned i = 0; i < graph->rule->net->conditions->len; i++)
        graph->found[i] = PETRI_NO_STATE;
}

static bool has_time(void *graph)
{
    return petri_has_time(graph);
}

/* Takes over `packing`, which may be NULL. */
static bool start_search(PetriGraph *graph, PetriPacking *packing, GError **error)
{
    PetriGraphInside *inside = graph->inside;
    forget_search(graph);
    inside->packing = packing;
    for (unsigned i = 0; i < inside->contexts->len; i++) {
        g_ptr_array_add(inside->spaces,
                        petri_space_new(graph->rule, packing, inside->contexts->pdata[i]));
        /* One marking can have more bindings to try than there is time for. */
        if (inside->deadline_us)
            petri_game_set_patience(((PetriSpace *)inside->spaces->pdata[i])->game,
                                    (PetriPatience){has_time, graph});
    }
    PetriSpace *space = inside->spaces->pdata[0];
    PetriCode first;
    if (!petri_game_start(space->game, &first, error))
        return false;
    first = petri_space_state(space, first);
    petri_states_init(&inside->states, packing ? petri_packing_width(packing) : 0);
    petri_states_append(&inside->states, first, PETRI_NO_STATE);
    return true;
}

static bool may_unfold_on(void *graph)
{
    return petri_may_go_on(graph, 0, 0);
}

static void search_large(PetriGraph *graph, uint64_t most_states)
{
    PetriGraphInside *inside = graph->inside;
    graph->end = PETRI_EXPLORED;
    if (graph->rule->view == PETRI_VIEW_UNTIMED)
        inside->unfolding =
            petri_unfold_while(graph->rule, inside->contexts->pdata[0], MOST_CELLS, MOST_GROUNDS,
                               (PetriPatience){may_unfold_on, graph}, NULL);
    if (graph->end != PETRI_EXPLORED || !petri_may_go_on(graph, 0, 0))
        return;
    if (inside->unfolding)
        start_search(graph, petri_packing_new(inside->unfolding, 1), NULL);
    while (!petri_search_breadth_first(graph, most_states)) {
        unsigned bits = 2 * petri_packing_bits(inside->packing) + 1;
        start_search(graph, petri_packing_new(inside->unfolding, bits), NULL);
    }
}

/* A limit that falls just after a fresh start must not leave less than the first search had. */
static void restore_small(PetriGraph *graph)
{
    PetriGraphInside *inside = graph->inside;
    PetriEnd end = graph->end;
    if ((end != PETRI_TIME_LIMIT && end != PETRI_INTERRUPTED) ||
        inside->states.count >= SMALL_GRAPH)
        return;
    inside->deadline_us = 0;
    inside->exploration.progress = NULL;
    start_search(graph, NULL, NULL);
    petri_search_breadth_first(graph, SMALL_GRAPH);
    graph->end = end;
}

static void sum_up(PetriGraph *graph)
{
    const PetriGraphInside *inside = graph->inside;
    graph->states = inside->states.count;
    for (unsigned i = 0; i < inside->spaces->len; i++) {
        const PetriSpace *space = inside->spaces->pdata[i];
        graph->most = (PetriTokenCount){MAX(graph->most.all, space->most.all),
                                        MAX(graph->most.alike, space->most.alike)};
        for (unsigned transition = 0; transition < graph->rule->net->transitions->len; transition++)
            graph->fired[transition] |= space->fired[transition + 1];
    }
}

static PetriGraphInside *inside_new(const PetriExploration *exploration)
{
    PetriGraphInside *inside = g_new0(PetriGraphInside, 1);
    inside->exploration = *exploration;
    inside->exploration.keeps_edges |= exploration->view == PETRI_VIEW_COVER;
    if (exploration->most_seconds > 0)
        inside->deadline_us = g_get_monotonic_time() +
                              (gint64)(fmin(exploration->most_seconds, 1e9) * G_USEC_PER_SEC);
    inside->spaces = g_ptr_array_new_with_free_func((GDestroyNotify)petri_space_free);
    inside->contexts = g_ptr_array_new_with_free_func(exploration->free_context);
    unsigned threads =
        MIN(exploration->threads ? exploration->threads : g_get_num_processors(), MOST_THREADS);
    for (unsigned i = 0; i < (exploration->view == PETRI_VIEW_COVER ? 1 : threads); i++)
        g_ptr_array_add(inside->contexts, exploration->new_context
                                              ? exploration->new_context(exploration->data)
                                              : NULL);
    return inside;
}

PetriGraph *petri_explore(const PetriNet *net, const PetriExploration *exploration, GError **error)
{
    g_assert(net->conditions->len <= PETRI_MAX_CONDITIONS);
    PetriRule *rule = petri_rule_new(net, exploration->view, exploration->tick, error);
    if (!rule)
        return NULL;
    g_autoptr(PetriGraph) graph = PETRI_NEW(rule->arena, PetriGraph, 1);
    graph->rule = rule;
    graph->fired = PETRI_NEW(rule->arena, bool, net->transitions->len + 1);
    graph->found = PETRI_NEW(rule->arena, uint32_t, net->conditions->len + 1);
    graph->inside = inside_new(exploration);
    if (!start_search(graph, NULL, error))
        return NULL;
    uint64_t most_states =
        MIN(exploration->most_states ? exploration->most_states : UINT64_MAX, PETRI_MAX_STATES);
    if (exploration->view == PETRI_VIEW_COVER) {
        petri_search_cover(graph, most_states);
    } else {
        petri_search_breadth_first(graph, MIN(most_states, SMALL_GRAPH));
        if (graph->end == PETRI_STATE_LIMIT && most_states > SMALL_GRAPH) {
            search_large(graph, most_states);
            restore_small(graph);
        }
    }
    graph->inside->deadline_us = 0; /* the graph's questions use the same games */
    sum_up(graph);
    return g_steal_pointer(&graph);
}

void petri_graph_free(PetriGraph *graph)
{
    PetriGraphInside *inside = graph->inside;
    forget_search(graph);
    g_clear_pointer(&inside->unfolding, petri_unfolding_free);
    g_ptr_array_unref(inside->spaces);
    g_ptr_array_unref(inside->contexts);
    g_free(inside);
    petri_rule_free(graph->rule);
}
