#include "measure/import/traffic.h"

#include "base/error.h"
#include "base/quantity.h"
#include "engine/limits.h"
#include "measure/json.h"
#include "models/parts/traffic/timestamps.h"

#include <math.h>

enum {
    HOURS = 24,
    MINUTES = 60,
    MOST_HOURS = 1 << 15, /* with a query in them, for the peak and the curve: 3.7 years, 16 MB */
    LEAST_FOR_A_RATE = 30,
};

typedef struct {
    double minutes[MINUTES];
} Hour;

struct MeasureTraffic {
    const MeasureImportOptions *options;
    BaseScratch *scratch;
    double count, timed, first_s, last_s;
    int offset_s; /* of the earliest query's clock, by which the day is divided */
    bool clocks_differ;
    const char *unclear_zone;
    bool are_whole;    /* some times are only to the second */
    GHashTable *hours; /* an Hour by its number in UTC */
    bool has_all_hours;
    BaseSpool *times, *texts;
    guint64 time_count, text_count;
};

MeasureTraffic *measure_traffic_new(const MeasureImportOptions *options, BaseScratch *scratch)
{
    MeasureTraffic *traffic = g_new(MeasureTraffic, 1);
    *traffic = (MeasureTraffic){options,
                                scratch,
                                .first_s = NAN,
                                .last_s = NAN,
                                .hours = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                .has_all_hours = true,
                                .times = base_spool_new(scratch),
                                .texts = base_spool_new(scratch)};
    return traffic;
}

void measure_traffic_free(MeasureTraffic *traffic)
{
    g_hash_table_unref(traffic->hours);
    base_spool_unref(traffic->times);
    base_spool_unref(traffic->texts);
    g_free(traffic);
}

static int offset_of(MeasureTime time, GTimeZone *zone)
{
    if (!zone)
        return time.offset_s;
    return g_time_zone_get_offset(
        zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, (gint64)time.epoch_s));
}

void measure_traffic_add(MeasureTraffic *traffic, MeasureTime start, double share)
{
    traffic->count += share;
    if (isnan(start.epoch_s))
        return;
    int offset_s = offset_of(start, traffic->options->zone);
    traffic->clocks_differ |= traffic->timed > 0 && offset_s != traffic->offset_s;
    if (traffic->timed == 0 || start.epoch_s < traffic->first_s ||
        (start.epoch_s == traffic->first_s && offset_s < traffic->offset_s))
        traffic->offset_s = offset_s;
    if (start.unclear_zone && !traffic->options->zone)
        traffic->unclear_zone = start.unclear_zone;
    traffic->timed += share;
    traffic->first_s = fmin(traffic->first_s, start.epoch_s);
    traffic->last_s = fmax(traffic->last_s, start.epoch_s);
    traffic->are_whole |= start.is_whole;

    unsigned minute = (unsigned)(start.epoch_s / 60);
    void *number = GUINT_TO_POINTER(minute / MINUTES);
    Hour *hour = g_hash_table_lookup(traffic->hours, number);
    if (!hour && g_hash_table_size(traffic->hours) == MOST_HOURS) {
        traffic->has_all_hours = false;
        return;
    }
    if (!hour) {
        hour = g_new0(Hour, 1);
        g_hash_table_insert(traffic->hours, number, hour);
    }
    hour->minutes[minute % MINUTES] += share;
}

double measure_traffic_count(const MeasureTraffic *traffic)
{
    return traffic->count;
}

void measure_traffic_list(MeasureTraffic *traffic, MeasureTime start, const char *text)
{
    if (traffic->options->arrivals && !isnan(start.epoch_s)) {
        g_string_append_printf(base_spool_end(traffic->times), "%.6f\n", start.epoch_s);
        traffic->time_count++;
    }
    if (!text)
        return;
    g_autofree char *words = g_utf8_make_valid(text, -1);
    for (char *at = words; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    /* The id keeps any start of a query from being read as something else. */
    if (*g_strstrip(words) && strlen(words) <= ENGINE_MAX_QUERY_BYTES)
        g_string_append_printf(base_spool_end(traffic->texts), "%" G_GUINT64_FORMAT "\t%s\n",
                               ++traffic->text_count, words);
}

typedef struct {
    double peak_per_s;
    double rates_per_s[HOURS];
    unsigned longest_gap_h;
} Day;

/* The queries in an hour of the local clock, which may be parts of two in UTC. */
static double count_hour(const MeasureTraffic *traffic, unsigned number, double *peak_per_s)
{
    unsigned first = (unsigned)((int)number * MINUTES - traffic->offset_s / 60);
    const Hour *parts[] = {
        g_hash_table_lookup(traffic->hours, GUINT_TO_POINTER(first / MINUTES)),
        g_hash_table_lookup(traffic->hours, GUINT_TO_POINTER(first / MINUTES + 1))};
    double count = 0;
    for (unsigned i = 0, at = first % MINUTES; (parts[0] || parts[1]) && i < MINUTES; i++, at++) {
        double in_minute = parts[at / MINUTES] ? parts[at / MINUTES]->minutes[at % MINUTES] : 0;
        count += in_minute;
        *peak_per_s = fmax(*peak_per_s, in_minute / 60);
    }
    return count;
}

static Day fold(const MeasureTraffic *traffic)
{
    Day day = {0};
    double covered_s[HOURS] = {0};
    double first_s = traffic->first_s + traffic->offset_s;
    double last_s = traffic->last_s + traffic->offset_s;
    for (unsigned number = (unsigned)(first_s / 3600), gap_h = 0; number * 3600.0 <= last_s;
         number++) {
        double count = count_hour(traffic, number, &day.peak_per_s);
        covered_s[number % HOURS] +=
            fmin(last_s, (number + 1) * 3600.0) - fmax(first_s, number * 3600.0);
        day.rates_per_s[number % HOURS] += count;
        gap_h = count > 0 ? 0 : gap_h + 1;
        day.longest_gap_h = MAX(day.longest_gap_h, gap_h);
    }
    for (size_t i = 0; i < HOURS; i++)
        day.rates_per_s[i] /= fmax(covered_s[i], 1);
    return day;
}

static void add_date(JsonBuilder *json, const char *name, double epoch_s)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((gint64)epoch_s);
    g_autofree char *text = g_date_time_format_iso8601(date);
    measure_json_add_text(json, name, text);
}

static void set_curve(const MeasureTraffic *traffic, const Day *day, MeasureProfile *profile)
{
    g_autoptr(GString) curve = g_string_new(NULL);
    for (size_t i = 0; i < HOURS; i++)
        g_string_append_printf(curve, "%s%.4g", i ? ", " : "", day->rates_per_s[i]);
    measure_profile_set(profile, "load.daily.curve", "[%s]", curve->str);
    if (traffic->clocks_differ && !traffic->options->zone)
        measure_profile_note(profile, "load.daily.curve",
                             "the times have several offsets from UTC, and the hours are those of "
                             "the earliest, %c%02d:%02d; --zone chooses another",
                             traffic->offset_s < 0 ? '-' : '+', abs(traffic->offset_s) / 3600,
                             abs(traffic->offset_s) / 60 % 60);
}

void measure_traffic_describe(const MeasureTraffic *traffic, const char *caveat,
                              MeasureProfile *profile)
{
    double untimed = round(traffic->count - traffic->timed);
    if (untimed > 0)
        measure_profile_note(profile, traffic->timed >= LEAST_FOR_A_RATE ? "load.rate" : NULL,
                             "the arrivals leave out %s of the queries, whose time is missing, "
                             "rounded by a spreadsheet, or not an epoch, 2024-06-10 08:15:00 or "
                             "10/Jun/2024:08:15:00",
                             base_format_count((guint64)untimed).text);
    if (traffic->unclear_zone)
        measure_profile_note(profile, NULL,
                             "the zone %s does not tell a time's offset, so those times are taken "
                             "as UTC; give --zone",
                             traffic->unclear_zone);
    double span_s = traffic->last_s - traffic->first_s;
    if (!(span_s > 0) || traffic->timed < 1.5)
        return;
    double rate_per_s = (traffic->timed - 1) / span_s;
    Day day = fold(traffic);
    /* A day's log starts a little after midnight, and ends a little before. */
    bool has_day = traffic->has_all_hours && span_s >= 23.5 * 3600;
    JsonBuilder *json = measure_profile_observed(profile);
    measure_json_begin(json, "arrivals");
    measure_json_add_number(json, "count", round(traffic->timed));
    add_date(json, "first", traffic->first_s);
    add_date(json, "last", traffic->last_s);
    measure_json_add_number(json, "span", span_s);
    measure_json_add_number(json, "rate", rate_per_s);
    if (traffic->has_all_hours && span_s >= 120)
        measure_json_add_number(json, "peak_rate", day.peak_per_s);
    if (has_day) {
        measure_json_add_numbers(json, "hourly_rates", day.rates_per_s, HOURS);
        measure_json_add_number(json, "utc_offset", traffic->offset_s);
    }
    json_builder_end_object(json);

    if (traffic->timed < LEAST_FOR_A_RATE)
        return;
    measure_profile_set(profile, "load.rate", "%.5g/s", rate_per_s);
    if (caveat)
        measure_profile_note(profile, "load.rate", "%s", caveat);
    if (traffic->are_whole && span_s < MEASURE_ROUGH_SPAN_S)
        measure_profile_note(profile, "load.rate",
                             "this is rough, as the log has whole seconds and covers only %s",
                             base_format_time(span_s).text);
    if (traffic->has_all_hours && day.longest_gap_h * 3600.0 > span_s / 10)
        measure_profile_note(profile, "load.rate",
                             "the mean includes %u hours in a row without a query; is a file "
                             "missing?",
                             day.longest_gap_h);
    if (has_day && day.longest_gap_h < HOURS - 1)
        set_curve(traffic, &day, profile);
}

static void append(const void *bytes, size_t size_bytes, void *file)
{
    base_file_append(file, bytes, size_bytes);
}

static void note_times(const MeasureTraffic *traffic, MeasureProfile *profile)
{
    if (traffic->are_whole)
        measure_profile_note(profile, NULL,
                             "the log has whole seconds; replay it with load.replay.spread: 1 s");
    if (traffic->time_count > MODEL_MAX_TIMESTAMPS)
        measure_profile_note(profile, NULL, "load.replay takes %s timestamps; use a part of them",
                             base_format_count(MODEL_MAX_TIMESTAMPS).text);
    if (fabs((double)traffic->time_count - traffic->timed) > 0.05 * traffic->timed)
        measure_profile_note(profile, NULL,
                             "the %s timestamps are those of shard 0, but the shard requests come "
                             "to %.0f queries; give every node's log, and --only one index",
                             base_format_count(traffic->time_count).text, traffic->timed);
}

bool measure_traffic_write(const MeasureTraffic *traffic, MeasureProfile *profile, GError **error)
{
    const MeasureImportOptions *options = traffic->options;
    bool lacks_times = options->arrivals && traffic->time_count == 0;
    if (lacks_times || (options->texts && traffic->text_count == 0)) {
        g_set_error_literal(error, BASE_ERROR, BASE_ERROR_INPUT,
                            lacks_times ? "--arrivals: these files give the time of no query"
                                        : "--queries: these files give the text of no query");
        return false;
    }
    if (options->arrivals) {
        base_spool_copy(traffic->times, append, options->arrivals);
        note_times(traffic, profile);
    }
    if (options->texts)
        base_spool_copy(traffic->texts, append, options->texts);
    return base_scratch_check(traffic->scratch, error);
}
