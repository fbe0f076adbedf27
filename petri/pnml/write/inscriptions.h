/* What the arcs of a symmetric net hold. Loops over constants are unrolled, and names give way to
 * their values, so that each arc is a sum of tuples of terms. */
#pragma once

#include "petri/pnml/write/terms.h"

/* Equal tokens on an arc or in a marking. */
typedef struct {
    unsigned place;
    int64_t count;
    PetriTerm *terms;
} PetriItem;

typedef struct {
    const char *id, *sort_id;
    unsigned width;
    bool declares; /* its product, or dot, which no earlier place has */
    const PetriSort **sorts;
} PetriSortedPlace;

typedef struct {
    PetriDocument *document;
    PetriSignature signature;
    PetriSortedPlace *places;
    GHashTable *products;           /* their ids, by those of their members */
    const PetriExpression **values; /* by variable: what it stands for, unless an arc binds it */
    GArray *taken, *given;          /* of PetriItem */
    unsigned statements_left;
} PetriSymmetric;

/* Binds the transition's variables, and fills in `taken` and `given`. False if a symmetric net
 * cannot do what it does. */
bool petri_inscribe(PetriSymmetric *writer, const PetriRoutineRule *routine);

/* In terms of what the arcs bind. NULL if it counts, draws or calls. */
const PetriExpression *petri_resolve(const PetriSymmetric *writer,
                                     const PetriExpression *expression);
