/* The way from a graph's first state to another. For one thread at a time. */
#pragma once

#include "petri/explore/graph.h"

/* Playing its moves leads through its states. In a cover view that is not true of every path, since
 * where a count becomes ω depends on the markings before it. */
typedef struct {
    unsigned length;
    uint32_t *states; /* one more than the moves */
    GStrv moves;      /* as petri_print_move writes them */

    unsigned distance; /* the length of the shortest path, whether or not it can be played */
    bool is_shortest;  /* of the paths that can; false if there were too many to try */
} PetriWay;

PetriWay *petri_way_new(const PetriGraph *graph, uint32_t state);
void petri_way_free(PetriWay *way);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriWay, petri_way_free)
