#include "models/parts/traffic/timestamps.h"

#include "base/error.h"
#include "base/quantity.h"
#include "engine/read/bytes/source.h"

#include <math.h>

enum { LONGEST_FIELD = 64 };

typedef enum { NONE, OFFSET, SECONDS, MILLISECONDS, MICROSECONDS, NANOSECONDS, ZONED, LOCAL } Kind;

static const char *const kind_names[] = {
    [OFFSET] = "an offset",
    [SECONDS] = "in epoch seconds",
    [MILLISECONDS] = "in epoch milliseconds",
    [MICROSECONDS] = "in epoch microseconds",
    [NANOSECONDS] = "in epoch nanoseconds",
    [ZONED] = "a date with a zone",
    [LOCAL] = "a date without a zone",
};

typedef struct {
    const char *path;
    size_t line;
    Kind kind;        /* of the timestamps so far */
    bool begun;       /* a line has been seen that is not blank */
    bool has_columns; /* a heading says that commas part them */
    GTimeZone *utc;
    GArray *times;
} Reader;

G_GNUC_PRINTF(3, 4)
static bool refuse(const Reader *reader, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s:%zu: %s", reader->path, reader->line,
                valid);
    return false;
}

/* An epoch's unit shows in its size: 1e8 seconds is in 1973, and 1e10 in 2286. What lies
 * between the units is no epoch, but may be a date without punctuation, such as 20240610081500. */
static Kind parse_number(const char *text, double *time_s)
{
    BaseQuantity number = {0};
    if (!base_parse_quantity(text, BASE_NUMBER | BASE_TIME | BASE_SIGNED, &number, NULL))
        return NONE;
    *time_s = number.value;
    if (number.dimension == BASE_TIME || *time_s < 1e8)
        return fabs(*time_s) < 1e11 ? OFFSET : NONE;
    Kind kind = SECONDS;
    for (; *time_s >= 1e11 && kind < NANOSECONDS; kind++)
        *time_s /= 1000;
    return *time_s < 1e10 ? kind : NONE;
}

static Kind parse_date(const Reader *reader, const char *text, double *time_s)
{
    g_autoptr(GString) iso = g_string_new(text);
    g_string_replace(iso, " UTC", "Z", 1);
    g_string_replace(iso, " +", "+", 1);
    g_string_replace(iso, " -", "-", 1);
    g_autoptr(GDateTime) zoned = g_date_time_new_from_iso8601(iso->str, NULL);
    g_autoptr(GDateTime) local = zoned ? NULL : g_date_time_new_from_iso8601(iso->str, reader->utc);
    GDateTime *date = zoned ? zoned : local;
    if (!date)
        return NONE;
    *time_s = (double)g_date_time_to_unix(date) + g_date_time_get_microsecond(date) / 1e6;
    return zoned ? ZONED : LOCAL;
}

/* A first column of ids would pass for offsets, so among several it must be named as a time. */
static bool read_heading(Reader *reader, const char *name, int separator, GError **error)
{
    static const char *const words[] = {"time", "date", "sec", "epoch", "arriv", "offset"};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    bool is_time = !separator || g_str_equal(lower, "ts") || g_str_equal(lower, "t");
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        is_time |= strstr(lower, words[i]) != NULL;
    reader->has_columns = separator == ',';
    return is_time ||
           refuse(reader, error, "the first column is \"%s\"; put the timestamps first", name);
}

static bool read_line(Reader *reader, EngineSpan line, GError **error)
{
    if (memchr(line.bytes, '\r', line.size))
        return refuse(reader, error, "its lines end with CR alone; save it with LF or CR LF");
    size_t end = 0;
    while (end < line.size && !engine_byte_is_in(line.bytes[end], ",;\t"))
        end++;
    int separator = end < line.size ? line.bytes[end] : '\0';
    g_autofree char *field = g_strndup(line.bytes, MIN(end, LONGEST_FIELD));
    g_strstrip(g_strdelimit(field, "\"", ' '));
    bool is_first = !reader->begun;
    reader->begun = true;
    if (is_first && !strpbrk(field, "0123456789"))
        return read_heading(reader, field, separator, error);

    double time_s = 0;
    Kind kind =
        strpbrk(field, ":T") ? parse_date(reader, field, &time_s) : parse_number(field, &time_s);
    if (kind == NONE || end > LONGEST_FIELD)
        return refuse(reader, error,
                      "\"%s\" is no timestamp; give seconds, such as 12.5 or 1718000000.25, or a "
                      "date, such as 2024-06-10T08:15:00.25+02:00",
                      field);
    if (separator == ',' && !reader->has_columns && kind != ZONED && !strchr(field, '.') &&
        end + 1 < line.size && g_ascii_isdigit(line.bytes[end + 1]))
        return refuse(reader, error,
                      "the comma after \"%s\" may start a fraction or a column; write a point, or "
                      "give the columns a heading",
                      field);
    if (reader->kind != NONE && kind != reader->kind)
        return refuse(reader, error, "\"%s\" is %s, and the one before is %s; write all alike",
                      field, kind_names[kind], kind_names[reader->kind]);
    if (reader->times->len == MODEL_MAX_TIMESTAMPS)
        return refuse(reader, error, "more than the limit of %s timestamps; use a part of the file",
                      base_format_count(MODEL_MAX_TIMESTAMPS).text);
    reader->kind = kind;
    g_array_append_val(reader->times, time_s);
    return true;
}

/* A spreadsheet writes an empty row as its separators alone. */
static bool is_blank(EngineSpan line)
{
    for (size_t i = 0; i < line.size; i++) {
        if (!engine_byte_is_in(line.bytes[i], ",;\t \""))
            return false;
    }
    return true;
}

GArray *model_timestamps_read(const char *path, bool *are_dates, GError **error)
{
    g_autoptr(EngineSource) source = engine_source_open(path, error);
    if (!source || !engine_source_fill(source, MODEL_MAX_TIMESTAMP_BYTES + 1, error))
        return NULL;
    EngineSpan rest = engine_source_window(source);
    if (rest.size > MODEL_MAX_TIMESTAMP_BYTES || memchr(rest.bytes, '\0', rest.size)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", path,
                    rest.size > MODEL_MAX_TIMESTAMP_BYTES
                        ? "larger than the limit of 512 MiB; use a part of the file"
                        : "not UTF-8 text; save the file as UTF-8");
        return NULL;
    }
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    Reader reader = {path, .utc = utc, .times = times};
    while (rest.size > 0) {
        EngineSpan line = engine_span_trim(engine_span_cut_line(&rest));
        reader.line++;
        if (!is_blank(line) && *line.bytes != '#' && !read_line(&reader, line, error))
            return NULL;
    }
    *are_dates = reader.kind > OFFSET;
    return g_steal_pointer(&times);
}
