/* A file of timestamps is refused, or gives times that are finite. */
#include "models/parts/traffic/timestamps.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    g_autoptr(GError) error = NULL;
    bool are_dates = false;
    g_autoptr(GArray) times_s =
        model_timestamps_read(fuzz_file("times", bytes, size_bytes), &are_dates, &error);
    fuzz_check_outcome(times_s != NULL, error);
    for (unsigned i = 0; times_s && i < times_s->len; i++)
        g_assert(isfinite(g_array_index(times_s, double, i)));
    return 0;
}
