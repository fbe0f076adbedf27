/* iperf3's JSON: an object with "start" and "end" for each test, or with --json-stream a line for
 * each of them, as {"event": "end", "data": {...}}. Round trips are in microseconds. */
#include "measure/import/findings.h"

#include "base/error.h"
#include "measure/import/json.h"

#include <math.h>

static double received_bits_per_s(JsonObject *end)
{
    double received = measure_json_number(end, "sum_received.bits_per_second");
    if (received > 0)
        return received;
    /* Older versions give only what UDP sent, and the share that was lost. */
    return measure_json_number(end, "sum.bits_per_second") *
           (1 - fmax(measure_json_number(end, "sum.lost_percent"), 0) / 100);
}

static bool is_loopback(JsonObject *start)
{
    JsonArray *sockets = measure_json_array(start, "connected");
    JsonObject *first =
        sockets && json_array_get_length(sockets) ? measure_json_element(sockets, 0) : NULL;
    const char *remote = first ? measure_json_text(first, "remote_host") : NULL;
    return remote && (g_strcmp0(remote, measure_json_text(first, "local_host")) == 0 ||
                      g_str_has_prefix(remote, "127.") || g_str_has_prefix(remote, "::ffff:127."));
}

static MeasureNetworkRun read_test(JsonObject *start, JsonObject *end)
{
    MeasureNetworkRun run = {received_bits_per_s(end), .least_round_trip_s = NAN};
    JsonArray *streams = measure_json_array(end, "streams");
    for (unsigned i = 0; streams && i < json_array_get_length(streams); i++) {
        JsonObject *stream = measure_json_element(streams, i);
        double round_trip_s = stream ? measure_json_number(stream, "sender.min_rtt") / 1e6 : NAN;
        if (round_trip_s > 0 && round_trip_s < 1e3)
            run.least_round_trip_s = fmin(run.least_round_trip_s, round_trip_s);
    }
    if (!start)
        return run;
    run.is_loopback = is_loopback(start);
    double target = fmax(measure_json_number(start, "test_start.target_bitrate"),
                         measure_json_number(start, "target_bitrate"));
    /* UDP is paced unless it is told not to be. */
    bool is_udp = g_strcmp0(measure_json_text(start, "test_start.protocol"), "UDP") == 0;
    run.is_paced = target > 0 || measure_json_number(start, "test_start.fqrate") > 0 ||
                   (is_udp && isnan(target));
    return run;
}

static bool read_tests(MeasureLog *log, GError **error)
{
    g_autoptr(GPtrArray) objects = measure_json_read_all(log, error);
    if (!objects)
        return false;
    JsonObject *start = NULL;
    bool has_only_sent = false;
    const char *failure = NULL, *last_failure = NULL;
    for (unsigned i = 0; i < objects->len; i++) {
        JsonObject *object = objects->pdata[i];
        const char *event = measure_json_text(object, "event");
        if (!event || strcmp(event, "start") == 0)
            start = measure_json_object(object, event ? "data" : "start");
        if (!event || strcmp(event, "error") == 0)
            failure = measure_json_text(object, event ? "data" : "error");
        last_failure = failure ? failure : last_failure;
        if (event && strcmp(event, "end") != 0)
            continue;
        JsonObject *end = measure_json_object(object, event ? "data" : "end");
        MeasureNetworkRun run = end ? read_test(start, end) : (MeasureNetworkRun){0};
        /* The totals of a test that was interrupted may be over any time. */
        bool is_whole = !failure && run.bits_per_s >= 1 && run.bits_per_s < 1e15;
        has_only_sent |= end && measure_json_number(end, "sum_sent.bits_per_second") > 0;
        failure = NULL;
        measure_log_count(log, is_whole ? MEASURE_USED : MEASURE_FAILED_RUN);
        if (is_whole)
            g_array_append_val(log->import->network_runs, run);
    }
    if (log->counts[MEASURE_USED] > 0)
        return true;
    if (has_only_sent && !last_failure)
        return base_error_in(error, log->path,
                             "this says what was sent, and not what arrived; "
                             "give the client's report");
    g_autofree char *reason = g_strescape(last_failure ? last_failure : "it has no totals", NULL);
    return base_error_in(error, log->path, "iperf3 did not finish a test: %s", reason);
}

static bool recognises(const char *head)
{
    return g_regex_match_simple(
        "^\\{\\s*((\"start\"|\"event\":\\s*\"start\",\\s*\"data\"):\\s*\\{\\s*\"connected\"|"
        "\"event\":\"error\",\"data\":\"unable to )",
        head, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

const MeasureFormat measure_iperf_format = {"iperf3", .recognises = recognises, .read = read_tests};

void measure_network_describe(const GArray *runs, MeasureProfile *profile)
{
    const MeasureNetworkRun *best = NULL, *nearest = NULL;
    double round_trip_s = NAN;
    for (unsigned i = 0; i < runs->len; i++) {
        const MeasureNetworkRun *run = &g_array_index(runs, MeasureNetworkRun, i);
        round_trip_s = fmin(round_trip_s, run->least_round_trip_s);
        nearest = run->least_round_trip_s == round_trip_s ? run : nearest;
        if (!best ||
            (run->is_paced == best->is_paced ? run->bits_per_s > best->bits_per_s : best->is_paced))
            best = run;
    }
    if (!best)
        return;
    JsonBuilder *json = measure_profile_observed(profile);
    measure_json_begin(json, "network");
    measure_json_add_number(json, "bits_per_second", best->bits_per_s);
    measure_json_add_number(json, "least_round_trip", round_trip_s);
    json_builder_end_object(json);

    static const char no_link[] = "iperf3 ran within one machine, over no link";
    static const char bandwidth[] = "machine.network.bandwidth";
    if (best->is_paced)
        measure_profile_note(profile, NULL,
                             "iperf3 sent at a set rate, so the link's bandwidth is not known; "
                             "run it over TCP, without -b");
    else
        measure_profile_set(profile, bandwidth, "%.5g Gbit/s", best->bits_per_s / 1e9);
    if (best->is_loopback && !best->is_paced)
        measure_profile_note(profile, bandwidth, "%s", no_link);
    if (!nearest)
        return;
    measure_profile_set_time(profile, "machine.network.latency", round_trip_s / 2);
    if (nearest->is_loopback)
        measure_profile_note(profile, "machine.network.latency", "%s", no_link);
    measure_profile_note(profile, "machine.network.latency",
                         "half of the least round trip that TCP saw under iperf3's load; an idle "
                         "link may be quicker");
}
