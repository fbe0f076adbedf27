/* Which transitions can stand in each other's way, judged from the net alone.
 *
 * A transition is *direct* if nothing can object to its firing as soon as a token completes one of
 * its bindings: it has no competitor, no inhibitor and no superior on its input places, and the
 * binding found first is the oldest. A simulator matches such a transition's tokens as they
 * arrive, and stores only those that must wait. */
#pragma once

#include "petri/net.h"

/* One way in which a transition depends on a place's tokens. */
typedef struct {
    const PetriTransition *transition;
    PetriPattern pattern;
    const PetriArc *arc; /* NULL for a "take all" or a "cancel all" */
    PetriArcKind kind;
} PetriUse;

typedef struct {
    unsigned level; /* 1 for the highest priority, 2 for the next, and so on */
    bool direct;
    bool contested; /* a transition of its priority may want a token that it wants */
    GPtrArray *uses;
} PetriTransitionRole;

typedef struct {
    unsigned level; /* that of its direct transitions; 0 if it has none */
    bool cancelled; /* its tokens may be removed before they are ready */
    GPtrArray *uses;
} PetriPlaceRole;

typedef struct {
    PetriTransitionRole *transitions; /* by number */
    PetriPlaceRole *places;
} PetriConflicts;

PetriConflicts petri_conflicts(PetriArena *arena, const PetriNet *net);

/* Whether the two may want the same token at the same priority, one of them to remove it. */
bool petri_uses_compete(const PetriUse *a, const PetriUse *b);

/* Whether firing it may change a count that it depends on, or it has a `least`. Then even bindings
 * that share no token must fire in their order. */
bool petri_bindings_interact(const PetriTransition *transition);

/* Adds each count on which its being enabled depends, apart from the guards, to `counts`. */
void petri_collect_unguarded_counts(const PetriTransition *transition, GPtrArray *counts);

/* Each "take all" and "cancel all", at any depth. The caller frees the array. */
GPtrArray *petri_list_sweeps(const PetriStatement *body);
