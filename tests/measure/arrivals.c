#include "measure/arrivals.h"
#include "tests/harness.h"

#include <math.h>

TEST(the_users_of_a_closed_load_ask_in_order_of_time_until_none_is_left)
{
    MeasureArrivals arrivals = measure_arrivals_closed();
    CU_ASSERT(isinf(arrivals.due_s));
    static const double given_s[] = {3, 1, 4, 1}, wanted_s[] = {1, 1, 2, 3, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(given_s); i++)
        measure_arrivals_expect(&arrivals, given_s[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(wanted_s); i++) {
        ASSERT_NEAR(arrivals.due_s, wanted_s[i], 0);
        measure_arrivals_advance(&arrivals);
        if (i == 1)
            measure_arrivals_expect(&arrivals, 2);
    }
    CU_ASSERT(isinf(arrivals.due_s));
    measure_arrivals_clear(&arrivals);
}
