/* What translate.c, steps.c and operands.c share.
 *
 * In the text, register 70 is the word `r70` or the token `t70`, instruction 12 has the label
 * `i12`, and `k` is the table of constants. The code goes to `next` when it ends or fails. */
#pragma once

#include "petri/compile/translate.h"
#include "petri/run/agenda.h"

typedef struct {
    const PetriSimulation *simulation;
    PetriTranslation translation;
    PetriArena *arena; /* for operands */
    bool *handed;      /* by place: whether a firing may hand a token over to it */

    /* The function in hand. */
    GString *body;
    bool *words, *tokens; /* by register: whether it is used as one */
    bool unmade;          /* the arriving token is only words, until it is stored */
    GPtrArray *in_hand;   /* the stores for which the firing may have a token in hand */
} PetriWriter;

/* operands.c: each text lasts as long as the writer. */

void petri_write(PetriWriter *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);

const char *petri_c_word(PetriWriter *writer, int32_t number);
const char *petri_c_token(PetriWriter *writer, int32_t number);
/* A PetriWord. */
const char *petri_c_constant(PetriWriter *writer, int64_t whole);
const char *petri_c_pointer(PetriWriter *writer, const void *address);
/* An array of the tokens in the instruction's list. */
const char *petri_c_tokens(PetriWriter *writer, const PetriInstruction *instruction);

/* Sets `bucket` to that of the instruction's key. Returns whether it may be NULL. */
bool petri_write_lookup(PetriWriter *writer, const PetriInstruction *instruction);
/* Sets it to that of a token's words, which is made if there is none. */
void petri_write_home(PetriWriter *writer, PetriIndex *index, const char *token);

/* Copies a token's words to the registers after its own. */
void petri_write_unpack(PetriWriter *writer, int32_t token, unsigned width);
/* Makes a token of the registers in `words` or, if that is NULL, of those after its own. */
void petri_write_new(PetriWriter *writer, const PetriInstruction *at, const PetriStore *store,
                     int32_t token, const int32_t *words);

/* steps.c */

/* Whether the instruction gives a token that can go to its place's code without being made. */
bool petri_may_hand_over(const PetriSimulation *simulation, const PetriInstruction *instruction);
void petri_write_step(PetriWriter *writer, const PetriInstruction *self);
