#include "measure/import/times.h"

#include "base/zone.h"
#include "measure/json.h"

#include <math.h>

#define EARLIEST_S 1e8
#define LATEST_S 1e10
#define NO_TIME ((MeasureTime){.epoch_s = NAN})

/* In `shape`, 9 is a digit, a is a letter, - may be a slash, and T a space. */
static bool has_shape(EngineSpan text, const char *shape)
{
    for (size_t i = 0; shape[i]; i++) {
        if (i == text.size)
            return false;
        char byte = text.bytes[i];
        if (!(shape[i] == '9'   ? g_ascii_isdigit(byte)
              : shape[i] == 'a' ? g_ascii_isalpha(byte)
                                : byte == shape[i] || (shape[i] == '-' && byte == '/') ||
                                      (shape[i] == 'T' && byte == ' ')))
            return false;
    }
    return true;
}

static int number_at(EngineSpan text, size_t start, size_t digits)
{
    int number = 0;
    for (size_t i = 0; i < digits; i++)
        number = 10 * number + text.bytes[start + i] - '0';
    return number;
}

/* From 1, or 0. */
static int month_at(const char *name)
{
    static const char names[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    for (size_t i = 0; i < 12; i++) {
        if (g_ascii_strncasecmp(name, names + 3 * i, 3) == 0)
            return (int)i + 1;
    }
    return 0;
}

/* When the clocks go back an hour comes twice, and GLib takes the second. CDT names the first. */
static bool names_hour_before(GDateTime *date, const char *name)
{
    g_autoptr(GDateTime) before = g_date_time_add_hours(date, -1);
    return before && g_date_time_get_hour(before) == g_date_time_get_hour(date) &&
           g_strcmp0(g_date_time_get_timezone_abbreviation(before), name) == 0;
}

/* `clock` starts with hh:mm:ss. */
static MeasureTime read_clock(int year, int month, int day, EngineSpan clock, GTimeZone *zone)
{
    size_t end = 8;
    double fraction_s = 0, digit_s = 1;
    if (has_shape(engine_span_from(clock, end), ".9") ||
        has_shape(engine_span_from(clock, end), ",9")) {
        for (end++; end < clock.size && g_ascii_isdigit(clock.bytes[end]); end++) {
            digit_s /= 10;
            fraction_s += digit_s * (clock.bytes[end] - '0');
        }
    }
    BaseZone named = base_zone_at(clock.bytes + end, clock.size - end);
    MeasureTime time = {
        .offset_s = named.offset_s, .is_whole = end == 8, .unclear_zone = named.unclear_name};
    bool is_local = zone && (named.size_bytes == 0 || named.unclear_name);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date =
        g_date_time_new(is_local ? zone : utc, year, month, day, number_at(clock, 0, 2),
                        number_at(clock, 3, 2), MIN(number_at(clock, 6, 2), 59));
    if (!date)
        return NO_TIME;
    time.epoch_s = (double)(g_date_time_to_unix(date) - time.offset_s) + fraction_s;
    int repeated_s =
        is_local && named.unclear_name && names_hour_before(date, named.unclear_name) ? 3600 : 0;
    time.epoch_s -= repeated_s;
    if (is_local)
        time.offset_s = (int)(g_date_time_get_utc_offset(date) / G_USEC_PER_SEC) + repeated_s;
    return time.epoch_s >= EARLIEST_S && time.epoch_s < LATEST_S ? time : NO_TIME;
}

MeasureTime measure_time_find(EngineSpan text, GTimeZone *zone)
{
    for (; text.size > 0; text = engine_span_from(text, 1)) {
        if (!g_ascii_isdigit(*text.bytes))
            continue;
        if (has_shape(text, "9999-99-99T99:99:99"))
            return read_clock(number_at(text, 0, 4), number_at(text, 5, 2), number_at(text, 8, 2),
                              engine_span_from(text, 11), zone);
        if (has_shape(text, "99/aaa/9999:99:99:99"))
            return read_clock(number_at(text, 7, 4), month_at(text.bytes + 3),
                              number_at(text, 0, 2), engine_span_from(text, 12), zone);
    }
    return NO_TIME;
}

/* The unit shows in the size. */
static MeasureTime from_epoch(double number)
{
    MeasureTime time = {number, .is_whole = number < LATEST_S && number == floor(number)};
    for (int i = 0; i < 3 && time.epoch_s >= 1e3 * EARLIEST_S; i++)
        time.epoch_s /= 1e3;
    return time.epoch_s >= EARLIEST_S && time.epoch_s < LATEST_S ? time : NO_TIME;
}

MeasureTime measure_time_parse(const char *text, GTimeZone *zone)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    if (*end)
        return measure_time_find(engine_span_of(text), zone);
    /* A spreadsheet saves 1718000123456 as 1.718E+12. */
    bool is_rounded = strpbrk(text, "eE") && strcspn(text, "eE") < strlen("1.718000123");
    return is_rounded ? NO_TIME : from_epoch(number);
}

MeasureTime measure_time_of_json(JsonObject *object, GTimeZone *zone)
{
    static const char *const names[] = {
        "msec", "@timestamp", "timestamp", "time_iso8601", "time_local",
        "time", "timeMillis", "ts",        "date",         "instant.epochSecond"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *text = measure_json_text(object, names[i]);
        MeasureTime time = text ? measure_time_parse(text, zone)
                                : from_epoch(measure_json_number(object, names[i]));
        if (isnan(time.epoch_s))
            continue;
        double nanoseconds = measure_json_number(object, "instant.nanoOfSecond");
        if (time.is_whole && nanoseconds >= 0 && nanoseconds < 1e9)
            return (MeasureTime){.epoch_s = time.epoch_s + nanoseconds / 1e9};
        return time;
    }
    return NO_TIME;
}
