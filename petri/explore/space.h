/* One thread's way from a state to its successors: through the token game, or over packed markings
 * if the net has been unfolded. Every search and every question of a graph goes through this. */
#pragma once

#include "petri/explore/packing.h"
#include "petri/game/game.h"

typedef struct {
    const PetriPacking *packing; /* or NULL */
    PetriGame *game;
    PetriMarking *unpacked;
    PetriCoder coder;
    uint64_t *packed;
    void *scratch;
    bool has_delays;

    /* The most tokens in any state that it has expanded: in all, and alike in one place. */
    PetriTokenCount most;
    bool *fired; /* by transition, after one for the moves that are no firings */
} PetriSpace;

/* Borrows all three. `context` is for the net's pure externs. */
PetriSpace *petri_space_new(const PetriRule *rule, const PetriPacking *packing, void *context);
void petri_space_free(PetriSpace *space);

/* Each result lasts until the space is next used. */

/* The state of a marking that has the game's code, or one of no words if it does not fit. */
PetriCode petri_space_state(PetriSpace *space, PetriCode marking);
const PetriMarking *petri_space_marking(PetriSpace *space, PetriCode state);
/* Loads the state into the game, and returns that. */
PetriGame *petri_space_game(PetriSpace *space, PetriCode state);

/* Appends the state's successors, but for some that its birth shows to be known. Fails without an
 * error if one outgrows the packing. */
bool petri_space_expand(PetriSpace *space, PetriCode state, PetriBirth birth, PetriSuccessors *list,
                        GError **error);

static inline void petri_space_note_fired(PetriSpace *space, const PetriSuccessors *list)
{
    bool *fired = space->fired;
    for (const PetriSuccessor *each = list->each, *end = each ? each + list->count : NULL;
         each < end; each++)
        fired[(uint32_t)(each->transition + 1)] = true;
}
