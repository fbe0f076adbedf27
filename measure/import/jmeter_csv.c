/* JMeter's results as CSV, with or without their heading. A quoted field may span lines.
 *
 *   timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,...,URL,... */
#include "measure/import/jmeter.h"
#include "measure/import/lines.h"

#include <csv.h>

static const char *const headings[] = {"timeStamp",       "elapsed", "label",
                                       "responseMessage", "success", "URL"};
#define ABSENT G_MAXSIZE

typedef struct {
    MeasureLog *log;
    struct csv_parser parser;
    size_t columns[MEASURE_JMETER_FIELDS];
    size_t least_count; /* of a row's fields */
    bool awaits_heading, has_delimiter;

    size_t count; /* of this row's so far */
    size_t row_bytes;
    char *fields[MEASURE_JMETER_FIELDS];
    size_t headed[MEASURE_JMETER_FIELDS]; /* where this row has each heading */
    char *parent;                         /* the label of the last sample */
} Reader;

static void begin_row(Reader *reader)
{
    reader->count = reader->row_bytes = 0;
    for (size_t i = 0; i < MEASURE_JMETER_FIELDS; i++) {
        g_clear_pointer(&reader->fields[i], g_free);
        reader->headed[i] = ABSENT;
    }
}

static void take_field(void *bytes, size_t size_bytes, void *data)
{
    Reader *reader = data;
    for (size_t i = 0; i < MEASURE_JMETER_FIELDS; i++) {
        if (engine_span_is((EngineSpan){bytes, size_bytes}, headings[i]))
            reader->headed[i] = reader->count;
        if (reader->columns[i] == reader->count)
            reader->fields[i] = g_strndup(bytes, size_bytes);
    }
    reader->count++;
}

/* Redirects and embedded resources follow their sample "a" as "a-0", "a-1" and so on. */
static bool is_part(const char *label, const char *parent)
{
    uint64_t number = 0;
    return label && parent && g_str_has_prefix(label, parent) && label[strlen(parent)] == '-' &&
           engine_span_to_whole(engine_span_of(label + strlen(parent) + 1), &number);
}

static void take_row(int end G_GNUC_UNUSED, void *data)
{
    Reader *reader = data;
    const char *label = reader->fields[MEASURE_JMETER_LABEL];
    if (reader->headed[MEASURE_JMETER_ELAPSED] != ABSENT &&
        reader->headed[MEASURE_JMETER_TIME] != ABSENT) {
        memcpy(reader->columns, reader->headed, sizeof reader->columns);
        reader->least_count = reader->count;
    } else if (reader->count < reader->least_count) {
        measure_log_count(reader->log, MEASURE_MALFORMED);
    } else if (measure_jmeter_is_transaction(reader->fields[MEASURE_JMETER_MESSAGE]) ||
               is_part(label, reader->parent)) {
        measure_log_count(reader->log, MEASURE_REPEATED);
    } else {
        measure_jmeter_add(reader->log, reader->fields);
        g_free(reader->parent);
        reader->parent = g_strdup(label);
    }
    begin_row(reader);
}

static void abandon_row(Reader *reader, MeasureFate fate)
{
    csv_fini(&reader->parser, NULL, NULL, NULL);
    measure_log_count(reader->log, fate);
    begin_row(reader);
}

/* A spreadsheet may have moved the columns, and put lines above them. A log's line that lists
 * fields of these names has more punctuation. */
static bool has_heading(const char *text)
{
    return g_regex_match_simple("^(?=[^=:{\\n]*$)"
                                "(?=(.*[,;\\t|])? *\"?timeStamp\"? *([,;\\t|\\r]|$))"
                                "(?=(.*[,;\\t|])? *\"?elapsed\"? *([,;\\t|\\r]|$))",
                                text, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

static bool take_line(MeasureLog *log, EngineSpan line, bool is_ended, void *data)
{
    Reader *reader = data;
    line = engine_span_trim(line);
    if (line.size == 0)
        return true;
    if (!reader->has_delimiter) {
        g_autofree char *text = g_strndup(line.bytes, line.size);
        if (reader->awaits_heading && !has_heading(text)) {
            measure_log_count(log, MEASURE_FOREIGN);
            return true;
        }
        reader->has_delimiter = true;
        const char *delimiter = strpbrk(text, ",;\t|");
        csv_set_delim(&reader->parser, delimiter ? (unsigned char)*delimiter : ',');
    }
    reader->row_bytes += line.size;
    csv_parse(&reader->parser, line.bytes, line.size, take_field, take_row, reader);
    /* The last field is not reported yet. If it is the duration, it may have lost digits. */
    bool is_cut_short = !is_ended && reader->count + 1 < reader->least_count;
    if (!is_ended && !is_cut_short && reader->count == reader->columns[MEASURE_JMETER_ELAPSED])
        log->doubtful_line = log->line;
    if (is_cut_short)
        abandon_row(reader, MEASURE_CUT_SHORT);
    else
        csv_parse(&reader->parser, "\n", 1, take_field, take_row, reader);
    if (reader->row_bytes > MEASURE_MAX_LINE_BYTES)
        abandon_row(reader, MEASURE_TOO_LONG);
    return true;
}

static int is_space(unsigned char byte)
{
    return byte == ' ';
}

static bool starts_with_row(const char *head)
{
    return g_regex_match_simple("\\A\\d{13}([,;\\t|])\\d+\\1.*\\1(true|false)\\b", head,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static bool read_rows(MeasureLog *log, GError **error)
{
    /* Without a heading, these are the columns that JMeter saves by default. */
    Reader reader = {log, .columns = {0, 1, 2, 4, 7, 13}, .least_count = 8};
    EngineSpan start = engine_span_trim(engine_source_window(log->source));
    g_autofree char *head = g_strndup(start.bytes, MIN(start.size, ENGINE_SOURCE_HEAD_BYTES));
    reader.awaits_heading = head && !starts_with_row(head) && has_heading(head);
    csv_init(&reader.parser, 0);
    csv_set_space_func(&reader.parser, is_space);
    begin_row(&reader);
    bool read = measure_read_lines(log, take_line, &reader, error);
    /* A carriage return can end one row and start another within a line. */
    if (reader.row_bytes > 0 || reader.count > 0)
        abandon_row(&reader, MEASURE_CUT_SHORT);
    csv_free(&reader.parser);
    g_free(reader.parent);
    return read;
}

static bool recognises(const char *head)
{
    return starts_with_row(head) || has_heading(head);
}

const MeasureFormat measure_jmeter_csv_format = {"jmeter-csv", .recognises = recognises,
                                                 .read = read_rows, .is_load_test = true};
