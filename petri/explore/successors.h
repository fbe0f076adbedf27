/* The successors of some states, end to end. All zero is an empty list. */
#pragma once

#include "petri/game/code.h"

#define PETRI_NO_TRANSITION UINT32_MAX

typedef struct {
    uint32_t end;        /* of its code, among the words */
    uint32_t transition; /* or PETRI_NO_TRANSITION, if the move is no firing */
    uint32_t move;       /* its number in a packing */
} PetriSuccessor;

/* How a breadth-first search first came to a state.
 *
 * Say that t led from p to it, and that u is independent of t. Then u leads from the state to where
 * t leads from u(p). If u(p) is an older state, it is expanded sooner, so that successor is known
 * without being made. Most are, and leaving them out changes neither the states nor their order. */
typedef struct {
    uint64_t younger; /* a bit, modulo 64, for t and each move from p to a later state */
    uint32_t move;    /* t */
} PetriBirth;

#define PETRI_UNKNOWN_BIRTH ((PetriBirth){UINT64_MAX, 0})

typedef struct {
    PetriSuccessor *each;
    uint64_t *words;
    size_t count, used, capacity, word_capacity;
    size_t left_out; /* for being known from a birth */
} PetriSuccessors;

static inline void petri_successors_reserve(PetriSuccessors *list, size_t more, size_t more_words)
{
    if (list->count + more > list->capacity) {
        list->capacity = 2 * (list->count + more);
        list->each = g_renew(PetriSuccessor, list->each, list->capacity);
    }
    if (list->used + more_words > list->word_capacity) {
        list->word_capacity = 2 * (list->used + more_words);
        list->words = g_renew(uint64_t, list->words, list->word_capacity);
    }
}

static inline PetriCode petri_successor_code(const PetriSuccessors *list, size_t number)
{
    size_t start = number > 0 ? list->each[number - 1].end : 0;
    return (PetriCode){list->words + start, list->each[number].end - start};
}

static inline void petri_successors_clear(PetriSuccessors *list)
{
    g_free(list->each);
    g_free(list->words);
}
