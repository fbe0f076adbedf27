/* Finds each file's format, and has it read. */
#include "measure/import/findings.h"

#include "base/error.h"
#include "measure/import/lines.h"
#include "measure/json.h"

#include <math.h>

/* A file that shows no format by then is given up. */
#define MOST_FOREIGN_BYTES (256 << 20)

static const MeasureFormat *const formats[] = {
    &measure_solr_format,       &measure_solr_slow_format,   &measure_slowlog_format,
    &measure_access_format,     &measure_access_json_format, &measure_jmeter_csv_format,
    &measure_jmeter_xml_format, &measure_fio_format,         &measure_iperf_format,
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

static bool stops_inside_a_field(const char *text)
{
    int quotes = 0, brackets = 0;
    for (const char *at = text; *at; at++) {
        quotes += *at == '"' && (at == text || at[-1] != '\\');
        brackets += (*at == '[') - (*at == ']');
    }
    return quotes % 2 != 0 || brackets > 0;
}

/* Servers end every line, but an editor may not. A last line that lacks only its end is used.
 * Nothing shows whether a duration there has all its digits, except nginx's three decimals. */
static bool admit_unended(MeasureLog *log, const MeasureLine *line, const MeasureRequest *request)
{
    if (line->json || g_str_has_suffix(line->text, "],"))
        return true;
    if (stops_inside_a_field(line->text))
        return false;
    if (isnan(request->duration_s))
        return !log->has_durations || g_str_has_suffix(line->text, "-");
    if (!g_regex_match_simple("([]\"-]|\\d\\.\\d{3})$", line->text, G_REGEX_RAW, 0))
        log->doubtful_line = log->line;
    return true;
}

static MeasureFate try_format(MeasureLog *log, const MeasureFormat *format, const MeasureLine *line,
                              bool is_ended)
{
    g_auto(MeasureRequest) request = measure_request_blank();
    MeasureFate fate = format->read_line(line, &request);
    if (fate == MEASURE_FOREIGN || (fate == MEASURE_REPEATED && !log->format))
        return MEASURE_FOREIGN;
    log->format = format;
    if (!is_ended && (fate == MEASURE_MALFORMED ||
                      (fate == MEASURE_USED && !admit_unended(log, line, &request))))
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

/* The whole file would pass for its first line. */
static bool has_only_returns(EngineSpan head)
{
    EngineSpan text = engine_span_trim(head);
    return engine_span_find(text, 0, '\n') == text.size &&
           engine_span_find(text, 0, '\r') < text.size;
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
        return base_error_in(error, log->path, "%s", advise(head.text));
    log->format = choose_format(log->options, head.text);
    if (log->format && log->format->read)
        return log->format->read(log, error);
    if (has_only_returns(head.text))
        return base_error_in(error, log->path,
                             "its lines end with CR alone; save it with LF or CRLF");
    if (!measure_read_lines(log, take_line, NULL, error))
        return false;
    if (log->format)
        return true;
    if (log->counts[MEASURE_DAMAGED])
        return base_error_in(error, log->path, "the gzip data is damaged before any request");
    bool gave_up = engine_source_stored_bytes(log->source) >= MOST_FOREIGN_BYTES;
    return base_error_in(
        error, log->path,
        "unknown format: no line%s is a request. These are read: Solr's request logs, slow logs of "
        "Elasticsearch and OpenSearch, access logs, JMeter's results, and the JSON of fio "
        "(--output-format=json) and iperf3 (-J). --format names one that was rewritten",
        gave_up ? " in the first 256 MiB, where the search ends," : "");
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
