#include "measure/arrivals.h"

#include <math.h>

MeasureArrivals measure_arrivals_poisson(double rate_per_s, uint64_t seed)
{
    MeasureArrivals arrivals = {0, 1 / rate_per_s, sim_random_stream(seed, 0, "arrivals"), NULL};
    measure_arrivals_advance(&arrivals);
    return arrivals;
}

MeasureArrivals measure_arrivals_closed(void)
{
    return (MeasureArrivals){INFINITY, .users = g_sequence_new(g_free)};
}

void measure_arrivals_clear(MeasureArrivals *arrivals)
{
    g_clear_pointer(&arrivals->users, g_sequence_free);
}

static int earliest_first(const void *first, const void *second, void *data G_GNUC_UNUSED)
{
    const double *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

void measure_arrivals_expect(MeasureArrivals *arrivals, double due_s)
{
    g_sequence_insert_sorted(arrivals->users, g_memdup2(&due_s, sizeof due_s), earliest_first,
                             NULL);
    arrivals->due_s = fmin(arrivals->due_s, due_s);
}

void measure_arrivals_advance(MeasureArrivals *arrivals)
{
    if (!arrivals->users) {
        arrivals->due_s += arrivals->mean_gap_s * sim_random_exponential(&arrivals->random);
        return;
    }
    g_sequence_remove(g_sequence_get_begin_iter(arrivals->users));
    GSequenceIter *next = g_sequence_get_begin_iter(arrivals->users);
    arrivals->due_s =
        g_sequence_iter_is_end(next) ? INFINITY : *(const double *)g_sequence_get(next);
}
