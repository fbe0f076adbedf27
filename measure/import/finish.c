/* The end of an import: whether its files make a profile, and what became of their lines. */
#include "base/error.h"
#include "base/quantity.h"
#include "measure/import/findings.h"
#include "measure/json.h"

static const struct {
    const char *name, *words;
    bool is_loss; /* of something that the file should have held */
} fates[] = {
    [MEASURE_FOREIGN] = {"other_lines", "other lines", false},
    [MEASURE_NO_SEARCH] = {"not_searches", "not searches", false},
    [MEASURE_OTHER_PHASE] = {"other_phases", "other phases of a search", false},
    [MEASURE_REPEATED] = {"repeated", "logged again by another line", false},
    [MEASURE_UNWANTED] = {"not_matching", "not matching --only", false},
    [MEASURE_MALFORMED] = {"malformed", "malformed", true},
    [MEASURE_TOO_LONG] = {"too_long", "longer than 1 MiB", true},
    [MEASURE_CUT_SHORT] = {"cut_short", "cut short", true},
    [MEASURE_DAMAGED] = {"damaged", "in damaged gzip data", true},
    [MEASURE_FAILED_RUN] = {"failed_runs", "ended by an error", true},
    [MEASURE_NO_READS] = {"no_reads", "without reads", false},
};

/* Elasticsearch 7 and OpenSearch write each slow log twice, as text and as JSON. */
static bool check_distinct(const MeasureImport *import, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (unsigned i = 0; i < import->logs->len; i++) {
        MeasureLog *log = import->logs->pdata[i];
        const MeasureLog *twin = g_hash_table_lookup(seen, &log->digest);
        if (twin && log->digest != 0)
            return base_error_in(error, log->path, "holds the same requests as %s; leave one out",
                                 twin->path);
        g_hash_table_insert(seen, &log->digest, log);
    }
    return true;
}

/* The logs of different nodes cover the same time, but with other requests. */
static void note_overlaps(const MeasureImport *import, MeasureProfile *profile)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (unsigned i = 0; i < import->logs->len; i++) {
        MeasureLog *log = import->logs->pdata[i];
        const MeasureLog *other = NULL;
        for (guint64 *run = log->runs; run < log->runs + G_N_ELEMENTS(log->runs); run++) {
            other = other ? other : g_hash_table_lookup(seen, run);
            if (*run)
                g_hash_table_insert(seen, run, log);
        }
        if (other)
            measure_profile_note(profile, NULL,
                                 "%s and %s seem to overlap; requests that are in both count twice",
                                 other->path, log->path);
    }
}

static void note_unused_options(const MeasureImport *import, MeasureProfile *profile)
{
    for (unsigned i = 0; i < import->logs->len; i++) {
        const MeasureFormat *format = ((const MeasureLog *)import->logs->pdata[i])->format;
        if (format == &measure_access_format || format == &measure_access_json_format)
            return;
    }
    if (import->options->duration_unit_s > 0)
        measure_profile_note(profile, NULL, "%s ignored, since no file is an access log",
                             import->options->duration_field
                                 ? "--duration-field and --duration-unit are"
                                 : "--duration-unit is");
}

static guint64 total(const MeasureImport *import, MeasureFate fate)
{
    guint64 sum = 0;
    for (unsigned i = 0; i < import->logs->len; i++)
        sum += ((const MeasureLog *)import->logs->pdata[i])->counts[fate];
    return sum;
}

static bool check_any(const MeasureImport *import, GError **error)
{
    if (total(import, MEASURE_USED) > 0)
        return true;
    g_autoptr(GString) skipped = g_string_new(NULL);
    for (MeasureFate fate = MEASURE_FOREIGN; fate < MEASURE_FATES; fate++) {
        if (total(import, fate) > 0)
            g_string_append_printf(skipped, "%s%s %s", skipped->len ? ", " : "skipped ",
                                   base_format_count(total(import, fate)).text, fates[fate].words);
    }
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "nothing was measured: %s",
                skipped->len ? skipped->str : "the input is empty");
    if (import->logs->len == 1)
        g_prefix_error(error, "%s: ", ((const MeasureLog *)import->logs->pdata[0])->path);
    return false;
}

static void describe_log(const MeasureLog *log, MeasureProfile *profile)
{
    JsonBuilder *json = measure_profile_observed(profile);
    json_builder_begin_object(json);
    measure_json_add_text(json, "path", log->path);
    measure_json_add_text(json, "format", log->format ? log->format->name : "empty");
    measure_json_add_number(json, "used", (double)log->counts[MEASURE_USED]);
    measure_json_begin(json, "skipped");
    for (MeasureFate fate = MEASURE_FOREIGN; fate < MEASURE_FATES; fate++) {
        if (log->counts[fate] == 0)
            continue;
        measure_json_add_number(json, fates[fate].name, (double)log->counts[fate]);
        g_autofree char *place =
            log->first_lines[fate]
                ? g_strdup_printf("%s:%" G_GUINT64_FORMAT, log->path, log->first_lines[fate])
                : g_strdup(log->path);
        if (fates[fate].is_loss)
            measure_profile_note(profile, NULL, "%s: skipped %s %s%s", place,
                                 base_format_count(log->counts[fate]).text, fates[fate].words,
                                 log->counts[fate] > 1 && log->line ? ", from here on" : "");
    }
    json_builder_end_object(json);
    json_builder_end_object(json);
    if (log->doubtful_line)
        measure_profile_note(profile, NULL,
                             "%s:%" G_GUINT64_FORMAT
                             ": the last line has no line end, and is used as if it were whole",
                             log->path, log->doubtful_line);
}

MeasureProfile *measure_import_finish(MeasureImport *import, GError **error)
{
    if (!check_any(import, error) || !check_distinct(import, error))
        return NULL;
    g_autoptr(MeasureProfile) profile = measure_profile_new("import");
    JsonBuilder *json = measure_profile_observed(profile);
    json_builder_begin_array(json_builder_set_member_name(json, "files"));
    for (unsigned i = 0; i < import->logs->len; i++)
        describe_log(import->logs->pdata[i], profile);
    json_builder_end_array(json);
    note_overlaps(import, profile);
    note_unused_options(import, profile);
    if (!measure_findings_describe(import, profile, error))
        return NULL;
    measure_disk_describe(import->disk_runs, profile);
    measure_network_describe(import->network_runs, profile);
    return g_steal_pointer(&profile);
}
