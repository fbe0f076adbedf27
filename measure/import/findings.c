/* From requests to a profile: which figures they give, and what those must not be taken for. */
#include "measure/import/findings.h"

#include "base/error.h"
#include "base/quantity.h"
#include "measure/json.h"
#include "models/limits.h"

#include <math.h>

enum { LONGEST_SHARD_NAME = 200 };

static void add_shard(MeasureImport *import, const MeasureRequest *request)
{
    if (request->shards > 0) {
        void *shards = GUINT_TO_POINTER(request->shards);
        size_t seen = GPOINTER_TO_SIZE(g_hash_table_lookup(import->shard_counts, shards));
        g_hash_table_insert(import->shard_counts, shards, GSIZE_TO_POINTER(seen + 1));
    }
    if (request->shard && g_hash_table_size(import->shard_names) < MODEL_MAX_PARTITIONS &&
        !g_hash_table_contains(import->shard_names, request->shard))
        g_hash_table_add(import->shard_names, g_strndup(request->shard, LONGEST_SHARD_NAME));
}

void measure_findings_add(MeasureImport *import, const MeasureFormat *format,
                          const MeasureRequest *request)
{
    MeasureTime start = request->time;
    if (request->is_timed_at_end && !isnan(request->duration_s))
        start.epoch_s -= request->duration_s;

    MeasureRequests *tally = &import->tallies[request->kind];
    *(request->failed ? &tally->failed : &tally->succeeded) += 1;
    if (!request->failed && !isnan(request->duration_s))
        measure_durations_add(&tally->durations, start.epoch_s, request->duration_s);
    tally->durations.are_starts_whole |= start.is_whole;
    tally->format = tally->format ? tally->format : format;
    tally->other = format != tally->format ? format : tally->other;
    tally->has_threshold |= format->has_threshold;
    import->bare_numbers += request->has_bare_number;
    add_shard(import, request);

    if (request->kind == MEASURE_QUERY) {
        measure_traffic_add(import->arrivals, start, 1);
        measure_traffic_list(import->arrivals, start, request->text);
    } else if (request->kind == MEASURE_SHARD_REQUEST && request->shards > 0) {
        measure_traffic_add(import->inferred, start, 1.0 / request->shards);
        if (request->is_at_first_shard)
            measure_traffic_list(import->inferred, start, request->text);
    }
}

/* The number that most requests name, or else the names seen. 0 if the logs show none. */
static unsigned count_shards(const MeasureImport *import)
{
    unsigned usual = g_hash_table_size(import->shard_names);
    size_t most_seen = 0;
    GHashTableIter counts;
    g_hash_table_iter_init(&counts, import->shard_counts);
    for (void *key = NULL, *value = NULL; g_hash_table_iter_next(&counts, &key, &value);) {
        size_t seen = GPOINTER_TO_SIZE(value);
        if (seen > most_seen || (seen == most_seen && GPOINTER_TO_UINT(key) > usual)) {
            most_seen = seen;
            usual = GPOINTER_TO_UINT(key);
        }
    }
    return usual;
}

static void describe_tally(const MeasureRequests *tally, const char *name, double inferred,
                           MeasureProfile *profile)
{
    JsonBuilder *json = measure_profile_observed(profile);
    measure_json_begin(json, name);
    measure_json_add_number(json, "count", (double)tally->succeeded + round(inferred));
    measure_json_add_number(json, "failed", (double)tally->failed);
    json_builder_add_boolean_value(json_builder_set_member_name(json, "inferred"), inferred > 0);
    json_builder_add_boolean_value(json_builder_set_member_name(json, "has_threshold"),
                                   tally->has_threshold || inferred > 0);
    if (tally->format)
        measure_json_add_text(json, "format", tally->format->name);
    measure_durations_describe(&tally->durations, json);
    json_builder_end_object(json);
    if (tally->format && tally->other)
        measure_profile_note(profile, NULL,
                             "both %s and %s files gave %s; any that are in both count twice",
                             tally->format->name, tally->other->name, name);
}

static void note_threshold(const MeasureRequests *tally, const char *key, MeasureProfile *profile)
{
    if (tally->has_threshold && tally->durations.count > 0)
        measure_profile_note(profile, key,
                             "a slow log holds only what passed its threshold, and the quickest "
                             "here took %s; unless the threshold was 0, its times are too high and "
                             "its counts too low",
                             base_format_time(tally->durations.least_s).text);
}

/* The requests that one searcher served: a shard's, or else the queries of a server without any. */
static const MeasureRequests *searchers_tally(const MeasureImport *import)
{
    const MeasureRequests *shards = &import->tallies[MEASURE_SHARD_REQUEST];
    return shards->durations.count > 0 ? shards : &import->tallies[MEASURE_QUERY];
}

static bool set_service(const MeasureImport *import, MeasureProfile *profile, GError **error)
{
    const MeasureRequests *tally = searchers_tally(import);
    bool are_queries = tally == &import->tallies[MEASURE_QUERY];
    const char *refusal =
        tally->durations.count == 0 || !tally->format || !tally->format->includes ||
                (tally->other && !tally->other->includes)
            ? "needs the times that Solr, Elasticsearch or OpenSearch logged; access logs and "
              "JMeter give only what a client saw"
        : are_queries && count_shards(import) > 1
            ? "these are whole queries, which wait for several shards; give the shards' logs"
        : tally->durations.most_s == 0 ? "every duration is logged as 0"
                                       : NULL;
    if (refusal) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "--service: %s", refusal);
        return false;
    }
    double values_s[MEASURE_MOST_VALUES];
    measure_profile_set_times(profile, "work.service", values_s,
                              measure_durations_table(&tally->durations, values_s));
    measure_profile_note(profile, "work.service",
                         "these are logged durations, which are service times only under a light "
                         "load: %s",
                         tally->format->includes);
    /* Solr does not log how many shards there are, and some may be in logs that were not given. */
    if (g_hash_table_size(import->shard_counts) == 0) {
        measure_profile_note(profile, "work.service",
                             "they hold for shards of the logged size; work.service_partitions "
                             "scales them to another cluster.p");
        return true;
    }
    measure_profile_set(profile, "work.service_partitions", "%u", count_shards(import));
    measure_profile_note(
        profile, "work.service",
        "for shards of another size the whole of each time is scaled, though a part of "
        "it does not shrink with the shard");
    return true;
}

static void note_durations(const MeasureImport *import, MeasureProfile *profile)
{
    const MeasureImportOptions *options = import->options;
    const MeasureRequests *queries = &import->tallies[MEASURE_QUERY];
    note_threshold(searchers_tally(import), options->as_service ? "work.service" : NULL, profile);
    if (!searchers_tally(import)->has_threshold)
        note_threshold(queries, NULL, profile);
    if (import->bare_numbers > 0 && import->bare_numbers >= queries->durations.count)
        measure_profile_note(profile, NULL,
                             "%s requests have a whole number that may be a duration, and it is "
                             "not used; give --duration-unit us for Apache's %%D, or s for %%T",
                             base_format_count(import->bare_numbers).text);
    else if (options->duration_field && queries->durations.count == 0)
        measure_profile_note(profile, NULL, "no request has a number in --duration-field %s",
                             options->duration_field);
    if (queries->format && !queries->format->includes && !queries->format->is_load_test &&
        !options->only)
        measure_profile_note(profile, NULL,
                             "every request in an access log counts as a query; pick the searches "
                             "with --only, as in --only /search");
}

bool measure_findings_describe(MeasureImport *import, MeasureProfile *profile, GError **error)
{
    const MeasureRequests *queries = &import->tallies[MEASURE_QUERY];
    const MeasureRequests *shards = &import->tallies[MEASURE_SHARD_REQUEST];
    const MeasureRequests *fetches = &import->tallies[MEASURE_SHARD_FETCH];
    const MeasureTraffic *arrivals = queries->format ? import->arrivals : import->inferred;
    if (queries->format || shards->format || fetches->format)
        describe_tally(queries, "queries",
                       queries->format ? 0 : measure_traffic_count(import->inferred), profile);
    if (shards->format || fetches->format) {
        describe_tally(shards, "shard_requests", 0, profile);
        describe_tally(fetches, "fetches", 0, profile);
    }
    if (count_shards(import) > 0)
        measure_json_add_number(measure_profile_observed(profile), "shards", count_shards(import));
    if (import->options->as_service && !set_service(import, profile, error))
        return false;
    note_durations(import, profile);

    const char *caveat =
        !queries->format ? "counted from a slow log's shard requests, so it is too low unless the "
                           "threshold was 0 and every node's log was given"
        : queries->has_threshold ? "counted from a slow log, so it is too low unless the threshold "
                                   "was 0"
        : queries->format->is_load_test ? "this is what a load test reached, not what users ask"
                                        : NULL;
    measure_traffic_describe(arrivals, caveat, profile);
    return measure_traffic_write(arrivals, profile, error);
}
