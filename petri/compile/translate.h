/* A simulation's code as C.
 *
 * The text has the net's structure and nothing else. No name or other text of the user's is in it,
 * and every number but -1, 0 and 1 comes from a table, so nets that differ in their rates and sizes
 * share it. It works on the same tokens as the interpreter, and can take over at any pause. */
#pragma once

#include "petri/run/state.h"

typedef struct {
    GString *text;      /* defines `loop` and `handlers`, as compile/native.h has them */
    GArray *constants;  /* of PetriWord: the simulation's numbers and addresses */
    GPtrArray *entries; /* the instruction from which each of the handlers runs */
} PetriTranslation;

PetriTranslation petri_translate(const PetriSimulation *simulation);
void petri_translation_clear(PetriTranslation *translation);
