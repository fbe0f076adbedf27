/* Shorthand for the tests of exploring. */
#pragma once

#include "petri/explore/properties.h"
#include "tests/petri/nets.h"

/* Explores a net that must allow it, keeping the edges, and on one thread unless told otherwise.
 * The graph owns the net. */
PetriGraph *graphs_explore(const char *text, PetriExploration exploration);

/* The marking, and the moves that lead to it, with "; " between items. The harness owns them. */
const char *graphs_marking(const PetriGraph *graph, uint32_t state);
const char *graphs_trace(const PetriGraph *graph, uint32_t state);

/* A small net with plain tokens or two colours, and a seeded mix of weights, read, inhibitor, reset
 * and cancel arcs, priorities, draws and delays. The caller frees the text. */
char *graphs_random_net(uint64_t seed);
