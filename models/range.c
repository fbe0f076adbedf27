#include "models/range.h"

#include "base/error.h"
#include "base/quantity.h"

bool model_parse_in_range(const char *text, ModelRange range, double *number, GError **error)
{
    BaseQuantity quantity = {0};
    if (!base_parse_quantity(text, BASE_NUMBER | (range.is_share ? BASE_SHARE : 0), &quantity,
                             error))
        return false;
    *number = quantity.value;
    if (*number >= range.least && *number <= range.most)
        return true;
    if (range.is_share)
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "\"%s\" is not a share from %g%% to %g%%",
                    text, 100 * range.least, 100 * range.most);
    else
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "\"%s\" is not a number from %g to %g",
                    text, range.least, range.most);
    return false;
}
