#include "tests/measure/import/imports.h"

#include <string.h>

static JsonObject *try_import(const char *text, const MeasureImportOptions *options, GError **error)
{
    static const MeasureImportOptions usual = {0};
    if (text) {
        g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
        test_write("import.log", quoted);
    }
    g_autoptr(MeasureImport) import = measure_import_new(options ? options : &usual);
    if (!measure_import_read(import, test_path("import.log"), error))
        return NULL;
    g_autoptr(MeasureProfile) profile = measure_import_finish(import, error);
    return profile ? json_object_ref(measure_profile_root(profile)) : NULL;
}

JsonObject *test_import(const char *text, const MeasureImportOptions *options)
{
    g_autoptr(GError) error = NULL;
    JsonObject *profile = try_import(text, options, &error);
    ASSERT_NO_ERROR(error);
    return profile;
}

char *test_import_refusal(const char *text, const MeasureImportOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) profile = try_import(text, options, &error);
    return g_strdup(profile ? "(accepted)" : error->message);
}

double test_observed(JsonObject *profile, const char *path)
{
    return measure_json_number(json_object_get_object_member(profile, "observed"), path);
}

double test_skipped(JsonObject *profile, const char *reason)
{
    JsonArray *files = json_node_get_array(measure_json_find(profile, "observed.files"));
    JsonObject *file = json_array_get_object_element(files, 0);
    return fmax(measure_json_number(json_object_get_object_member(file, "skipped"), reason), 0);
}

const char *test_key(JsonObject *profile, const char *key)
{
    const char *value = measure_json_text(json_object_get_object_member(profile, "keys"), key);
    return value ? value : "";
}

bool test_has_note(JsonObject *profile, const char *part)
{
    JsonArray *notes = json_object_get_array_member(profile, "notes");
    for (unsigned i = 0; i < json_array_get_length(notes); i++) {
        if (strstr(json_array_get_string_element(notes, i), part))
            return true;
    }
    return false;
}
