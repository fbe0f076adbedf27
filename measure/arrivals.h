/* When the queries of an open load are due. The times depend on the seed and the rate alone, never
 * on how the system answers, and are those of a simulation's first replication. */
#pragma once

#include "sim/random.h"

typedef struct {
    double due_s; /* of the next query, from the start of the run */
    double mean_gap_s;
    SimRandom random;
} MeasureArrivals;

MeasureArrivals measure_arrivals_poisson(double rate_per_s, uint64_t seed);

/* Moves `due_s` on to the query after. */
void measure_arrivals_advance(MeasureArrivals *arrivals);
