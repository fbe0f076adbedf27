/* The questions that a graph answers. */
#include "petri/explore/inside.h"
#include "petri/game/omega.h"

static PetriSpace *space_of(const PetriGraph *graph)
{
    return graph->inside->spaces->pdata[0];
}

static PetriCode code_of(const PetriGraph *graph, uint32_t state)
{
    const PetriGraphInside *inside = graph->inside;
    return petri_states_code(&inside->states, inside->stored ? inside->stored[state] : state);
}

const PetriMarking *petri_graph_marking(const PetriGraph *graph, uint32_t state)
{
    return petri_space_marking(space_of(graph), code_of(graph, state));
}

uint32_t petri_graph_find(const PetriGraph *graph, PetriCode marking)
{
    PetriGraphInside *inside = graph->inside;
    PetriCode code = petri_space_state(space_of(graph), marking);
    uint32_t found = code.length > 0
                         ? petri_states_find(&inside->states, code, petri_code_hash(code))
                         : PETRI_NO_STATE;
    return inside->numbers && found != PETRI_NO_STATE ? inside->numbers[found] : found;
}

uint32_t petri_graph_parent(const PetriGraph *graph, uint32_t state)
{
    return graph->inside->parents ? graph->inside->parents[state]
                                  : graph->inside->states.parents[state];
}

uint32_t petri_graph_discoverer(const PetriGraph *graph, uint32_t state)
{
    const PetriGraphInside *inside = graph->inside;
    return inside->numbers[inside->states.parents[inside->stored[state]]];
}

PetriFan petri_graph_fan(const PetriGraph *graph, uint32_t state)
{
    return state < graph->inside->fan_count ? graph->inside->fans[state] : (PetriFan){0};
}

bool petri_graph_is_expanded(const PetriGraph *graph, uint32_t state)
{
    return graph->rule->view == PETRI_VIEW_COVER ? (bool)petri_graph_fan(graph, state).expanded
                                                 : state < graph->inside->expanded;
}

PetriGame *petri_graph_game(const PetriGraph *graph, uint32_t state)
{
    return petri_space_game(space_of(graph), code_of(graph, state));
}

bool petri_graph_is_final(const PetriGraph *graph, uint32_t state)
{
    const PetriExpression *final = graph->rule->net->final;
    bool holds = false;
    return final && petri_game_holds(petri_graph_game(graph, state), final, &holds, NULL) && holds;
}

bool petri_graph_decides(const PetriGraph *graph, uint32_t state, const PetriExpression *condition)
{
    return state < graph->first_omega ||
           (!graph->rule->hindrance &&
            !petri_counts_omega(condition, petri_graph_marking(graph, state)));
}

const PetriEdge *petri_graph_edges(const PetriGraph *graph, uint32_t state, size_t *count)
{
    g_assert(graph->inside->exploration.keeps_edges);
    PetriFan fan = petri_graph_fan(graph, state);
    *count = fan.expanded ? fan.count : 0;
    return *count > 0 ? graph->inside->edges + fan.first : NULL;
}

typedef struct {
    const PetriGraph *graph;
    PetriFan rest;
    PetriEdgeVisitor visit;
    void *data;
} Visit;

/* In a cover view a move leads to what its successor became, which only the edges know. */
static bool pass_move(const PetriMove *move, PetriCode next, void *data)
{
    Visit *visit = data;
    if (visit->graph->rule->view != PETRI_VIEW_COVER) {
        uint32_t target = petri_graph_find(visit->graph, next);
        return target == PETRI_NO_STATE || visit->visit(move, target, visit->data);
    }
    return visit->rest.count-- > 0 &&
           visit->visit(move, visit->graph->inside->edges[visit->rest.first++].target, visit->data);
}

void petri_graph_moves(const PetriGraph *graph, uint32_t state, PetriEdgeVisitor visit, void *data)
{
    petri_game_moves(petri_graph_game(graph, state), pass_move,
                     &(Visit){graph, petri_graph_fan(graph, state), visit, data}, NULL);
}
