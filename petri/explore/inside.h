/* The inside of a graph, shared by the files of this folder. */
#pragma once

#include "petri/explore/graph.h"

/* A state's part of the edges. */
typedef struct {
    uint64_t first : 36, count : 27, expanded : 1;
} PetriFan;

struct PetriGraphInside {
    PetriExploration exploration;
    gint64 deadline_us;
    PetriUnfolding *unfolding;
    PetriPacking *packing;
    GPtrArray *contexts, *spaces; /* by thread */

    PetriStates states;
    uint32_t expanded; /* how many; outside a cover view, they are the first */
    PetriEdge *edges;
    PetriFan *fans; /* by state, as far as `fan_count`, if edges are kept */
    size_t edge_capacity, fan_count;

    /* How many levels are expanded, and the first state past the next, if levels are limited. */
    uint64_t levels;
    uint32_t level_end;

    /* NULL, unless the graph has been renumbered: where in `states` each state is, which state each
     * of those is, and each state's parent. */
    uint32_t *stored, *numbers, *parents;
    size_t search_bytes; /* what the search has besides the graph */
};

/* What a search learns of a state besides its successors. */
typedef struct {
    bool ended;
    uint64_t found; /* a bit for each condition */
} PetriVerdict;

/* graph.c */

PetriFan petri_graph_fan(const PetriGraph *graph, uint32_t state);
/* Loads the state into the first thread's game, and returns that. */
PetriGame *petri_graph_game(const PetriGraph *graph, uint32_t state);
/* In a cover view, the state from which the search came to it. */
uint32_t petri_graph_discoverer(const PetriGraph *graph, uint32_t state);

/* record.c: what both searches do with a state. */

/* On any thread. `dead` is whether the state has no move. */
bool petri_judge_state(const PetriGraph *graph, PetriSpace *space, PetriCode state, bool dead,
                       PetriVerdict *verdict, GError **error);

void petri_record_verdict(PetriGraph *graph, uint32_t state, bool dead, PetriVerdict verdict);
/* `targets` goes with `successors`. The caller then adds them to the count of edges. */
void petri_record_edges(PetriGraph *graph, uint32_t state, const PetriSuccessor *successors,
                        const uint32_t *targets, size_t count);
/* Takes over `fault`. */
void petri_record_fault(PetriGraph *graph, uint32_t state, GError *fault);

/* On any thread. */
bool petri_has_time(const PetriGraph *graph);
/* Whether there is memory for so many more states and edges, time, and the wish to go on. If not,
 * it sets the graph's end. */
bool petri_may_go_on(PetriGraph *graph, size_t more_states, size_t more_edges);

/* Each search starts from the graph's one state, and sets its end. */

/* breadth.c: false if a marking outgrew the packing. */
bool petri_search_breadth_first(PetriGraph *graph, uint64_t most_states);

/* cover.c */
void petri_search_cover(PetriGraph *graph, uint64_t most_states);

/* renumber.c: numbers the states of a cover view breadth first, and finds the nearest findings. */
typedef struct {
    uint64_t found;
    bool dead, ended;
    bool grew; /* a count became ω on some move to it */
} PetriCoverState;

void petri_renumber(PetriGraph *graph, const PetriCoverState *by_stored);
