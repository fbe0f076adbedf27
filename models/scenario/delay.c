/* A time that may be random: `10 ms`, `gamma(2, 10 ms)`, `empirical(times.txt)`. */
#include "base/quantity.h"
#include "models/limits.h"
#include "models/scenario/values.h"

#include <string.h>

/* `value`, narrowed to a part of its text. */
static ModelValue part_of(const ModelValue *value, const char *text)
{
    ModelValue part = *value;
    part.input.text = text;
    return part;
}

static bool append_time(const ModelValue *value, GArray *arguments, GError **error)
{
    double time = 0;
    if (!model_read_time(value, &time, error))
        return false;
    g_array_append_val(arguments, time);
    return true;
}

static bool append_shape(const ModelValue *value, const SimFamily *family, GArray *arguments,
                         GError **error)
{
    g_autoptr(GError) cause = NULL;
    BaseQuantity shape = {0};
    if (!base_parse_quantity(value->input.text, BASE_NUMBER, &shape, &cause))
        return model_value_refuse(value, error, "in %s, %s", family->usage, cause->message);
    g_array_append_val(arguments, shape.value);
    return true;
}

/* As in "0,5 ms, 2 ms". Where the number of arguments is fixed, it shows such a slip. */
static bool has_decimal_comma(const char *list)
{
    return g_regex_match_simple("\\d,\\d", list, G_REGEX_RAW, 0) &&
           g_regex_match_simple("[a-z]\\s*(,|$)", list, G_REGEX_RAW, 0);
}

static bool read_arguments(const ModelValue *value, const SimFamily *family, const char *list,
                           GArray *arguments, GError **error)
{
    g_auto(GStrv) texts = g_strsplit(list, ",", -1);
    size_t count = g_strv_length(texts);
    if (count < family->min_arguments || count > family->max_arguments)
        return model_value_refuse(value, error, "found %zu argument%s; write %s", count,
                                  count == 1 ? "" : "s", family->usage);
    if (family->max_arguments > family->min_arguments && has_decimal_comma(list))
        return model_value_refuse(
            value, error,
            "a comma stands between digits; write 0.5 ms for one value, or 0 ms, 5 ms for two");
    for (size_t i = 0; i < count; i++) {
        ModelValue argument = part_of(value, g_strstrip(texts[i]));
        if (i < family->first_with_unit ? !append_shape(&argument, family, arguments, error)
                                        : !append_time(&argument, arguments, error))
            return false;
    }
    return true;
}

/* One time per line. Blank lines, and what follows a #, are skipped. */
static bool read_sample(const ModelValue *value, const char *name, GArray *times, GError **error)
{
    const char *path = NULL;
    ModelValue named = part_of(value, name);
    model_read_path(&named, &path, error);
    g_autoptr(GError) cause = NULL;
    BaseSource *source = base_source_read(path, MODEL_MAX_SAMPLE_BYTES, &cause);
    if (!source)
        return model_value_refuse(value, error, "%s", cause->message);
    g_ptr_array_add(value->scenario->sources, source);

    const char *next = source->text;
    for (unsigned line = 1; *next; line++) {
        g_autofree char *text = g_strndup(next, strcspn(next, "#\r\n"));
        next += strcspn(next, "\r\n");
        next += *next == '\r';
        next += *next == '\n';
        ModelValue time = part_of(value, g_strstrip(text));
        time.input.at = (BasePosition){source, line, 1};
        if (*text && !append_time(&time, times, error))
            return false;
    }
    return times->len > 0 || model_value_refuse(value, error, "%s holds no values", path);
}

/* Whether what stands in empirical(...) is a file's name and not a list of times. */
static bool names_a_file(const char *list)
{
    BaseQuantity quantity;
    return *list && !strchr(list, ',') &&
           !base_parse_quantity(list, BASE_TIME | BASE_NUMBER | BASE_SIGNED, &quantity, NULL);
}

/* The families of whole numbers, such as zipf, have no unit and give no times. */
static const SimFamily *find_family(const ModelValue *value, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (const SimFamily *const *family = sim_families(); *family; family++)
        if (!(*family)->whole)
            g_ptr_array_add(names, (char *)(*family)->name);
    g_autoptr(GError) cause = NULL;
    unsigned choice = 0;
    if (base_parse_choice(name, (const char *const *)names->pdata, &choice, &cause))
        return sim_family_find(name);
    model_value_refuse(value, error, "%s", cause->message);
    return NULL;
}

static const SimFamily *read_call(const ModelValue *value, GArray *arguments, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(value->input.text, "(", 2);
    const SimFamily *family = find_family(value, g_strstrip(parts[0]), error);
    if (!family)
        return NULL;
    char *list = parts[1];
    if (!list || !g_str_has_suffix(g_strstrip(list), ")")) {
        model_value_refuse(value, error, "a parenthesis is missing; write %s", family->usage);
        return NULL;
    }
    list[strlen(list) - 1] = '\0';
    g_strstrip(list);
    bool read = strcmp(family->name, "empirical") == 0 && names_a_file(list)
                    ? read_sample(value, list, arguments, error)
                    : read_arguments(value, family, list, arguments, error);
    return read ? family : NULL;
}

bool model_read_delay(const ModelValue *value, void *field, GError **error)
{
    g_autoptr(GArray) arguments = g_array_new(false, false, sizeof(double));
    const SimFamily *family = NULL;
    if (g_ascii_isalpha(*value->input.text))
        family = read_call(value, arguments, error);
    else if (append_time(value, arguments, error))
        family = sim_family_find("constant");
    if (!family)
        return false;

    gsize count = 0;
    const double *numbers = model_scenario_keep(value->scenario, g_array_steal(arguments, &count));
    const char *fault = family->check(numbers, count);
    if (fault)
        return model_value_refuse(value, error, "in %s, %s", family->usage, fault);
    *(ModelDelay *)field = (ModelDelay){family, numbers, count, family->mean(numbers, count)};
    return true;
}
