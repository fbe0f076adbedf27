/* Counts of ω in a cover view: how they arise along a way, and what they leave undecided. */
#pragma once

#include "petri/game/code.h"

/* Comparing each marking with its whole way would take the square of the length, so it is compared
 * with this many before it. One whose distance along the way is a multiple of this is compared with
 * the earlier such ones too; by Dickson's lemma no way can then go on finding new markings. */
enum { PETRI_COVER_WINDOW = 256 };

/* If `next` has every token of `earlier`, those of which it has more become ω. Returns whether any
 * count changed. */
bool petri_accelerate(PetriMarking *next, const PetriMarking *earlier);

/* The marking after that many moves of a way. It need last only until the next call. */
typedef const PetriMarking *(*PetriWayMarking)(unsigned moves, void *data);

/* Does that for the marking that move number `moves` of a way leads to. */
bool petri_accelerate_along(PetriMarking *next, unsigned moves, PetriWayMarking earlier,
                            void *data);

/* Whether the expression, which may be NULL, counts a place that has ω in the marking. Its value
 * there then says nothing of the net. */
bool petri_counts_omega(const PetriExpression *expression, const PetriMarking *marking);
