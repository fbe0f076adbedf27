/* A run of states that one thread expands, with what it finds. All zero is an empty one. */
#pragma once

#include "petri/explore/frontier.h"
#include "petri/explore/inside.h"

enum { PETRI_SHARE_STATES = 1024 };

typedef struct {
    PetriFrontier states;

    uint32_t done; /* how many were expanded. It may end early for room, or at one that fails */
    bool failed;
    GError *fault; /* NULL if it failed by outgrowing the packing */
    struct {
        uint32_t end, edges; /* among the successors, and with those left out */
    } fans[PETRI_SHARE_STATES];
    PetriVerdict verdicts[PETRI_SHARE_STATES]; /* only if dead, or the net has conditions */
    PetriSuccessors successors;

    /* The successors again, dealt out by store. */
    uint32_t starts[PETRI_STORES + 1];
    PetriSought *sought;
    PetriAddress *addresses; /* once they have been looked up */
    uint32_t *places;        /* by successor: where it is among those */
    uint64_t *hashes;
    size_t capacity;
} PetriShare;

void petri_share_expand(PetriShare *share, const PetriGraph *graph, PetriSpace *space);
/* Finds or adds the successors that belong in one of the stores. */
void petri_share_look_up(PetriShare *share, const PetriStates *states, unsigned store);
/* Frees its memory, and leaves it empty. */
void petri_share_clear(PetriShare *share);
