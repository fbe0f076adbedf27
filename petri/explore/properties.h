/* What a graph proves of its net. A part of a graph proves less, and then some answers are open. */
#pragma once

#include "petri/explore/graph.h"

typedef enum { PETRI_OPEN, PETRI_NO, PETRI_YES } PetriAnswer;

PetriAnswer petri_has_deadlock(const PetriGraph *graph);
PetriAnswer petri_is_bounded(const PetriGraph *graph);
/* Whether some marking gives the net's condition of this number the value that was sought. */
PetriAnswer petri_is_found(const PetriGraph *graph, unsigned condition);

/* Each `state` is the first that shows the finding, or PETRI_NO_STATE. */

typedef struct {
    PetriTokenCount most; /* in the states of the graph */
    uint32_t state;       /* with the most in all */
} PetriBound;

typedef struct {
    PetriAnswer fires; /* in some marking */
    PetriAnswer live;  /* from every marking it can come to fire */
    uint32_t state;    /* from which it never can */
} PetriLiveness;

typedef struct {
    PetriBound *bounds;           /* by place */
    PetriLiveness *transitions;   /* by transition */
    PetriAnswer quasi_live, live; /* every transition fires, and is live */

    PetriAnswer has_home;   /* a marking that can be reached from every other */
    PetriAnswer reversible; /* the initial marking is one */
    uint32_t home_count, first_home;
    uint32_t no_return;  /* from which the initial marking cannot be reached */
    PetriAnswer can_end; /* from every marking, in one where `final` holds */
    uint32_t trap;       /* among markings that have moves, and lead only to each other */
    uint32_t components, terminal_components;
} PetriProperties;

/* The graph has kept its edges. */
PetriProperties *petri_properties_new(const PetriGraph *graph);
void petri_properties_free(PetriProperties *properties);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriProperties, petri_properties_free)
