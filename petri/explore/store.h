/* A set of codes, each with its position in the order of adding. For one thread at a time. */
#pragma once

#include "petri/game/code.h"
#include "sim/random.h"

#define PETRI_NOT_STORED UINT32_MAX

typedef struct PetriStore PetriStore;

/* `width` is the number of words in every code, or 0 if they differ. */
PetriStore *petri_store_new(size_t width);
void petri_store_free(PetriStore *store);

/* The memory that the hash table of so many codes takes. */
size_t petri_store_table_bytes(size_t count);

/* It lasts until the next is added. */
PetriCode petri_store_code(const PetriStore *store, uint32_t position);

/* Its position, or PETRI_NOT_STORED. */
uint32_t petri_store_find(const PetriStore *store, PetriCode code, uint64_t hash);

typedef struct {
    uint64_t hash;
    uint32_t start, length; /* of the code, among some words */
} PetriSought;

/* Gives the position of each, after adding it if it is new. Much quicker for many than for each. */
void petri_store_add(PetriStore *store, const PetriSought *sought, size_t count,
                     const uint64_t *words, uint32_t *positions);

/* Forgets all but the first so many. */
void petri_store_truncate(PetriStore *store, uint32_t count);

/* A store goes by the bits from 24 up. */
static inline uint64_t petri_code_hash(PetriCode code)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < code.length; i++)
        hash = sim_random_fold(hash ^ code.words[i]) + 1;
    return hash * SIM_RANDOM_GOLDEN;
}
