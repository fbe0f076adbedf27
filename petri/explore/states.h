/* The states found so far, numbered in the order of adding.
 *
 * Their codes are dealt among several stores by hash, so that threads can fill different ones at
 * once. A code in a store becomes a state when petri_states_admit gives it a number. */
#pragma once

#include "petri/explore/store.h"

#define PETRI_NO_STATE UINT32_MAX
#define PETRI_MAX_STATES UINT32_C(4000000000)

enum { PETRI_STORES = 8 };

/* Where a code is: its position times PETRI_STORES, plus the number of its store. */
typedef uint32_t PetriAddress;

typedef struct {
    uint32_t count;
    size_t capacity, words; /* in all codes */
    PetriAddress *addresses;
    uint32_t *parents; /* the state from which each was first reached */
    uint32_t admitted[PETRI_STORES];
    PetriStore *stores[PETRI_STORES];
    size_t width;

    /* The state at each address. Only counting needs none, so they are noted when asked for. */
    uint32_t *numbers;
    size_t noted, number_capacity;
} PetriStates;

/* `width` is as for a store. */
void petri_states_init(PetriStates *states, size_t width);
void petri_states_clear(PetriStates *states);

/* The memory that it takes once `more` are added, but for their codes if those differ in length. */
size_t petri_states_size_bytes(const PetriStates *states, size_t more);

static inline unsigned petri_store_for(uint64_t hash)
{
    return (hash >> 16) % PETRI_STORES;
}

/* These three are for when no other thread has a store. */

/* Adds one that is not there, and returns its number. */
uint32_t petri_states_append(PetriStates *states, PetriCode code, uint32_t parent);
/* Its number, or PETRI_NO_STATE. */
uint32_t petri_states_find(PetriStates *states, PetriCode code, uint64_t hash);
/* It lasts until the next is added. */
PetriCode petri_states_code(const PetriStates *states, uint32_t state);

/* Makes room to admit so many. */
void petri_states_reserve(PetriStates *states, size_t more);

static inline bool petri_states_has(const PetriStates *states, PetriAddress address)
{
    return address / PETRI_STORES < states->admitted[address % PETRI_STORES];
}

/* Numbers the oldest code in its store that is not a state yet. */
static inline void petri_states_admit(PetriStates *states, PetriAddress address, size_t length,
                                      uint32_t parent)
{
    states->admitted[address % PETRI_STORES]++;
    states->words += length;
    states->addresses[states->count] = address;
    states->parents[states->count++] = parent;
}

/* Turns the addresses of states into their numbers. */
void petri_states_number(PetriStates *states, uint32_t *addresses, size_t count);

/* Takes the codes that are not states out of the stores. */
void petri_states_settle(PetriStates *states);
