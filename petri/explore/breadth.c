/* Breadth-first search, on threads, with the numbering of a search on one.
 *
 * The threads expand shares of the frontier and put the successors into the stores. The caller's
 * goes through the shares in order, and numbers the successors that are new. Where a share begins
 * and ends depends only on the graph. */
#include "petri/explore/crew.h"

enum {
    SHARE_WORDS = 1 << 15, /* of successors, which a share's size aims at */
    FEWEST_STATES = 16,    /* in a share, if so many wait */
    /* One state can have far more successors than a share aims at. Then fewer shares are out, so
     * that together they have about this many words. */
    WORDS_OUT = 1 << 23,
};

typedef struct {
    PetriGraph *graph;
    uint64_t most_states;
    PetriCrew *crew;
    PetriFrontier frontier; /* it may start before the first state that is not expanded */
    uint32_t handed_out, share_states, most_out;
    GArray *targets;
} Search;

static void hand_out(Search *search)
{
    const PetriGraphInside *inside = search->graph->inside;
    PetriFrontier *frontier = &search->frontier;
    uint32_t end = inside->states.count,
             even = (end - search->handed_out) / (PETRI_CREW_SHARES / 2);
    while (search->handed_out < end && petri_crew_out(search->crew) < search->most_out) {
        uint32_t count =
            MIN(MIN(search->share_states, MAX(FEWEST_STATES, even)), end - search->handed_out);
        petri_frontier_copy(&petri_crew_add(search->crew)->states, frontier, search->handed_out,
                            count);
        search->handed_out += count;
    }
    petri_crew_start(search->crew);
    if (inside->expanded - frontier->first > frontier->count / 2)
        petri_frontier_copy(frontier, frontier, inside->expanded, end - inside->expanded);
}

/* Admits those of the successors from `start` to `end` that are new. False at the limit. */
static inline bool admit(Search *search, const PetriShare *share, uint32_t start, uint32_t end,
                         uint32_t parent)
{
    PetriStates *states = &search->graph->inside->states;
    for (uint32_t i = start; i < end; i++) {
        PetriAddress address = share->addresses[share->places[i]];
        if (petri_states_has(states, address))
            continue;
        if (states->count == search->most_states)
            return false;
        PetriCode code = petri_successor_code(&share->successors, i);
        petri_states_admit(states, address, code.length, parent);
        petri_frontier_push(&search->frontier, code,
                            (PetriBirth){.move = share->successors.each[i].move});
    }
    return true;
}

/* Completes the births of the states from `first` on. */
static void note_siblings(const Search *search, uint32_t first)
{
    const PetriStates *states = &search->graph->inside->states;
    uint64_t younger = 0;
    for (uint32_t state = states->count, parent = PETRI_NO_STATE; state-- > first;
         parent = states->parents[state]) {
        PetriBirth *birth = &search->frontier.births[state - search->frontier.first];
        younger &= -(uint64_t)(states->parents[state] == parent);
        birth->younger = younger |= petri_bit(birth->move % 64);
    }
}

static void keep_edges(const Search *search, const PetriShare *share, uint32_t start,
                       uint32_t count, uint32_t state)
{
    if (count >= search->targets->len)
        g_array_set_size(search->targets, count + 1);
    uint32_t *targets = (void *)search->targets->data;
    for (uint32_t i = 0; i < count; i++)
        targets[i] = share->addresses[share->places[start + i]];
    petri_states_number(&search->graph->inside->states, targets, count);
    petri_record_edges(search->graph, state, count ? share->successors.each + start : NULL, targets,
                       count);
}

static void record_states(Search *search, const PetriShare *share)
{
    PetriGraph *graph = search->graph;
    bool has_conditions = graph->rule->net->conditions->len > 0;
    for (uint32_t i = 0, start = 0; i < share->done && graph->end == PETRI_EXPLORED;
         start = share->fans[i++].end) {
        uint32_t state = share->states.first + i, edges = share->fans[i].edges;
        if (has_conditions || edges == 0)
            petri_record_verdict(graph, state, edges == 0, share->verdicts[i]);
        if (!admit(search, share, start, share->fans[i].end, state)) {
            graph->end = graph->end == PETRI_EXPLORED ? PETRI_STATE_LIMIT : graph->end;
            return;
        }
        if (graph->inside->exploration.keeps_edges)
            keep_edges(search, share, start, edges, state);
        graph->edges += edges;
        graph->inside->expanded++;
    }
}

static void commit(Search *search, PetriShare *share)
{
    PetriGraph *graph = search->graph;
    PetriGraphInside *inside = graph->inside;
    const PetriSuccessors *list = &share->successors;
    /* The stores may have the successors of the later shares already. */
    size_t ahead = list->count * (1 + petri_crew_out(search->crew));
    inside->search_bytes = petri_frontier_size_bytes(&search->frontier);
    if (!petri_may_go_on(graph, ahead, list->count))
        return;
    petri_states_reserve(&inside->states, list->count);
    petri_frontier_reserve(&search->frontier, list->count, list->used);
    uint32_t first_new = inside->states.count;
    record_states(search, share);
    note_siblings(search, first_new);
    if (share->fault && graph->end == PETRI_EXPLORED)
        petri_record_fault(graph, inside->expanded, g_steal_pointer(&share->fault));
    uint64_t fitting = (uint64_t)SHARE_WORDS * share->done / (list->used + 1);
    search->share_states = (uint32_t)CLAMP(fitting, 1, PETRI_SHARE_STATES);
    search->most_out = (uint32_t)CLAMP(WORDS_OUT / (list->used + 1), 2, PETRI_CREW_SHARES);
}

/* Undoes the work on the shares that are out. */
static void recall(Search *search)
{
    petri_crew_recall(search->crew);
    petri_states_settle(&search->graph->inside->states);
    search->handed_out = search->graph->inside->expanded;
}

bool petri_search_breadth_first(PetriGraph *graph, uint64_t most_states)
{
    PetriGraphInside *inside = graph->inside;
    g_autoptr(PetriCrew) crew = petri_crew_new(graph);
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Search search = {
        graph, most_states,       crew,   {.first = inside->expanded}, inside->expanded,
        1,     PETRI_CREW_SHARES, targets};
    for (uint32_t state = inside->expanded; state < inside->states.count; state++) {
        PetriCode code = petri_states_code(&inside->states, state);
        petri_frontier_reserve(&search.frontier, 1, code.length);
        petri_frontier_push(&search.frontier, code, PETRI_UNKNOWN_BIRTH);
    }
    bool fits = true;
    while (fits && graph->end == PETRI_EXPLORED && inside->expanded < inside->states.count) {
        /* Many at a time, since waking a thread is slow. */
        if (petri_crew_out(crew) <= search.most_out / 2)
            hand_out(&search);
        PetriShare *share = petri_crew_collect(crew);
        fits = !share->failed || share->fault;
        if (fits)
            commit(&search, share);
        if (share->done < share->states.count)
            recall(&search);
        if (share->successors.used > WORDS_OUT / PETRI_CREW_SHARES)
            petri_share_clear(share);
    }
    recall(&search);
    if (graph->end == PETRI_ALL_FOUND && inside->expanded == inside->states.count)
        graph->end = PETRI_EXPLORED;
    petri_frontier_clear(&search.frontier);
    inside->search_bytes = 0;
    return fits;
}
