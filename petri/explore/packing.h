/* An unfolded net whose markings are rows of bit fields, so that a few operations on a word test
 * or change all the cells in it.
 *
 * A cell that no firing changes has no field. The others have the same number of bits. Above a
 * field of more than one bit stands a spare bit, which shows a borrow or a carry. */
#pragma once

#include "petri/explore/successors.h"
#include "petri/game/unfold.h"

enum { PETRI_MAX_FIELD_BITS = 31 };

typedef struct PetriPacking PetriPacking;

/* Borrows `unfolding`. Its fields have at least `bits`. NULL if they would need too many. */
PetriPacking *petri_packing_new(const PetriUnfolding *unfolding, unsigned bits);
void petri_packing_free(PetriPacking *packing);

unsigned petri_packing_bits(const PetriPacking *packing);
bool petri_packing_has_delays(const PetriPacking *packing);
/* The words in a packed marking. */
size_t petri_packing_width(const PetriPacking *packing);

/* What each thread must lend to petri_packed_expand. */
size_t petri_packing_scratch_bytes(const PetriPacking *packing);

/* False if the marking does not fit. */
bool petri_pack(const PetriPacking *packing, const PetriMarking *marking, uint64_t *packed);
void petri_unpack(const PetriPacking *packing, const uint64_t *packed, PetriMarking *marking);

/* Appends the marking's successors, as petri_space_expand does, and counts its tokens: all of them,
 * and the most in a cell. False if a successor does not fit. */
bool petri_packed_expand(const PetriPacking *packing, const uint64_t *packed, PetriBirth birth,
                         void *scratch, PetriSuccessors *list, PetriTokenCount *tokens);
