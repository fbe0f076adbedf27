/* Numbering a coverability graph breadth first, once it has been found depth first. The codes stay
 * where they are, since a second copy could pass the limit of memory. */
#include "petri/explore/inside.h"

static void number_states(PetriGraph *graph)
{
    PetriGraphInside *inside = graph->inside;
    uint32_t count = inside->states.count;
    uint32_t *stored = g_new0(uint32_t, count), *numbers = g_new0(uint32_t, count);
    PetriFan *fans = g_new(PetriFan, count);
    inside->parents = g_new(uint32_t, count);
    inside->parents[0] = PETRI_NO_STATE;
    for (uint32_t state = 0, numbered = 1; state < count; state++) {
        PetriFan fan = fans[state] = petri_graph_fan(graph, stored[state]);
        for (size_t i = 0; i < fan.count; i++) {
            uint32_t *target = &inside->edges[fan.first + i].target;
            if (*target > 0 && numbers[*target] == 0) {
                inside->parents[numbered] = state;
                stored[numbered] = *target;
                numbers[*target] = numbered++;
            }
            *target = numbers[*target];
        }
    }
    g_free(inside->fans);
    inside->fans = fans;
    inside->fan_count = count;
    inside->stored = stored;
    inside->numbers = numbers;
}

/* A finding that is proved is worth more than a nearer one that is not. */
static void prefer(const PetriGraph *graph, uint32_t *first, bool *proved, uint32_t state,
                   const PetriExpression *condition)
{
    if (*proved)
        return;
    *proved = petri_graph_decides(graph, state, condition);
    *first = *proved ? state : MIN(*first, state);
}

static void find_nearest(PetriGraph *graph, const PetriCoverState *by_stored)
{
    const PetriNet *net = graph->rule->net;
    bool deadlock = false, ending = false, found[PETRI_MAX_CONDITIONS] = {0};
    graph->first_deadlock = graph->first_ended = graph->first_omega = PETRI_NO_STATE;
    for (unsigned i = 0; i < net->conditions->len; i++)
        graph->found[i] = PETRI_NO_STATE;
    for (uint32_t state = 0; state < graph->inside->states.count; state++) {
        const PetriCoverState *known = &by_stored[graph->inside->stored[state]];
        if (known->grew)
            graph->first_omega = MIN(graph->first_omega, state);
        if (known->dead && known->ended)
            prefer(graph, &graph->first_ended, &ending, state, net->final);
        else if (known->dead)
            prefer(graph, &graph->first_deadlock, &deadlock, state, net->final);
        for (uint64_t rest = known->found; rest; rest &= rest - 1) {
            int i = __builtin_ctzll(rest);
            prefer(graph, &graph->found[i], &found[i], state, net->conditions->pdata[i]);
        }
    }
}

void petri_renumber(PetriGraph *graph, const PetriCoverState *by_stored)
{
    number_states(graph);
    find_nearest(graph, by_stored);
    if (graph->fault)
        graph->faulty = graph->inside->numbers[graph->faulty];
}
