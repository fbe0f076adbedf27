/* Solr's request log, as text or as the "message" of a JSON layout.
 *
 *   TIME INFO (thread) [c:books s:shard1 r:... x:core] o.a.s.c.S.Request [core] webapp=/solr
 *       path=/select params={q=a&isShard=true&shards.purpose=4} hits=12 status=0 QTime=8
 *
 * A request over slowQueryThresholdMillis is logged once more, with "slow:" before the path. */
#include "measure/import/fields.h"
#include "measure/import/format.h"
#include "measure/json.h"

#include <math.h>

/* Bits of shards.purpose, from Solr's ShardRequest. */
enum { GET_TOP_IDS = 0x4, GET_FIELDS = 0x40, GET_TOP_GROUPS = 0x800 };

/* The message in three parts, so that no word of a query is taken for a field. */
typedef struct {
    char *before;
    EngineSpan parameters;
    const char *after; /* NULL if the line breaks off */
} Parts;

static bool is_search(const Parts *parts)
{
    EngineSpan path = measure_field_after(parts->before, "path=", " ");
    static const char *const others[] = {"/admin", "/get", "/update", "/replication", "null"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        size_t size = strlen(others[i]);
        if (engine_span_starts_with(path, others[i]) &&
            (path.size == size || path.bytes[size] == '/'))
            return false;
    }
    /* Warming a new searcher runs queries that nobody asked. */
    if (engine_span_ends_with(measure_parameter(parts->parameters, "event"), "Searcher"))
        return false;
    return strstr(parts->after, " hits=") || engine_span_is(path, "/select") ||
           engine_span_is(path, "/query") || measure_parameter(parts->parameters, "q").bytes;
}

static MeasureFate read_phase(EngineSpan parameters, MeasureRequest *request)
{
    uint64_t purpose = 0;
    bool has_purpose =
        engine_span_to_whole(measure_parameter(parameters, "shards.purpose"), &purpose);
    /* Outside SolrCloud, distrib=false changes nothing. */
    if (!has_purpose && !engine_span_is(measure_parameter(parameters, "isShard"), "true") &&
        !(request->shard && engine_span_is(measure_parameter(parameters, "distrib"), "false")))
        return MEASURE_USED;
    if (!has_purpose)
        purpose = measure_parameter(parameters, "ids").bytes ? GET_FIELDS : GET_TOP_IDS;
    request->kind =
        purpose & (GET_TOP_IDS | GET_TOP_GROUPS) ? MEASURE_SHARD_REQUEST : MEASURE_SHARD_FETCH;
    return purpose & (GET_TOP_IDS | GET_TOP_GROUPS | GET_FIELDS) ? MEASURE_USED
                                                                 : MEASURE_OTHER_PHASE;
}

static void read_context(const MeasureLine *line, const char *before, MeasureRequest *request)
{
    static const char *const shards[] = {"shard", "mdc.shard", "contextMap.shard", NULL};
    static const char *const cores[] = {"core", "mdc.core", "contextMap.core", NULL};
    const char *shard = line->json ? measure_json_first(line->json, shards) : NULL;
    const char *core = line->json ? measure_json_first(line->json, cores) : NULL;
    EngineSpan named = measure_field_after(before, " s:", " ]");
    request->shard = shard        ? g_strdup(measure_json_text(line->json, shard))
                     : named.size ? g_strndup(named.bytes, named.size)
                                  : NULL;
    if (line->options->only)
        request->subject =
            g_strjoin(" ", before, core ? measure_json_text(line->json, core) : NULL, NULL);
    if (line->json)
        request->time = measure_time_of_json(line->json, line->options->zone);
    if (isnan(request->time.epoch_s))
        request->time = measure_time_find(engine_span_of(before), line->options->zone);
    request->is_timed_at_end = true;
}

static MeasureFate read_parts(const MeasureLine *line, const Parts *parts, MeasureRequest *request)
{
    if (strstr(parts->before, "path=/update"))
        return MEASURE_NO_SEARCH;
    if (!parts->after)
        return MEASURE_MALFORMED;
    if (!is_search(parts))
        return MEASURE_NO_SEARCH;
    EngineSpan status = measure_field_after(parts->after, " status=", " ");
    request->duration_s =
        measure_span_number(measure_field_after(parts->after, " QTime=", " \"\t")) / 1e3;
    if (status.size == 0 || isnan(request->duration_s))
        return MEASURE_MALFORMED;
    request->failed = !engine_span_is(status, "0");
    read_context(line, parts->before, request);
    if (line->options->texts)
        request->text = measure_query_of_parameters(parts->parameters);
    return read_phase(parts->parameters, request);
}

static MeasureFate read_either(const MeasureLine *line, bool slow, MeasureRequest *request)
{
    static const char *const names[] = {"message", "msg", "textPayload", NULL};
    const char *name = line->json ? measure_json_first(line->json, names) : NULL;
    const char *message = name ? measure_json_text(line->json, name) : line->text;
    const char *start = message && (name || *message != '{') ? strstr(message, " params={") : NULL;
    if (!start)
        return MEASURE_FOREIGN;
    g_autofree char *before = g_strndup(message, (size_t)(start - message));
    if (!strstr(before, "path="))
        return MEASURE_FOREIGN;
    if (slow != (strstr(before, "slow: ") != NULL))
        return slow ? MEASURE_FOREIGN : MEASURE_REPEATED;
    start += strlen(" params={");
    const char *end = g_strrstr(start, "} ");
    Parts parts = {before, {start, end ? (size_t)(end - start) : 0}, end};
    return read_parts(line, &parts, request);
}

static MeasureFate read_request(const MeasureLine *line, MeasureRequest *request)
{
    return read_either(line, false, request);
}

static MeasureFate read_slow_request(const MeasureLine *line, MeasureRequest *request)
{
    return read_either(line, true, request);
}

static const char includes[] =
    "QTime includes waits for a core, a lock or the collector, and a distributed query's waits for "
    "its shards; it leaves out writing the response, and is cut to whole milliseconds";

const MeasureFormat measure_solr_format = {"solr", read_request, .includes = includes};
const MeasureFormat measure_solr_slow_format = {"solr-slow", read_slow_request,
                                                .has_threshold = true, .includes = includes};
