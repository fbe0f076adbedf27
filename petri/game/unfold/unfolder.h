/* An unfolding that is being made, shared by unfold.c and the files of this folder. */
#pragma once

#include "petri/game/inside.h"
#include "petri/game/unfold.h"

typedef struct {
    PetriUnfolding *unfolding;
    PetriGame *game;     /* its marking has ω of every value found */
    PetriMarking *found; /* values that are yet to be added to it */
    unsigned cell_count, most_cells, most_grounds;
    uint64_t firings_left;
    unsigned *first_cell; /* by bag */
    GArray *touches;      /* of the ground transition in hand */
} PetriUnfolder;

/* unfold.c: these fail the game, and return false. The transition is the one in hand. */
bool petri_refuse_unfolding(const PetriUnfolder *unfolder, BasePosition at, const char *name,
                            const char *reason);
bool petri_refuse_transition(const PetriUnfolder *unfolder, const char *reason);
bool petri_refuse_bindings(const PetriUnfolder *unfolder);

/* cells.c */
bool petri_make_cells(PetriUnfolder *unfolder, const PetriMarking *initial);

/* grounds.c, once there are cells */
bool petri_make_grounds(PetriUnfolder *unfolder);
