/* When a load's queries are due, in seconds from the start of the run. */
#pragma once

#include "sim/random.h"

#include <glib.h>

#define MEASURE_NONE_DUE "no query was due in so short a run; raise the rate or the duration"

typedef struct {
    double due_s; /* of the next query; INFINITY while every user waits for an answer */
    double mean_gap_s;
    SimRandom random;
    GSequence *users; /* when each one with no query out is due; NULL in an open load */
} MeasureArrivals;

/* An open load, which owns no memory. The times depend on the seed and the rate alone, never on
 * how the system answers, and are those of a simulation's first replication. */
MeasureArrivals measure_arrivals_poisson(double rate_per_s, uint64_t seed);

/* A closed load, with no users yet. */
MeasureArrivals measure_arrivals_closed(void);

void measure_arrivals_clear(MeasureArrivals *arrivals);

/* A user of a closed load, new or back from a query, will ask at `due_s`. */
void measure_arrivals_expect(MeasureArrivals *arrivals, double due_s);

/* Moves `due_s`, which is finite, on to the query after. */
void measure_arrivals_advance(MeasureArrivals *arrivals);
