/* Any text is refused, or is a finite quantity that is printed in a form which reads back. */
#include "base/quantity.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

static void check_printed_time(double time_s)
{
    g_autoptr(GString) text = g_string_new(base_format_time(time_s).text);
    g_string_replace(text, ",", "", 0);
    BaseQuantity again;
    g_assert(base_parse_quantity(text->str, BASE_TIME | BASE_SIGNED, &again, NULL));
    g_assert(fabs(again.value - time_s) <= 0.01 * fabs(time_s));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    if (size_bytes == 0)
        return 0;
    unsigned accepted = (bytes[0] % 63 + 1) | (bytes[0] >= 128 ? BASE_SIGNED : 0);
    g_autofree char *text = g_strndup((const char *)bytes + 1, size_bytes - 1);
    g_autoptr(GError) error = NULL, whole_error = NULL;
    BaseQuantity quantity = {0};
    bool is_read = base_parse_quantity(text, accepted, &quantity, &error);
    fuzz_check_outcome(is_read, error);
    g_assert(!is_read || (isfinite(quantity.value) && quantity.dimension & accepted &&
                          (quantity.value >= 0 || accepted & BASE_SIGNED)));
    if (is_read && quantity.dimension == BASE_TIME && fabs(log10(fabs(quantity.value))) < 300)
        check_printed_time(quantity.value);

    guint64 whole = 0;
    is_read = base_parse_whole(text, 1, G_MAXINT64, &whole, &whole_error);
    fuzz_check_outcome(is_read, whole_error);
    g_assert(!is_read || (whole >= 1 && whole <= G_MAXINT64));
    return 0;
}
