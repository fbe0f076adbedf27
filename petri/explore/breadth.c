/* Breadth-first search, on threads, with the numbering of a search on one.
 *
 * The threads expand shares of the states that wait. The caller's takes their successors in order,
 * and adds those that are new. Where a share begins and ends depends only on the graph. */
#include "petri/explore/crew.h"

enum {
    SHARE_WORDS = 1 << 15, /* of successors, which a share's size aims at */
    FEWEST_STATES = 16,    /* in a share, if so many wait */
    AHEAD = 8,             /* successors between asking for memory and using it */
};

typedef struct {
    PetriGraph *graph;
    uint64_t most_states;
    PetriCrew *crew;
    uint32_t handed_out; /* states */
    uint32_t share_states;
    GArray *births; /* of the states from `first_birth` on */
    uint32_t first_birth;
    GArray *targets; /* of a share's successors */
} Search;

static PetriBirth *birth_of(const Search *search, uint32_t state)
{
    return &g_array_index(search->births, PetriBirth, state - search->first_birth);
}

static void hand_out(Search *search)
{
    const PetriGraphInside *inside = search->graph->inside;
    uint32_t waiting = inside->states.count - search->handed_out;
    uint32_t size =
        MIN(search->share_states, MAX(FEWEST_STATES, waiting / (PETRI_CREW_SHARES / 2)));
    while (search->handed_out < inside->states.count &&
           petri_crew_out(search->crew) < PETRI_CREW_SHARES) {
        uint32_t count = MIN(size, inside->states.count - search->handed_out);
        petri_share_fill(petri_crew_add(search->crew), &inside->states, search->handed_out, count,
                         inside->exploration.keeps_edges ? NULL
                                                         : birth_of(search, search->handed_out));
        search->handed_out += count;
    }
    petri_crew_start(search->crew);
    if (search->handed_out - search->first_birth > search->births->len / 2) {
        g_array_remove_range(search->births, 0, search->handed_out - search->first_birth);
        search->first_birth = search->handed_out;
    }
}

/* Completes the births from `first` on, which have their moves. */
static void note_siblings(const Search *search, uint32_t first)
{
    const PetriStates *states = &search->graph->inside->states;
    uint64_t younger = 0;
    for (uint32_t state = states->count, parent = PETRI_NO_STATE; state-- > first;
         parent = states->parents[state]) {
        PetriBirth *birth = birth_of(search, state);
        younger &= -(uint64_t)(states->parents[state] == parent);
        birth->younger = younger |= petri_bit(birth->move % 64);
    }
}

/* Finds or adds the successors from `start` to `end`, of `parent`. False at the limit. */
BASE_INLINE bool add_successors(const Search *search, PetriStates *states, const PetriShare *share,
                                size_t start, size_t end, uint32_t parent, size_t width)
{
    const PetriSuccessors *list = &share->successors;
    for (size_t i = start; i < end; i++) {
        petri_states_prefetch(states, share->hashes[MIN(i + 2 * AHEAD, list->count - 1)]);
        petri_states_prefetch_code(states, share->hashes[MIN(i + AHEAD, list->count - 1)]);
        PetriCode code =
            width ? (PetriCode){list->words + i * width, width} : petri_successor_code(list, i);
        uint32_t target = petri_states_find(states, code, share->hashes[i]);
        if (target == PETRI_NO_STATE) {
            if (states->count == search->most_states)
                return false;
            target = petri_states_add(states, code, share->hashes[i], parent);
            birth_of(search, target)->move = list->each[i].move;
        }
        g_array_index(search->targets, uint32_t, i) = target;
    }
    return true;
}

/* `width` is that of every code, or 0. */
BASE_INLINE void add_results(const Search *search, const PetriShare *share, size_t width)
{
    PetriGraph *graph = search->graph;
    PetriGraphInside *inside = graph->inside;
    /* No store can alter a copy, so its fields stay in registers. */
    PetriStates states = inside->states;
    states.width = width;
    for (uint32_t i = inside->expanded - share->first, start = 0;
         i < share->done && graph->end == PETRI_EXPLORED; start = share->results[i++].end) {
        uint32_t state = share->first + i, edges = share->results[i].edges;
        if (edges == 0 || share->results[i].verdict.found)
            petri_record_verdict(graph, state, edges == 0, share->results[i].verdict);
        if (!add_successors(search, &states, share, start, share->results[i].end, state, width)) {
            graph->end = graph->end == PETRI_EXPLORED ? PETRI_STATE_LIMIT : graph->end;
            break;
        }
        if (inside->exploration.keeps_edges)
            petri_record_edges(graph, state, edges ? share->successors.each + start : NULL,
                               &g_array_index(search->targets, uint32_t, start), edges);
        graph->edges += edges;
        inside->expanded++;
    }
    inside->states.count = states.count;
}

static void commit(Search *search, const PetriShare *share)
{
    PetriGraphInside *inside = search->graph->inside;
    const PetriSuccessors *list = &share->successors;
    uint32_t first_new = inside->states.count;
    if (!petri_may_go_on(search->graph, list->count, list->count))
        return;
    uint64_t fitting =
        (uint64_t)SHARE_WORDS * (share->first + share->done - inside->expanded) / (list->used + 1);
    search->share_states = (uint32_t)CLAMP(fitting, 1, PETRI_SHARE_STATES);
    petri_states_reserve(&inside->states, list->count, list->used);
    g_array_set_size(search->targets, (unsigned)list->count + 1);
    g_array_set_size(search->births, first_new - search->first_birth + (unsigned)list->count);
    if (inside->states.width == 1)
        add_results(search, share, 1);
    else if (inside->states.width == 2)
        add_results(search, share, 2);
    else
        add_results(search, share, inside->states.width);
    note_siblings(search, first_new);
}

/* False if a marking outgrew the packing. */
static bool finish_share(Search *search, PetriShare *share)
{
    PetriGraph *graph = search->graph;
    while (!share->failed || share->fault) {
        commit(search, share);
        if (share->fault && graph->end == PETRI_EXPLORED)
            petri_record_fault(graph, share->first + share->done, g_steal_pointer(&share->fault));
        if (share->done == share->count || graph->end != PETRI_EXPLORED)
            return true;
        petri_share_expand(share, graph, graph->inside->spaces->pdata[0]);
    }
    return false;
}

bool petri_search_breadth_first(PetriGraph *graph, uint64_t most_states)
{
    const PetriGraphInside *inside = graph->inside;
    g_autoptr(PetriCrew) crew = petri_crew_new(graph);
    g_autoptr(GArray) births = g_array_new(FALSE, FALSE, sizeof(PetriBirth));
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Search search = {graph,  most_states,      crew,   inside->expanded, 1,
                     births, inside->expanded, targets};
    for (uint32_t state = inside->expanded; state < inside->states.count; state++)
        g_array_append_vals(births, &PETRI_UNKNOWN_BIRTH, 1);
    while (graph->end == PETRI_EXPLORED && inside->expanded < inside->states.count) {
        /* Many at a time, since waking a thread is slow. */
        if (petri_crew_out(crew) <= PETRI_CREW_SHARES / 2)
            hand_out(&search);
        if (!finish_share(&search, petri_crew_collect(crew)))
            return false;
    }
    if (graph->end == PETRI_ALL_FOUND && inside->expanded == inside->states.count)
        graph->end = PETRI_EXPLORED;
    return true;
}
