/* fio's JSON. Each of "jobs", or of "client_stats" under --client, has "read" with "iops", "bw" in
 * KiB/s, and the whole latency as "lat_ns", or before version 3 as "lat" in microseconds. With
 * --status-interval there are many reports, each of which covers the run so far. */
#include "measure/import/findings.h"

#include "base/error.h"
#include "measure/import/json.h"
#include "models/limits.h"

#include <math.h>

/* Smaller reads measure a disk's latency, and larger ones its bandwidth. */
#define LARGE_READ_BYTES 100e3
/* More reads in flight than this wait for each other. */
#define ALONE 1.5

static const char *option(JsonObject *report, JsonObject *job, const char *name)
{
    JsonObject *own = measure_json_object(job, "job options");
    JsonObject *shared = measure_json_object(report, "global options");
    const char *value = own ? measure_json_text(own, name) : NULL;
    value = value || !shared ? value : measure_json_text(shared, name);
    return value ? value : "";
}

/* Of a list, the first amount is for reads. */
static bool is_set(JsonObject *report, JsonObject *job, const char *name)
{
    return g_ascii_strtod(option(report, job, name), NULL) > 0;
}

static MeasureFate read_job(JsonObject *report, JsonObject *job, MeasureDiskRun *run)
{
    if (g_strcmp0(measure_json_text(job, "jobname"), "All clients") == 0)
        return MEASURE_REPEATED;
    if (measure_json_number(job, "error") > 0)
        return MEASURE_FAILED_RUN;
    const char *pattern = option(report, job, "rw");
    pattern = *pattern ? pattern : option(report, job, "readwrite");
    JsonObject *reads = measure_json_object(job, "read");
    /* Under --unified_rw_reporting, reads and writes are one figure. */
    if (!reads && (reads = measure_json_object(job, "mixed")) && *pattern &&
        !g_str_has_prefix(pattern, "read:") && !g_str_has_suffix(pattern, "read"))
        return MEASURE_NO_READS;
    if (!reads)
        return MEASURE_MALFORMED;
    double latency_s = fmax(measure_json_number(reads, "lat_ns.mean") / 1e9,
                            measure_json_number(reads, "lat.mean") / 1e6);
    *run = (MeasureDiskRun){
        .group = measure_json_number(job, "groupid"),
        .reads_per_s = measure_json_number(reads, "iops"),
        .bytes_per_s = measure_json_number(reads, "bw") * 1024,
        .is_random = g_str_has_prefix(pattern, "rand"),
        .is_direct = strcmp(option(report, job, "direct"), "1") == 0 ||
                     strcmp(option(report, job, "buffered"), "0") == 0,
        .has_options = json_object_has_member(job, "job options") ||
                       json_object_has_member(report, "global options"),
        .is_paced = is_set(report, job, "rate") || is_set(report, job, "rate_iops") ||
                    is_set(report, job, "thinktime"),
        .also_wrote = measure_json_number(job, "write.iops") > 0,
    };
    /* Under --gtod_reduce or --disable_lat, the latency is 0. */
    run->in_flight = latency_s > 0 ? run->reads_per_s * latency_s : NAN;
    if (!(run->reads_per_s >= 0 && run->reads_per_s < 1e12 && run->bytes_per_s >= 0 &&
          run->bytes_per_s < 1e15) ||
        latency_s > 1e6)
        return MEASURE_MALFORMED;
    return run->reads_per_s > 0 && run->bytes_per_s > 0 ? MEASURE_USED : MEASURE_NO_READS;
}

static void read_jobs(MeasureLog *log, JsonObject *report, JsonArray *jobs, bool share_a_disk)
{
    GArray *runs = log->import->disk_runs;
    unsigned first = runs->len;
    for (unsigned i = 0; i < json_array_get_length(jobs); i++) {
        JsonObject *job = measure_json_element(jobs, i);
        MeasureDiskRun run = {0};
        MeasureFate fate = job ? read_job(report, job, &run) : MEASURE_MALFORMED;
        measure_log_count(log, fate);
        if (fate != MEASURE_USED)
            continue;
        MeasureDiskRun *last =
            runs->len > first ? &g_array_index(runs, MeasureDiskRun, runs->len - 1) : NULL;
        if (last && share_a_disk && last->group == run.group) {
            last->reads_per_s += run.reads_per_s;
            last->bytes_per_s += run.bytes_per_s;
            last->in_flight += run.in_flight;
            last->is_random &= run.is_random;
            last->is_direct &= run.is_direct;
            last->is_paced |= run.is_paced;
            last->also_wrote |= run.also_wrote;
        } else {
            g_array_append_val(runs, run);
        }
    }
}

static JsonObject *first_job(JsonObject *report)
{
    JsonArray *jobs = measure_json_array(report, "jobs");
    return jobs && json_array_get_length(jobs) ? measure_json_element(jobs, 0) : NULL;
}

static bool agree(JsonObject *one, JsonObject *other, const char *name)
{
    JsonNode *first = json_object_get_member(one, name);
    JsonNode *second = json_object_get_member(other, name);
    return first && second ? json_node_equal(first, second) : first == second;
}

/* Whether `later` reports the same run further on, and not another that was added to the file. */
static bool covers(JsonObject *later, JsonObject *report)
{
    JsonObject *job = first_job(report), *next = first_job(later);
    return job && next && agree(report, later, "global options") && agree(job, next, "jobname") &&
           agree(job, next, "job options") &&
           measure_json_number(next, "elapsed") >= measure_json_number(job, "elapsed");
}

static bool read_report(MeasureLog *log, GError **error)
{
    g_autoptr(GPtrArray) reports = measure_json_read_all(log, error);
    if (!reports)
        return false;
    bool has_jobs = false;
    for (unsigned i = 0; i < reports->len; i++) {
        JsonObject *report = reports->pdata[i];
        JsonArray *local = measure_json_array(report, "jobs");
        JsonArray *jobs = local ? local : measure_json_array(report, "client_stats");
        has_jobs |= jobs != NULL;
        if (i + 1 < reports->len && covers(reports->pdata[i + 1], report))
            measure_log_count(log, MEASURE_REPEATED);
        else if (jobs)
            read_jobs(log, report, jobs, local);
    }
    return has_jobs || base_error_in(error, log->path, "this has no \"jobs\", as fio's JSON does");
}

static bool recognises(const char *head)
{
    return g_regex_match_simple("^\\{\\s*\"fio version\"", head, G_REGEX_RAW | G_REGEX_MULTILINE,
                                0);
}

const MeasureFormat measure_fio_format = {"fio", .recognises = recognises, .read = read_report};

/* Keys */

static bool seeks(const MeasureDiskRun *run)
{
    return run->is_random && run->bytes_per_s / run->reads_per_s < LARGE_READ_BYTES;
}

static void note_doubts(const MeasureDiskRun *run, const char *key, MeasureProfile *profile)
{
    if (run->also_wrote)
        measure_profile_note(profile, key, "fio wrote as well, so reads alone may be quicker");
    if (!run->has_options)
        measure_profile_note(profile, key,
                             "this fio does not record its options; without --direct=1 this may "
                             "measure the page cache");
    else if (!run->is_direct)
        measure_profile_note(profile, key,
                             "fio ran without --direct=1, so this may measure the page cache");
}

static void set_latency(const MeasureDiskRun *quietest, const MeasureDiskRun *busiest,
                        MeasureProfile *profile)
{
    const char *lack = !quietest                ? "no run timed its reads, as under --gtod_reduce"
                       : !quietest->has_options ? "this fio is too old to record how it read"
                       : !seeks(quietest) || quietest->in_flight > ALONE
                           ? "no run reads small blocks at random, one at a time"
                           : NULL;
    if (lack) {
        measure_profile_note(profile, NULL,
                             "%s, so the disk's own latency is not known; run fio --rw=randread "
                             "--bs=4k --iodepth=1",
                             lack);
        return;
    }
    double latency_s = quietest->in_flight / quietest->reads_per_s;
    measure_profile_set_time(profile, "machine.disk.latency", latency_s);
    note_doubts(quietest, "machine.disk.latency", profile);
    if (!busiest || !(busiest->in_flight > ALONE))
        return;
    double parallel = CLAMP(round(busiest->reads_per_s * latency_s), 1, MODEL_MAX_CORES);
    measure_profile_set(profile, "machine.disk.parallel", "%.0f", parallel);
    if (parallel > 0.8 * busiest->in_flight)
        measure_profile_note(profile, "machine.disk.parallel",
                             "the disk kept up with the deepest queue, so it may do more");
}

void measure_disk_describe(const GArray *runs, MeasureProfile *profile)
{
    if (runs->len == 0)
        return;
    const MeasureDiskRun *quietest = NULL, *busiest = NULL, *widest = NULL;
    double most_reads_per_s = 0, most_bytes_per_s = 0;
    bool has_paced = false;
    for (unsigned i = 0; i < runs->len; i++) {
        const MeasureDiskRun *run = &g_array_index(runs, MeasureDiskRun, i);
        most_reads_per_s = fmax(most_reads_per_s, run->reads_per_s);
        most_bytes_per_s = fmax(most_bytes_per_s, run->bytes_per_s);
        if (run->in_flight > 0 &&
            (!quietest ||
             (seeks(run) == seeks(quietest) ? run->in_flight < quietest->in_flight : seeks(run))))
            quietest = run;
        has_paced |= run->is_paced;
        if (run->is_paced)
            continue;
        if (seeks(run) && (!busiest || run->reads_per_s > busiest->reads_per_s))
            busiest = run;
        if (run->bytes_per_s / run->reads_per_s >= LARGE_READ_BYTES &&
            (!widest || run->bytes_per_s > widest->bytes_per_s))
            widest = run;
    }
    JsonBuilder *json = measure_profile_observed(profile);
    measure_json_begin(json, "disk");
    if (quietest) {
        measure_json_add_number(json, "read_latency", quietest->in_flight / quietest->reads_per_s);
        measure_json_add_number(json, "in_flight", quietest->in_flight);
    }
    measure_json_add_number(json, "reads_per_second", most_reads_per_s);
    measure_json_add_number(json, "bytes_per_second", most_bytes_per_s);
    json_builder_end_object(json);

    set_latency(quietest, busiest, profile);
    if (has_paced)
        measure_profile_note(profile, NULL,
                             "a run of fio at a set rate does not show the most that the disk can "
                             "do, and gives only its latency");
    if (widest) {
        measure_profile_set(profile, "machine.disk.bandwidth", "%.5g MB/s",
                            widest->bytes_per_s / 1e6);
        note_doubts(widest, "machine.disk.bandwidth", profile);
    }
}
