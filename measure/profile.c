#include "measure/profile.h"

#include "models/limits.h"
#include "models/scenario/profiles.h"

#include <math.h>
#include <string.h>

struct MeasureProfile {
    JsonObject *root;
    JsonBuilder *observed; /* NULL once it is closed */
    const char *protocol;
};

MeasureProfile *measure_profile_new(const char *made_by)
{
    MeasureProfile *profile = g_new(MeasureProfile, 1);
    *profile = (MeasureProfile){json_object_new(), json_builder_new(), NULL};
    json_object_set_string_member(profile->root, "format", MODEL_PROFILE_FORMAT);
    json_object_set_int_member(profile->root, "version", MODEL_PROFILE_VERSION);
    json_object_set_string_member(profile->root, "made_by", made_by);
    json_object_set_object_member(profile->root, "keys", json_object_new());
    json_object_set_array_member(profile->root, "notes", json_array_new());
    json_builder_begin_object(profile->observed);
    return profile;
}

void measure_profile_free(MeasureProfile *profile)
{
    g_clear_object(&profile->observed);
    json_object_unref(profile->root);
    g_free(profile);
}

void measure_profile_set(MeasureProfile *profile, const char *key, const char *format, ...)
{
    g_assert(model_key_find(key));
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    JsonObject *keys = json_object_get_object_member(profile->root, "keys");
    if (profile->protocol && !json_object_has_member(keys, key))
        json_object_set_object_member(keys, key, json_object_new());
    if (profile->protocol)
        json_object_set_string_member(json_object_get_object_member(keys, key), profile->protocol,
                                      value);
    else
        json_object_set_string_member(keys, key, value);
}

void measure_profile_narrow(MeasureProfile *profile, const char *protocol)
{
    profile->protocol = protocol;
}

static void append_time(GString *text, double time_s)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; time_s > 0 && time_s < 1 && unit + 1 < G_N_ELEMENTS(units); unit++)
        time_s *= 1000;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(text, "%s %s", g_ascii_formatd(digits, sizeof digits, "%.5g", time_s),
                           units[unit]);
}

void measure_profile_set_time(MeasureProfile *profile, const char *key, double time_s)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_time(text, time_s);
    measure_profile_set(profile, key, "%s", text->str);
}

void measure_profile_set_times(MeasureProfile *profile, const char *key, const double *times_s,
                               size_t count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append(text, i ? ", " : "");
        append_time(text, times_s[i]);
    }
    measure_profile_set(profile, key, "empirical(%s)", text->str);
}

void measure_profile_note(MeasureProfile *profile, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *note = g_strconcat(key ? key : "", key ? ": " : "", sentence, NULL);
    g_autofree char *valid = g_utf8_make_valid(note, -1);
    json_array_add_string_element(json_object_get_array_member(profile->root, "notes"), valid);
}

JsonBuilder *measure_profile_observed(MeasureProfile *profile)
{
    g_assert(profile->observed);
    return profile->observed;
}

JsonObject *measure_profile_root(MeasureProfile *profile)
{
    if (profile->observed) {
        json_builder_end_object(profile->observed);
        json_object_set_member(profile->root, "observed", json_builder_get_root(profile->observed));
        g_clear_object(&profile->observed);
    }
    return profile->root;
}

/* JSON may hold these as they are, but the YAML reader takes them only as escapes. */
static bool needs_escape(gunichar character)
{
    return (character < 0x20 && character != '\n') || (character >= 0x7f && character <= 0x9f) ||
           character == 0x2028 || character == 0x2029 || character == 0xfffe || character == 0xffff;
}

char *measure_profile_text(MeasureProfile *profile)
{
    g_autoptr(JsonNode) root =
        json_node_init_object(json_node_alloc(), measure_profile_root(profile));
    g_autofree char *raw = json_to_string(root, true);
    g_autofree char *valid = g_utf8_make_valid(raw, -1);
    GString *text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        if (needs_escape(g_utf8_get_char(at)))
            g_string_append_printf(text, "\\u%04x", g_utf8_get_char(at));
        else
            g_string_append_unichar(text, g_utf8_get_char(at));
    }
    return g_string_free(g_string_append_c(text, '\n'), false);
}

bool measure_profile_write(MeasureProfile *profile, BaseFile *file, GError **error)
{
    g_autofree char *text = measure_profile_text(profile);
    base_file_append(file, text, strlen(text));
    return base_file_commit(file, error);
}

JsonObject *measure_profile_read_observed(const char *path, GError **error)
{
    g_autoptr(BaseSource) source = base_source_read(path, MODEL_MAX_PROFILE_BYTES, error);
    g_autoptr(ModelNode) checked = source ? model_profile_file_parse(source, error) : NULL;
    if (!checked)
        return NULL;
    g_autoptr(JsonObject) root = measure_json_read(source);
    if (!root) {
        base_error_at(error, (BasePosition){.source = source}, "not valid JSON");
        return NULL;
    }
    JsonObject *observed = measure_json_object(root, "observed");
    return observed ? json_object_ref(observed) : json_object_new();
}
