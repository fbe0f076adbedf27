#include "models/parts/traffic/timestamps.h"

#include "base/error.h"
#include "base/quantity.h"
#include "base/zone.h"
#include "engine/read/bytes/source.h"

#include <math.h>

enum { LONGEST_FIELD = 64, MOST_ROWS_OF_WORDS = 10 };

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

/* A line's first column. */
typedef struct {
    char text[LONGEST_FIELD + 1];
    bool is_too_long;
    char separator, next; /* what ends it, and the byte after that; or NULs */
    size_t line;
} Field;

typedef struct {
    const char *path;
    Kind kind;              /* of the timestamps so far */
    unsigned rows_of_words; /* before them: titles, and last the heading */
    Field heading;
    double unit_s; /* of a bare number: 1, unless the heading names another */
    GTimeZone *utc;
    GArray *times;
} Reader;

/* An epoch's unit shows in its size: 1e8 seconds is in 1973, and 1e10 in 2286. What lies
 * between the units is no epoch, but may be a date without punctuation, such as 20240610081500. */
static Kind parse_number(const Reader *reader, const char *text, double *time_s)
{
    BaseQuantity number = {0};
    if (!base_parse_quantity(text, BASE_NUMBER | BASE_TIME | BASE_SIGNED, &number, NULL))
        return NONE;
    bool is_bare = number.dimension == BASE_NUMBER;
    bool is_epoch_seconds = reader->unit_s > 1 && number.value >= 1e8;
    *time_s = is_bare && !is_epoch_seconds ? number.value * reader->unit_s : number.value;
    if (!is_bare || *time_s < 1e8)
        return fabs(*time_s) < 1e11 ? OFFSET : NONE;
    Kind kind = SECONDS;
    for (; *time_s >= 1e11 && kind < NANOSECONDS; kind++)
        *time_s /= 1000;
    return *time_s < 1e10 ? kind : NONE;
}

static Kind parse_date(const Reader *reader, const char *text, double *time_s)
{
    const char *clock = strchr(text, ':');
    size_t end = clock ? (size_t)(clock - text) + strspn(clock, "0123456789:.,") : strlen(text);
    BaseZone zone = base_zone_at(text + end, strlen(text + end));
    g_autofree char *local = g_strndup(text, end);
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(local, reader->utc);
    if (!date || zone.unclear_name || text[end + zone.size_bytes])
        return NONE;
    *time_s = (double)(g_date_time_to_unix(date) - zone.offset_s) +
              g_date_time_get_microsecond(date) / 1e6;
    return zone.size_bytes > 0 || (!clock && strpbrk(text, "Z+")) ? ZONED : LOCAL;
}

static Field first_field(EngineSpan line, size_t number)
{
    size_t end = *line.bytes == '"' ? engine_span_find(line, 1, '"') : 0;
    while (end < line.size && !engine_byte_is_in(line.bytes[end], ",;\t"))
        end++;
    Field field = {.is_too_long = end > LONGEST_FIELD, .line = number};
    if (end < line.size)
        field.separator = line.bytes[end];
    if (end + 1 < line.size)
        field.next = line.bytes[end + 1];
    memcpy(field.text, line.bytes, MIN(end, LONGEST_FIELD));
    g_strstrip(g_strdelimit(field.text, "\"", ' '));
    return field;
}

/* The message is the field, in quotes, between two texts. */
static bool refuse(const Reader *reader, const Field *field, const char *before, const char *after,
                   GError **error)
{
    g_autofree char *text = g_utf8_make_valid(field->text, -1);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s:%zu: %s\"%s\"%s", reader->path,
                field->line, before, text, after);
    return false;
}

static bool heading_matches(const Reader *reader, const char *pattern)
{
    return g_regex_match_simple(pattern, reader->heading.text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* A first column of ids would pass for offsets, so among several it must be named as a time. */
static bool read_heading(Reader *reader, GError **error)
{
    static const struct {
        const char *pattern;
        double unit_s;
    } units[] = {{"ns|nano[a-z]*", 1e-9},
                 {"us|µs|micro[a-z]*", 1e-6},
                 {"ms|milli[a-z]*", 1e-3},
                 {"min|mins|minutes?", 60},
                 {"h|hours?", 3600}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        g_autofree char *word =
            g_strdup_printf("(^|[_(\\[/]|^time |^offset | in )(%s)[])]?$", units[i].pattern);
        reader->unit_s = heading_matches(reader, word) ? units[i].unit_s : reader->unit_s;
    }
    return !reader->heading.separator ||
           (reader->unit_s != 1 && heading_matches(reader, "^[a-z]+$")) ||
           heading_matches(reader, "^ts?$|time|date|sec|epoch|arriv|offset") ||
           refuse(reader, &reader->heading, "the first column is ", "; put the timestamps first",
                  error);
}

static bool add_timestamp(Reader *reader, const Field *field, GError **error)
{
    double time_s = 0;
    Kind kind = strpbrk(field->text, ":T") ? parse_date(reader, field->text, &time_s)
                                           : parse_number(reader, field->text, &time_s);
    const char *last_word = strrchr(field->text, ' ');
    if (kind == NONE && last_word && base_zone_at(last_word, strlen(last_word)).unclear_name)
        return refuse(reader, field, "the zone in ",
                      " does not tell its offset; write one like +02:00, or none", error);
    if (kind == NONE || field->is_too_long)
        return refuse(reader, field, "",
                      " is no timestamp; give seconds, such as 12.5 or 1718000000.25, or a date, "
                      "such as 2024-06-10T08:15:00.25+02:00",
                      error);
    if (reader->kind == NONE && kind == OFFSET && heading_matches(reader, "^(date|day)$"))
        return refuse(reader, field, "", " is only a date; put it in one column with its time",
                      error);
    if (field->separator == ',' && reader->heading.separator != ',' && kind != ZONED &&
        !strchr(field->text, '.') && g_ascii_isdigit(field->next))
        return refuse(reader, field, "the comma after ",
                      " may start a fraction or a column; write a point, or give the columns a "
                      "heading",
                      error);
    if (reader->kind != NONE && kind != reader->kind) {
        g_autofree char *unlike =
            g_strdup_printf(" is %s, and the one before is %s; write all alike", kind_names[kind],
                            kind_names[reader->kind]);
        return refuse(reader, field, "", unlike, error);
    }
    reader->kind = kind;
    g_array_append_val(reader->times, time_s);
    return true;
}

static bool read_line(Reader *reader, EngineSpan line, size_t number, GError **error)
{
    if (memchr(line.bytes, '\r', line.size))
        return base_error_in(error, reader->path,
                             "its lines end with CR alone; save it with LF or CR LF");
    if (reader->times->len == MODEL_MAX_TIMESTAMPS)
        return base_error_in(error, reader->path,
                             "more than the limit of %s timestamps; use a part of the file",
                             base_format_count(MODEL_MAX_TIMESTAMPS).text);
    Field field = first_field(line, number);
    if (reader->kind != NONE)
        return add_timestamp(reader, &field, error);
    if (engine_byte_is_in(*field.text, "0123456789.+-") ||
        reader->rows_of_words++ == MOST_ROWS_OF_WORDS)
        return read_heading(reader, error) && add_timestamp(reader, &field, error);
    reader->heading = field;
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
    Reader reader = {path, .unit_s = 1, .utc = utc, .times = times};
    for (size_t number = 1; rest.size > 0; number++) {
        EngineSpan line = engine_span_trim(engine_span_cut_line(&rest));
        if (!is_blank(line) && *line.bytes != '#' && !read_line(&reader, line, number, error))
            return NULL;
    }
    *are_dates = reader.kind > OFFSET;
    return g_steal_pointer(&times);
}
