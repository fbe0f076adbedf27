/* The counters of a workflow's net, by name. An edited net that lacks one has charged nothing. */
#pragma once

#include "petri/simulation.h"

typedef struct {
    const PetriNet *net;
    const PetriSimulation *simulation;
} ModelCounters;

/* One more than the highest key that was charged. */
size_t model_counter_keys(ModelCounters counters, const char *counter);
double model_counter_at(ModelCounters counters, const char *counter, size_t key);
double model_counter_greatest(ModelCounters counters, const char *counter);

/* Of a counter without keys. */
static inline double model_counter(ModelCounters counters, const char *counter)
{
    return model_counter_at(counters, counter, 0);
}
