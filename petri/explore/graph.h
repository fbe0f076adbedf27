/* A net's reachability or coverability graph, or as much of it as the limits allow.
 *
 * State 0 is the initial one. The states are numbered breadth first, so the lowest that has some
 * property is also the nearest. Nothing depends on the number of threads, unless the time runs out.
 * docs/states.md says what is counted. */
#pragma once

#include "petri/explore/space.h"
#include "petri/explore/states.h"

enum { PETRI_MAX_CONDITIONS = 64 };

typedef struct {
    uint64_t states, edges, expanded;
    size_t size_bytes;
} PetriGrowth;

typedef struct {
    PetriView view;
    double tick; /* as for petri_rule_new */

    /* 0 sets no limit. */
    uint64_t most_states;
    size_t most_bytes;
    double most_seconds;
    uint64_t most_levels; /* to expand, the initial state's among them; it may do a batch more */

    unsigned threads; /* 0 for one per processor */
    bool keeps_edges; /* which petri_graph_edges and petri_properties_new need */
    /* For each of the net's conditions, the value to look for. */
    const bool *sought;
    bool stops_when_found; /* once each has been */

    /* These may be NULL. Each thread has a context for the net's pure externs. */
    void *(*new_context)(void *data);
    void (*free_context)(void *context);
    /* Called on the caller's thread; false stops the search. */
    bool (*progress)(PetriGrowth growth, void *data);
    void *data;
} PetriExploration;

typedef enum {
    PETRI_EXPLORED, /* the graph is complete */
    PETRI_ALL_FOUND,
    PETRI_LEVELS_DONE,
    PETRI_STATE_LIMIT,
    PETRI_MEMORY_LIMIT,
    PETRI_TIME_LIMIT,
    PETRI_INTERRUPTED,
    PETRI_FAULTED, /* a move of the state `faulty` fails */
} PetriEnd;

typedef struct {
    uint32_t target, transition; /* PETRI_NO_TRANSITION if the move is no firing */
} PetriEdge;

typedef struct PetriGraphInside PetriGraphInside;

typedef struct {
    PetriRule *rule;
    PetriEnd end;
    uint32_t states;
    uint64_t edges; /* from the states that were expanded */
    size_t size_bytes;

    /* What the expanded states show. A state that there is none of is PETRI_NO_STATE. A
     * "first" is the first that petri_graph_decides, if any is. */
    PetriTokenCount most; /* in a marking, and alike in one place */
    bool *fired;          /* by transition */
    uint64_t dead_count,
        ended_count; /* states with no move: deadlocks, and those where `final` holds */
    uint32_t first_deadlock, first_ended;
    uint32_t *found;      /* by condition: the first state in which it has the value sought */
    uint32_t first_omega; /* in a cover view */
    uint32_t faulty;
    GError *fault;

    PetriGraphInside *inside;
} PetriGraph;

/* Borrows `net`. Fails only if it cannot be explored at all. */
PetriGraph *petri_explore(const PetriNet *net, const PetriExploration *exploration, GError **error);
void petri_graph_free(PetriGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriGraph, petri_graph_free)

/* The questions below are for one thread at a time. */

/* It lasts until the next question. */
const PetriMarking *petri_graph_marking(const PetriGraph *graph, uint32_t state);
/* The state with the marking that has this code in the game, or PETRI_NO_STATE. */
uint32_t petri_graph_find(const PetriGraph *graph, PetriCode marking);
/* The state before it on a shortest path, or PETRI_NO_STATE. */
uint32_t petri_graph_parent(const PetriGraph *graph, uint32_t state);
/* Whether all its successors are in the graph. */
bool petri_graph_is_expanded(const PetriGraph *graph, uint32_t state);
/* Whether the net's `final` holds there. */
bool petri_graph_is_final(const PetriGraph *graph, uint32_t state);
/* False if ω may mislead as to whether the net has such a marking, or as to the value there of the
 * condition, which may be NULL. */
bool petri_graph_decides(const PetriGraph *graph, uint32_t state, const PetriExpression *condition);

/* None, if the state is not expanded. */
const PetriEdge *petri_graph_edges(const PetriGraph *graph, uint32_t state, size_t *count);

/* Visits each move that leads to a state of the graph, in the game's order, until `visit` returns
 * false. It must ask the graph nothing. A state that is not expanded may have some. */
typedef bool (*PetriEdgeVisitor)(const PetriMove *move, uint32_t target, void *data);
void petri_graph_moves(const PetriGraph *graph, uint32_t state, PetriEdgeVisitor visit, void *data);

/* The moves of the way to `state`, as way.h has them. */
GStrv petri_graph_trace(const PetriGraph *graph, uint32_t state);
