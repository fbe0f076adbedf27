#include "models/workflow/counters.h"

#include <gsl/gsl_statistics_double.h>

typedef struct {
    const double *of;
    size_t count;
} Charges;

static Charges charges_of(ModelCounters counters, const char *counter)
{
    unsigned number;
    if (!g_ptr_array_find_with_equal_func(counters.net->counters, counter, g_str_equal, &number))
        return (Charges){0};
    const GArray *charges = petri_simulation_charges(counters.simulation, number);
    return (Charges){(const void *)charges->data, charges->len};
}

size_t model_counter_keys(ModelCounters counters, const char *counter)
{
    return charges_of(counters, counter).count;
}

double model_counter_at(ModelCounters counters, const char *counter, size_t key)
{
    Charges charges = charges_of(counters, counter);
    return key < charges.count ? charges.of[key] : 0;
}

double model_counter_greatest(ModelCounters counters, const char *counter)
{
    Charges charges = charges_of(counters, counter);
    return charges.count > 0 ? gsl_stats_max(charges.of, 1, charges.count) : 0;
}
