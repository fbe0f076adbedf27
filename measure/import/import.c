#include "base/error.h"
#include "base/quantity.h"
#include "measure/import/findings.h"
#include "measure/import/json.h"
#include "measure/import/lines.h"

#include <math.h>

/* A file that shows no format by then is given up. */
#define MOST_FOREIGN_BYTES (256 << 20)
/* Anything longer is a timestamp, or is in another unit. */
#define LONGEST_DURATION_S 1e6

static const MeasureFormat *const formats[] = {
    &measure_solr_format,       &measure_solr_slow_format,   &measure_slowlog_format,
    &measure_access_format,     &measure_access_json_format, &measure_jmeter_csv_format,
    &measure_jmeter_xml_format, &measure_fio_format,         &measure_iperf_format,
};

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
    [MEASURE_CUT_SHORT] = {"cut_short", "cut short by the end of the file", true},
    [MEASURE_DAMAGED] = {"damaged", "in damaged gzip data", true},
    [MEASURE_FAILED_RUN] = {"failed_runs", "ended by an error", true},
    [MEASURE_NO_READS] = {"no_reads", "without reads", false},
};

GStrv measure_import_format_names(void)
{
    GStrv names = g_new0(char *, G_N_ELEMENTS(formats) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        names[i] = g_strdup(formats[i]->name);
    return names;
}

static void free_log(void *data)
{
    MeasureLog *log = data;
    g_free(log->path);
    g_free(log);
}

MeasureImport *measure_import_new(const MeasureImportOptions *options)
{
    MeasureImport *import = g_new(MeasureImport, 1);
    *import = (MeasureImport){
        .options = options,
        .logs = g_ptr_array_new_with_free_func(free_log),
        .scratch = {g_get_tmp_dir(), 1 << 20, 0},
        .shard_counts = g_hash_table_new(NULL, NULL),
        .shard_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .disk_runs = g_array_new(false, false, sizeof(MeasureDiskRun)),
        .network_runs = g_array_new(false, false, sizeof(MeasureNetworkRun)),
    };
    import->arrivals = measure_traffic_new(options, &import->scratch);
    import->inferred = measure_traffic_new(options, &import->scratch);
    return import;
}

void measure_import_free(MeasureImport *import)
{
    for (size_t i = 0; i < MEASURE_REQUEST_KINDS; i++)
        measure_durations_clear(&import->tallies[i].durations);
    measure_traffic_free(import->arrivals);
    measure_traffic_free(import->inferred);
    g_hash_table_unref(import->shard_counts);
    g_hash_table_unref(import->shard_names);
    g_array_unref(import->disk_runs);
    g_array_unref(import->network_runs);
    g_ptr_array_unref(import->logs);
    g_free(import);
}

/* What readers call */

MeasureRequest measure_request_blank(void)
{
    return (MeasureRequest){.time.epoch_s = NAN, .duration_s = NAN};
}

void measure_request_clear(MeasureRequest *request)
{
    g_free(request->shard);
    g_free(request->subject);
    g_free(request->text);
}

void measure_log_count(MeasureLog *log, MeasureFate fate)
{
    if (log->counts[fate]++ == 0)
        log->first_lines[fate] = log->line;
}

/* A precise time counts only within a quarter of an hour, which is the same in every zone. */
static guint64 digest_of(const MeasureRequest *request)
{
    guint64 time_ms = (guint64)llround(request->time.epoch_s * 1e3);
    guint64 mixed = ((guint64)llround(fmax(request->duration_s, 0) * 1e9) << 20) + 1;
    if (request->time.is_whole)
        mixed += time_ms + (request->subject ? g_str_hash(request->subject) : 0);
    else
        mixed += time_ms % 900000;
    mixed *= UINT64_C(0x9e3779b97f4a7c15);
    return mixed ^ mixed >> 29;
}

static bool is_wanted(const MeasureLog *log, const MeasureRequest *request)
{
    if (!log->options->only)
        return true;
    g_autofree char *subject = g_utf8_make_valid(request->subject ? request->subject : "", -1);
    return g_regex_match(log->options->only, subject, 0, NULL);
}

void measure_log_add(MeasureLog *log, const MeasureRequest *request)
{
    if (request->duration_s < 0 || request->duration_s > LONGEST_DURATION_S) {
        measure_log_count(log, MEASURE_MALFORMED);
    } else if (!is_wanted(log, request)) {
        measure_log_count(log, MEASURE_UNWANTED);
    } else {
        measure_log_count(log, MEASURE_USED);
        measure_findings_add(log->import, log->format, request);
        if (!isnan(request->time.epoch_s))
            log->digest += digest_of(request);
    }
}

bool measure_log_refuse(const MeasureLog *log, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", log->path, message);
    return false;
}

/* Reading a file */

/* Servers end every line, but an editor may not. A number or a word may have lost its end, and a
 * line that stops there or inside quotes may have lost its duration. */
static bool looks_whole(const MeasureLine *line)
{
    size_t quotes = 0;
    for (const char *at = line->text; *at; at++)
        quotes += *at == '"' && (at == line->text || at[-1] != '\\');
    return line->json || g_str_has_suffix(line->text, "],") ||
           (quotes % 2 == 0 && engine_byte_is_in(line->text[strlen(line->text) - 1], "\"]-"));
}

static MeasureFate try_format(MeasureLog *log, const MeasureFormat *format, const MeasureLine *line,
                              bool is_ended)
{
    g_auto(MeasureRequest) request = measure_request_blank();
    MeasureFate fate = format->read_line(line, &request);
    if (fate == MEASURE_FOREIGN || (fate == MEASURE_REPEATED && !log->format))
        return MEASURE_FOREIGN;
    log->format = format;
    if (!is_ended && (!looks_whole(line) || fate == MEASURE_MALFORMED))
        return MEASURE_CUT_SHORT;
    if (fate == MEASURE_USED)
        measure_log_add(log, &request);
    return fate;
}

/* The line's object, which may follow a prefix from syslog or Kubernetes; or NULL. */
static JsonObject *parse_line(const char *text)
{
    const char *start = text + strcspn(text, "{\"");
    size_t size_bytes = strlen(start);
    if (start > text && (start[-1] != ' ' || measure_json_extent(start, size_bytes) != size_bytes))
        return NULL;
    return measure_json_parse(start, size_bytes);
}

static MeasureFate try_formats(MeasureLog *log, const char *text, bool is_ended, bool may_unwrap)
{
    g_autoptr(JsonObject) json = parse_line(text);
    /* Docker wraps each line of a container's output. */
    const char *wrapped = json && may_unwrap ? measure_json_text(json, "log") : NULL;
    if (wrapped) {
        g_autofree char *inner = g_strstrip(g_utf8_make_valid(wrapped, -1));
        return *inner ? try_formats(log, inner, true, false) : MEASURE_FOREIGN;
    }
    MeasureLine line = {text, json, log->options};
    MeasureFate fate = MEASURE_FOREIGN;
    for (size_t i = 0; i < G_N_ELEMENTS(formats) && fate == MEASURE_FOREIGN; i++) {
        if (formats[i]->read_line && (!log->format || log->format == formats[i]))
            fate = try_format(log, formats[i], &line, is_ended);
    }
    if (fate == MEASURE_FOREIGN && !json && (!is_ended || *text == '{'))
        return is_ended ? MEASURE_MALFORMED : MEASURE_CUT_SHORT;
    return fate;
}

static bool take_line(MeasureLog *log, EngineSpan bytes, bool is_ended, void *data G_GNUC_UNUSED)
{
    EngineSpan trimmed = engine_span_trim(bytes);
    g_autofree char *text = g_utf8_make_valid(trimmed.bytes, (gssize)trimmed.size);
    MeasureFate fate = *text ? try_formats(log, text, is_ended, true) : MEASURE_USED;
    if (fate != MEASURE_USED)
        measure_log_count(log, fate);
    return log->format || engine_source_stored_bytes(log->source) < MOST_FOREIGN_BYTES;
}

/* What to do with a file that cannot be text, or NULL. */
static const char *advise(EngineSpan head)
{
    static const char unpack[] = "only gzip is read; unpack this file first";
    static const char convert[] = "this is UTF-16; save it as UTF-8";
    static const char *const starts[][2] = {
        {"\xff\xfe", convert}, {"\xfe\xff", convert},        {"BZh", unpack},
        {"\3757zXZ", unpack},  {"\x28\xb5\x2f\xfd", unpack}, {"PK\3\4", unpack},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (engine_span_starts_with(head, starts[i][0]))
            return starts[i][1];
    }
    return NULL;
}

static const MeasureFormat *choose_format(const MeasureImportOptions *options, EngineSpan bytes)
{
    EngineSpan trimmed = engine_span_trim(bytes);
    g_autofree char *head = g_strndup(trimmed.bytes, MIN(trimmed.size, ENGINE_SOURCE_HEAD_BYTES));
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (options->format ? strcmp(options->format, formats[i]->name) == 0
                            : formats[i]->recognises && head && formats[i]->recognises(head))
            return formats[i];
    }
    return NULL;
}

static bool read_log(MeasureLog *log, GError **error)
{
    EngineView head = {0};
    if (!engine_source_look(log->source, ENGINE_SOURCE_HEAD_BYTES, &head, error))
        return false;
    /* A log that was just rotated is empty. */
    if (engine_span_trim(head.text).size == 0 && head.is_final && !head.damage)
        return true;
    if (advise(head.text))
        return measure_log_refuse(log, error, "%s", advise(head.text));
    log->format = choose_format(log->options, head.text);
    if (log->format && log->format->read)
        return log->format->read(log, error);
    if (!measure_read_lines(log, take_line, NULL, error))
        return false;
    if (log->format)
        return true;
    if (log->counts[MEASURE_DAMAGED])
        return measure_log_refuse(log, error, "the gzip data is damaged before any request");
    return measure_log_refuse(
        log, error,
        "unknown format: no line is a request. These are read: Solr's request logs, slow logs of "
        "Elasticsearch and OpenSearch, access logs, JMeter's results, and the JSON of fio "
        "(--output-format=json) and iperf3 (-J)");
}

bool measure_import_read(MeasureImport *import, const char *path, GError **error)
{
    g_autoptr(EngineSource) source = engine_source_open(path, error);
    if (!source)
        return false;
    MeasureLog *log = g_new(MeasureLog, 1);
    *log = (MeasureLog){import, import->options, g_utf8_make_valid(path, -1), .source = source};
    bool read = read_log(log, error);
    log->source = NULL;
    if (read || log->counts[MEASURE_USED])
        g_ptr_array_add(import->logs, log);
    else
        free_log(log);
    return read;
}

/* The result */

/* Elasticsearch 7 and OpenSearch write each slow log twice, as text and as JSON. */
static bool check_distinct(const MeasureImport *import, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (unsigned i = 0; i < import->logs->len; i++) {
        MeasureLog *log = import->logs->pdata[i];
        const MeasureLog *twin = g_hash_table_lookup(seen, &log->digest);
        if (twin && log->digest != 0)
            return measure_log_refuse(log, error, "holds the same requests as %s; leave one out",
                                      twin->path);
        g_hash_table_insert(seen, &log->digest, log);
    }
    return true;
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
    if (!measure_findings_describe(import, profile, error))
        return NULL;
    measure_disk_describe(import->disk_runs, profile);
    measure_network_describe(import->network_runs, profile);
    return g_steal_pointer(&profile);
}
