/* Any file is refused, or gives a profile that can be read back. Its size chooses the options. */
#include "measure/import/import.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    g_auto(GStrv) formats = measure_import_format_names();
    g_autoptr(BaseFile) lists = base_file_create("/dev/null", NULL);
    g_autoptr(GRegex) only = size_bytes % 7 ? NULL : g_regex_new("s", 0, 0, NULL);
    g_autoptr(GTimeZone) zone = size_bytes % 3 ? NULL : g_time_zone_new_offset(-5 * 3600);
    MeasureImportOptions options = {
        .format = size_bytes % 11 ? NULL : formats[size_bytes / 11 % g_strv_length(formats)],
        .only = only,
        .zone = zone,
        .duration_unit_s = size_bytes % 5 < 2 ? 1e-6 : 0,
        .duration_field = size_bytes % 5 ? NULL : "rt",
        .as_service = size_bytes % 13 < 2,
        .arrivals = size_bytes % 4 ? NULL : lists,
        .texts = size_bytes % 2 ? NULL : lists,
    };
    g_autoptr(MeasureImport) import = measure_import_new(&options);
    g_autoptr(GError) read_error = NULL, error = NULL;
    bool is_read = measure_import_read(import, fuzz_file("log", bytes, size_bytes), &read_error);
    fuzz_check_outcome(is_read, read_error);
    g_autoptr(MeasureProfile) profile = measure_import_finish(import, &error);
    fuzz_check_outcome(profile, error);
    if (!profile)
        return 0;

    g_autofree char *text = measure_profile_text(profile);
    const char *path = fuzz_file("profile.json", (const uint8_t *)text, strlen(text));
    g_autoptr(JsonObject) observed = measure_profile_read_observed(path, &error);
    g_assert_no_error(error);
    g_assert(observed);
    return 0;
}
