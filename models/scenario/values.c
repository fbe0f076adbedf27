#include "models/scenario/values.h"

#include "base/quantity.h"
#include "models/limits.h"

#include <string.h>

void *model_scenario_keep(ModelScenario *scenario, void *block)
{
    g_ptr_array_add(scenario->blocks, block);
    return block;
}

void model_scenario_warn(ModelScenario *scenario, BasePosition at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *place = base_position_text(at);
    g_ptr_array_add(scenario->warnings, g_strdup_printf("%s: %s", place, message));
}

bool model_value_refuse(const ModelValue *value, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return base_error_at(error, value->input.at, "%s: %s", value->key->name, message);
}

bool model_read_whole(const ModelValue *value, void *field, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return base_parse_whole(value->input.text, value->key->least, value->key->most, field,
                            &cause) ||
           model_value_refuse(value, error, "%s", cause->message);
}

bool model_read_bound(const ModelValue *value, void *field, GError **error)
{
    if (strcmp(value->input.text, "unlimited") == 0) {
        *(guint64 *)field = MODEL_UNLIMITED;
        return true;
    }
    g_autoptr(GError) cause = NULL;
    return base_parse_whole(value->input.text, value->key->least, value->key->most, field,
                            &cause) ||
           model_value_refuse(value, error, "%s, or \"unlimited\"", cause->message);
}

bool model_read_choice(const ModelValue *value, void *field, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return base_parse_choice(value->input.text, value->key->choices, field, &cause) ||
           model_value_refuse(value, error, "%s", cause->message);
}

/* A quantity of `dimension`, or a bare number. */
static bool read_quantity(const ModelValue *value, BaseDimension dimension, BaseQuantity *quantity,
                          GError **error)
{
    g_autoptr(GError) cause = NULL;
    return base_parse_quantity(value->input.text, dimension | BASE_NUMBER, quantity, &cause) ||
           model_value_refuse(value, error, "%s", cause->message);
}

bool model_read_number(const ModelValue *value, void *field, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return model_parse_in_range(value->input.text, value->key->range, field, &cause) ||
           model_value_refuse(value, error, "%s", cause->message);
}

static bool refuse_mixed_units(const ModelValue *value, const ModelUnitsSeen *seen, GError **error)
{
    const ModelInput *bare = &seen->first[MODEL_COST_UNITS], *timed = &seen->first[MODEL_SECONDS];
    g_autofree char *bare_place = base_position_text(bare->at);
    g_autofree char *timed_place =
        timed->origin == MODEL_ASSUMED ? g_strdup("assumed") : base_position_text(timed->at);
    /* An assumed value has no line to show. */
    return base_error_at(error, value->input.origin == MODEL_ASSUMED ? bare->at : value->input.at,
                         "\"%s\" for %s (%s) is in abstract cost units, but \"%s\" for %s (%s) is "
                         "in real time; give units to all times, costs and rates, or to none",
                         bare->text, bare->key, bare_place, timed->text, timed->key, timed_place);
}

/* A time or a rate, whose unit or lack of one must agree with all the others. */
static bool read_magnitude(const ModelValue *value, BaseDimension dimension, double *magnitude,
                           GError **error)
{
    BaseQuantity quantity = {0};
    if (!read_quantity(value, dimension, &quantity, error))
        return false;
    *magnitude = quantity.value;
    if (*magnitude == 0)
        return true;
    if (*magnitude < MODEL_MIN_MAGNITUDE || *magnitude > MODEL_MAX_MAGNITUDE)
        return model_value_refuse(value, error, "\"%s\" is outside the limits of %g and %g",
                                  value->input.text, MODEL_MIN_MAGNITUDE, MODEL_MAX_MAGNITUDE);

    ModelUnits units = quantity.dimension == BASE_NUMBER ? MODEL_COST_UNITS : MODEL_SECONDS;
    ModelInput *first = value->units->first;
    if (!first[units].key) {
        first[units] = value->input;
        first[units].text = model_scenario_keep(value->scenario, g_strdup(value->input.text));
    }
    value->scenario->units = units;
    return !first[MODEL_SECONDS].key || !first[MODEL_COST_UNITS].key ||
           refuse_mixed_units(value, value->units, error);
}

bool model_read_time(const ModelValue *value, void *field, GError **error)
{
    return read_magnitude(value, BASE_TIME, field, error);
}

bool model_read_rate(const ModelValue *value, void *field, GError **error)
{
    double *rate = field;
    return read_magnitude(value, BASE_RATE, rate, error) &&
           (*rate > 0 || model_value_refuse(value, error, "no query would arrive at a rate of 0"));
}

bool model_read_size(const ModelValue *value, void *field, GError **error)
{
    BaseQuantity size = {0};
    g_autoptr(GError) cause = NULL;
    if (!base_parse_quantity(value->input.text, BASE_SIZE, &size, &cause))
        return model_value_refuse(value, error, "%s", cause->message);
    *(double *)field = size.value;
    return size.value <= MODEL_MAX_BYTES ||
           model_value_refuse(value, error, "the limit is %s",
                              base_format_size(MODEL_MAX_BYTES).text);
}

/* A bare number would be bytes per cost unit. */
bool model_read_bandwidth(const ModelValue *value, void *field, GError **error)
{
    return read_magnitude(value, BASE_BANDWIDTH, field, error) &&
           (*(double *)field > 0 ||
            model_value_refuse(value, error, "nothing would pass at a bandwidth of 0"));
}

bool model_read_machines(const ModelValue *value, void *field, GError **error)
{
    g_autofree char *inside = g_strdelimit(g_strdup(value->input.text), "[]", ' ');
    g_auto(GStrv) items = g_strsplit(g_strstrip(inside), ",", -1);
    size_t count = g_strv_length(items);
    uint32_t *each = model_scenario_keep(value->scenario, g_new(uint32_t, count + 1));
    for (size_t i = 0; i < count; i++) {
        guint64 machine = 0;
        if (!base_parse_whole(g_strstrip(items[i]), 1, MODEL_MAX_MACHINES, &machine, NULL))
            return model_value_refuse(value, error,
                                      "\"%s\" is no machine; they are numbered from 1", items[i]);
        each[i] = (uint32_t)machine - 1;
    }
    *(ModelMachineList *)field = (ModelMachineList){each, count};
    return true;
}

bool model_read_placement(const ModelValue *value, void *field, GError **error)
{
    ModelPlacement *placement = field;
    if (*value->input.text == '[')
        return model_read_machines(value, &placement->list, error) &&
               (placement->list.count > 0 || model_value_refuse(value, error, "the list is empty"));
    g_autoptr(GError) cause = NULL;
    return base_parse_choice(value->input.text, value->key->choices, &placement->rule, &cause) ||
           model_value_refuse(value, error, "%s; or list the machines, as in [1, 1, 2]",
                              cause->message);
}

bool model_read_path(const ModelValue *value, void *field, GError **error G_GNUC_UNUSED)
{
    const char *text = value->input.text;
    char *path = value->folder && !g_path_is_absolute(text)
                     ? g_build_filename(value->folder, text, NULL)
                     : g_strdup(text);
    *(const char **)field = model_scenario_keep(value->scenario, path);
    g_ptr_array_add(value->scenario->files, path);
    return true;
}
