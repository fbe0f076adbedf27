#include "cli/report/point.h"

BaseText cli_plain_number(const char *value)
{
    BaseText out = {""};
    BaseQuantity quantity;
    guint64 whole;
    if (g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT64, &whole, NULL))
        g_snprintf(out.text, sizeof out.text, "%" G_GUINT64_FORMAT, whole);
    else if (base_parse_quantity(value, PLAN_ANY_DIMENSION, &quantity, NULL))
        /* With fewer digits than a unit's rounding. */
        g_ascii_formatd(out.text, sizeof out.text, "%.15g", quantity.value);
    return out;
}

void cli_add_point_json(JsonBuilder *json, const PlanGrid *grid, size_t point)
{
    cli_json_begin_object(json, "values");
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++) {
        const char *key = plan_grid_axis(grid, axis)->key;
        const char *value = plan_grid_value(grid, point, axis);
        BaseText number = cli_plain_number(value);
        guint64 whole;
        if (g_ascii_string_to_unsigned(number.text, 10, 0, G_MAXUINT64, &whole, NULL))
            cli_json_count(json, key, whole);
        else if (*number.text)
            cli_json_number(json, key, g_ascii_strtod(number.text, NULL));
        else
            cli_json_string(json, key, value);
    }
    cli_json_end_object(json);
}
