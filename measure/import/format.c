#include "measure/import/format.h"

#include "measure/import/findings.h"

#include <math.h>

/* Anything longer is a timestamp, or is in another unit. */
#define LONGEST_DURATION_S 1e6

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

static guint64 mix(guint64 bits)
{
    bits *= UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 29;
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
    return mix(mixed);
}

/* Requests that are all alike, as health checks are, may well be in two logs that do not overlap.
 */
static void add_digest(MeasureLog *log, const MeasureRequest *request)
{
    guint64 digest = digest_of(request);
    guint64 content = (guint64)llround(fmax(request->duration_s, 0) * 1e9) +
                      (request->subject ? g_str_hash(request->subject) : 0);
    log->changes = (guint8)(log->changes << 1 | (content != log->latest_content));
    log->latest_content = content;
    log->digest += digest;
    log->latest_run = (log->latest_run << 8) + digest; /* which shifts out the ninth from last */
    guint64 run = mix(log->latest_run);
    if (++log->timed >= 8 && __builtin_popcount(log->changes) >= 5)
        log->runs[run >> 56] = MAX(log->runs[run >> 56], run);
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
        log->has_durations = !isnan(request->duration_s);
        measure_findings_add(log->import, log->format, request);
        if (!isnan(request->time.epoch_s))
            add_digest(log, request);
    }
}
