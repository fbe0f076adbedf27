/* What tokens, variables and registers are made of. */
#pragma once

#include <stdint.h>

/* A real is finite and never minus zero. */
typedef union {
    int64_t whole;
    double real;
    void *pointer; /* only in a simulation's registers */
} PetriWord;

/* A C function that a net calls. It gets the simulation's context, and returns NULL or why it has
 * no result. */
typedef const char *(*PetriCall)(void *context, const PetriWord *arguments, PetriWord *result);
