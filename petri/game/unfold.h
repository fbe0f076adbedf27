/* A coloured net as a place/transition net with the same graph: a cell for each value that a place
 * may come to hold, and a ground transition for each binding that those allow.
 *
 * The values are found by matching from the initial marking, as if each were there any number of
 * times. So a net with a counter has no end of them, and is not unfolded. */
#pragma once

#include "petri/game/game.h"

typedef struct {
    const PetriShape *shape;
    const PetriWord *words;
    int64_t initial;
} PetriCell;

/* What a ground transition has to do with one cell. */
typedef struct {
    unsigned cell;
    int64_t least, below; /* it needs from `least` tokens to fewer than `below`, which may be ω */
    int64_t taken;
    bool emptied; /* after that, and before the giving */
    int64_t given;
} PetriTouch;

typedef struct {
    const PetriTransition *transition; /* NULL where a token becomes ready */
    const char *label;                 /* as petri_print_move has it */
    unsigned touch_count;
    const PetriTouch *touches;
} PetriGround;

typedef struct {
    PetriArena *arena;
    const PetriRule *rule;
    GArray *cells;   /* of PetriCell, by bag and then by value */
    GArray *grounds; /* of PetriGround */
} PetriUnfolding;

/* Borrows `rule`, which is untimed; `context` is for the net's pure externs. Fails, naming the
 * cause, if the net has no such form within that many cells and ground transitions. */
PetriUnfolding *petri_unfold(const PetriRule *rule, void *context, unsigned most_cells,
                             unsigned most_grounds, GError **error);
/* The same, but fails too once `patience` runs out. */
PetriUnfolding *petri_unfold_while(const PetriRule *rule, void *context, unsigned most_cells,
                                   unsigned most_grounds, PetriPatience patience, GError **error);
void petri_unfolding_free(PetriUnfolding *unfolding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriUnfolding, petri_unfolding_free)
