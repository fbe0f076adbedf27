/* Something that watches one simulation from start to end, on that simulation's thread. */
#pragma once

#include "petri/simulation.h"

/* What a firing does, in the order of its actions, after `fire` has seen it. */
typedef struct {
    /* Asked of each place before the run. `give` and `sweep` see only the places that it wants. */
    bool (*wants)(const PetriNet *net, const PetriPlace *place, void *data);
    void (*give)(const PetriPlace *place, const PetriWord *words, double delay, void *data);
    /* Each token that a `take all` or a `cancel all` removes, before the block runs for it. When
     * the statement is over, `words` is NULL. */
    void (*sweep)(const PetriPlace *place, const PetriWord *words, void *data);
    void (*observe)(unsigned monitor, double value, void *data);
} PetriTaps;

typedef struct {
    /* The net and the simulation may be looked at until `stop` returns. */
    void (*start)(const PetriNet *net, const PetriSimulation *simulation, void *data);
    PetriTracer fire;
    void (*stop)(void *data);
    void *data;
    const PetriTaps *taps; /* may be NULL; they need petri_tap */
} PetriFollower;

/* In all of these `follower` may be NULL. */

/* Adds calls of the follower's taps, if it has any, to the net's actions. The net then runs as it
 * did before, but may serve only that follower's simulation. */
void petri_tap(const PetriFollower *follower, PetriNet *net);
/* As petri_simulation_new. */
PetriSimulation *petri_follow(const PetriFollower *follower, const PetriNet *net,
                              PetriSimulationOptions options, GError **error);
/* Call it before the simulation is freed. */
void petri_unfollow(const PetriFollower *follower);
