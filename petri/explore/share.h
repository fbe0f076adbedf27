/* A run of states that one thread expands, with what it finds. It has its own copy of them, so
 * that the graph can grow meanwhile. All zero is an empty one. */
#pragma once

#include "petri/explore/inside.h"

enum { PETRI_SHARE_STATES = 512 };

typedef struct {
    uint32_t first, count;
    size_t starts[PETRI_SHARE_STATES + 1]; /* of their codes */
    uint64_t *words;
    size_t word_capacity;
    PetriBirth births[PETRI_SHARE_STATES];

    uint32_t done; /* how many are expanded. It may pause for room, or stop at one that fails */
    bool failed;
    GError *fault; /* NULL if it failed by outgrowing the packing */
    struct {
        uint32_t end, edges; /* among the successors, and with those left out */
        PetriVerdict verdict;
    } results[PETRI_SHARE_STATES];

    /* Of the states that were expanded last. */
    PetriSuccessors successors;
    uint64_t *hashes;
    size_t hash_capacity;
} PetriShare;

/* `births` are those of the states, or NULL. */
void petri_share_fill(PetriShare *share, const PetriStates *states, uint32_t first, uint32_t count,
                      const PetriBirth *births);
/* Expands the states from `done` on. */
void petri_share_expand(PetriShare *share, const PetriGraph *graph, PetriSpace *space);
void petri_share_clear(PetriShare *share);
