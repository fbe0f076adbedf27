/* What a search keeps of each state, and when it must stop. */
#include "petri/explore/inside.h"

#include <string.h>

bool petri_judge_state(const PetriGraph *graph, PetriSpace *space, PetriCode state, bool dead,
                       PetriVerdict *verdict, GError **error)
{
    const PetriNet *net = graph->rule->net;
    *verdict = (PetriVerdict){0};
    if (net->conditions->len == 0 && !(dead && net->final))
        return true;
    PetriGame *game = petri_space_game(space, state);
    for (unsigned i = 0; i < net->conditions->len && !petri_game_marking(game)->unstarted; i++) {
        bool holds;
        if (!petri_game_holds(game, net->conditions->pdata[i], &holds, error))
            return false;
        verdict->found |= holds == graph->inside->exploration.sought[i] ? petri_bit(i) : 0;
    }
    return !dead || !net->final || petri_game_holds(game, net->final, &verdict->ended, error);
}

void petri_record_verdict(PetriGraph *graph, uint32_t state, bool dead, PetriVerdict verdict)
{
    if (dead) {
        uint32_t *first = verdict.ended ? &graph->first_ended : &graph->first_deadlock;
        *first = MIN(*first, state);
        ++*(verdict.ended ? &graph->ended_count : &graph->dead_count);
    }
    bool all_found = verdict.found != 0;
    for (unsigned i = 0; verdict.found && i < graph->rule->net->conditions->len; i++) {
        graph->found[i] =
            MIN(graph->found[i], verdict.found & petri_bit(i) ? state : PETRI_NO_STATE);
        all_found &= graph->found[i] != PETRI_NO_STATE;
    }
    if (all_found && graph->inside->exploration.stops_when_found)
        graph->end = PETRI_ALL_FOUND;
}

void petri_record_edges(PetriGraph *graph, uint32_t state, const PetriSuccessor *successors,
                        const uint32_t *targets, size_t count)
{
    PetriGraphInside *inside = graph->inside;
    size_t first = graph->edges;
    if (first + count > inside->edge_capacity) {
        inside->edge_capacity = first + count + first / 2;
        inside->edges = g_renew(PetriEdge, inside->edges, inside->edge_capacity);
    }
    if (state >= inside->fan_count) {
        size_t before = inside->fan_count;
        inside->fan_count = state + (size_t)state / 8 + 1;
        inside->fans = g_renew(PetriFan, inside->fans, inside->fan_count);
        memset(inside->fans + before, 0, (inside->fan_count - before) * sizeof(PetriFan));
    }
    inside->fans[state] = (PetriFan){first, count, true};
    for (size_t i = 0; i < count; i++)
        inside->edges[first + i] = (PetriEdge){targets[i], successors[i].transition};
}

void petri_record_fault(PetriGraph *graph, uint32_t state, GError *fault)
{
    graph->end = PETRI_FAULTED;
    graph->faulty = state;
    graph->fault = fault;
}

/* States are expanded in the order of their numbers, so each level's states are in a row. */
static bool has_its_levels(PetriGraph *graph)
{
    PetriGraphInside *inside = graph->inside;
    uint64_t wanted = inside->exploration.most_levels;
    for (; inside->levels < wanted && inside->expanded >= inside->level_end; inside->levels++) {
        uint32_t end = inside->level_end;
        while (inside->level_end < inside->states.count &&
               petri_graph_parent(graph, inside->level_end) < end)
            inside->level_end++;
    }
    return wanted > 0 && inside->levels == wanted;
}

bool petri_has_time(const PetriGraph *graph)
{
    return !graph->inside->deadline_us || g_get_monotonic_time() <= graph->inside->deadline_us;
}

bool petri_may_go_on(PetriGraph *graph, size_t more_states, size_t more_edges)
{
    const PetriGraphInside *inside = graph->inside;
    const PetriExploration *exploration = &inside->exploration;
    size_t size_bytes =
        petri_states_size_bytes(&inside->states, more_states) + inside->search_bytes;
    if (exploration->keeps_edges)
        size_bytes +=
            (graph->edges + more_edges) * sizeof(PetriEdge) + inside->fan_count * sizeof(PetriFan);
    PetriGrowth growth = {inside->states.count, graph->edges, inside->expanded, size_bytes};
    if (has_its_levels(graph))
        graph->end = PETRI_LEVELS_DONE;
    else if (exploration->most_bytes && size_bytes > exploration->most_bytes)
        graph->end = PETRI_MEMORY_LIMIT;
    else if (!petri_has_time(graph))
        graph->end = PETRI_TIME_LIMIT;
    else if (exploration->progress && !exploration->progress(growth, exploration->data))
        graph->end = PETRI_INTERRUPTED;
    else
        graph->size_bytes = MAX(graph->size_bytes, size_bytes);
    return graph->end == PETRI_EXPLORED;
}
