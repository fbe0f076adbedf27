#include "measure/arrivals.h"

MeasureArrivals measure_arrivals_poisson(double rate_per_s, uint64_t seed)
{
    MeasureArrivals arrivals = {0, 1 / rate_per_s, sim_random_stream(seed, 0, "arrivals")};
    measure_arrivals_advance(&arrivals);
    return arrivals;
}

void measure_arrivals_advance(MeasureArrivals *arrivals)
{
    arrivals->due_s += arrivals->mean_gap_s * sim_random_exponential(&arrivals->random);
}
