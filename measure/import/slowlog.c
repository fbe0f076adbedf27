/* The search slow log of Elasticsearch 6 to 8 and OpenSearch. Each shard logs each phase:
 *
 *   [TIME][WARN ][i.s.s.query] [node] [index][3] took[4.5ms], took_millis[4], ...,
 *       total_shards[5], source[{...}], id[],
 *
 * As JSON, version 7 and OpenSearch have these names, and version 8 has them under
 * "elasticsearch.slowlog". OpenSearch can also log whole queries, which have phase_took_millis and
 * shards[{total:5, successful:5, skipped:0, failed:0}], and from version 3.6 indices[a, b]. */
#include "measure/import/fields.h"
#include "measure/import/format.h"
#include "measure/json.h"
#include "models/limits.h"

#include <math.h>

/* A field that is missing has NULL bytes. */
typedef struct {
    EngineSpan logger, shard, indices, took, outcome, source;
    double took_ms, total_shards;
} Fields;

/* `took` keeps one decimal of its unit, and took_millis whole milliseconds; both cut the rest. */
static double read_duration(const Fields *fields)
{
    static const struct {
        const char *name;
        double size_s;
    } units[] = {{"nanos", 1e-9}, {"micros", 1e-6}, {"ms", 1e-3}, {"s", 1},
                 {"m", 60},       {"h", 3600},      {"d", 86400}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (!engine_span_ends_with(fields->took, units[i].name))
            continue;
        EngineSpan number = {fields->took.bytes, fields->took.size - strlen(units[i].name)};
        return fmax(measure_span_number(number) * units[i].size_s, fields->took_ms / 1e3);
    }
    return fields->took_ms / 1e3;
}

/* Every full-text clause keeps its words under "query". Many search several fields for the same. */
static void gather_words(JsonNode *node, const char *name, GString *words)
{
    if (JSON_NODE_HOLDS_OBJECT(node)) {
        JsonObjectIter members;
        JsonNode *member = NULL;
        json_object_iter_init_ordered(&members, json_node_get_object(node));
        while (json_object_iter_next_ordered(&members, &name, &member)) {
            if (strcmp(name, "must_not") != 0)
                gather_words(member, name, words);
        }
    } else if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *array = json_node_get_array(node);
        for (unsigned i = 0; i < json_array_get_length(array); i++)
            gather_words(json_array_get_element(array, i), "", words);
    } else if (JSON_NODE_HOLDS_VALUE(node) && strcmp(name, "query") == 0) {
        const char *text = json_node_get_string(node);
        if (text && !strstr(words->str, text))
            g_string_append_printf(words, "%s%s", words->len ? " " : "", text);
    }
}

static char *read_words(EngineSpan source)
{
    g_autoptr(GString) text = g_string_new_len(source.bytes, (gssize)source.size);
    /* Some layouts escape the source twice. */
    if (g_str_has_prefix(text->str, "{\\\""))
        g_string_replace(text, "\\\"", "\"", 0);
    g_autoptr(JsonObject) body = measure_json_parse(text->str, text->len);
    JsonNode *query = body ? measure_json_find(body, "query") : NULL;
    GString *words = g_string_new(NULL);
    if (query)
        gather_words(query, "", words);
    return g_string_free(words, words->len == 0);
}

static double count_in(EngineSpan outcome, const char *label)
{
    g_autofree char *text = g_strndup(outcome.bytes, outcome.size);
    EngineSpan count = text ? measure_field_after(text, label, ",}") : (EngineSpan){0};
    return count.size ? measure_span_number(engine_span_trim(count)) : NAN;
}

static MeasureFate read_fields(const MeasureLine *line, const Fields *fields,
                               MeasureRequest *request)
{
    double shards = fields->total_shards;
    if (engine_span_ends_with(fields->logger, ".query")) {
        request->kind = MEASURE_SHARD_REQUEST;
    } else if (engine_span_ends_with(fields->logger, ".fetch")) {
        request->kind = MEASURE_SHARD_FETCH;
    } else if (fields->outcome.bytes) {
        shards = count_in(fields->outcome, "total:");
        request->failed = count_in(fields->outcome, "failed:") > 0;
    } else {
        return MEASURE_NO_SEARCH;
    }
    request->duration_s = read_duration(fields);
    request->is_timed_at_end = true;
    request->shards = shards >= 1 && shards <= MODEL_MAX_PARTITIONS ? (unsigned)shards : 0;
    request->is_at_first_shard = shards == 1 || engine_span_ends_with(fields->shard, "[0]");
    EngineSpan subject = fields->indices.bytes ? fields->indices : fields->shard;
    request->subject = g_strndup(subject.bytes, subject.size);
    if (line->options->texts && request->kind != MEASURE_SHARD_FETCH)
        request->text = read_words(fields->source);
    return isnan(request->duration_s) ? MEASURE_MALFORMED : MEASURE_USED;
}

static MeasureFate read_text(const MeasureLine *line, MeasureRequest *request)
{
    const char *took = strstr(line->text, " took[");
    if (!took || !strstr(took, "], took_millis["))
        return MEASURE_FOREIGN;
    const char *source = strstr(took, " source[");
    g_autofree char *head = g_strndup(line->text, (size_t)(took - line->text));
    g_autofree char *middle = source ? g_strndup(took, (size_t)(source - took)) : g_strdup(took);
    /* The logger is in the third pair of brackets, after the time and the level. */
    const char *level = strstr(head, "][");
    Fields fields = {
        .logger = level ? measure_field_after(level + 2, "][", " ]") : (EngineSpan){0},
        .shard = engine_span_of(strrchr(head, ' ') ? strrchr(head, ' ') + 1 : head),
        .indices = measure_field_after(middle, " indices[", "]"),
        .took = measure_field_after(middle, " took[", "]"),
        .outcome = measure_field_after(middle, " shards[", "]"),
        .source = measure_field_after(took, " source[", ""),
        .took_ms = measure_span_number(measure_field_after(middle, " took_millis[", "]")),
        .total_shards = measure_span_number(measure_field_after(middle, " total_shards[", "]")),
    };
    request->time = measure_time_find(engine_span_of(head), line->options->zone);
    MeasureFate fate = read_fields(line, &fields, request);
    return fate == MEASURE_USED && !source ? MEASURE_MALFORMED : fate;
}

static EngineSpan text_at(JsonObject *json, const char *prefix, const char *name)
{
    g_autofree char *path = g_strconcat(prefix, name, NULL);
    const char *text = measure_json_text(json, path);
    return text ? engine_span_of(text) : (EngineSpan){0};
}

static double number_at(JsonObject *json, const char *prefix, const char *name)
{
    g_autofree char *path = g_strconcat(prefix, name, NULL);
    return measure_json_number(json, path);
}

static MeasureFate read_json(const MeasureLine *line, MeasureRequest *request)
{
    JsonObject *json = line->json;
    const char *prefix =
        json_object_has_member(json, "took_millis") ? "" : "elasticsearch.slowlog.";
    Fields fields = {
        .logger = text_at(json, "", *prefix ? "log.logger" : "component"),
        .shard = text_at(json, prefix, "message"),
        .indices = text_at(json, prefix, "indices"),
        .took = text_at(json, prefix, "took"),
        .outcome = text_at(json, prefix, "shards"),
        .source = text_at(json, prefix, "source"),
        .took_ms = number_at(json, prefix, "took_millis"),
        .total_shards = number_at(json, prefix, "total_shards"),
    };
    if (!fields.logger.bytes || (!fields.took.bytes && isnan(fields.took_ms)))
        return MEASURE_FOREIGN;
    request->time = measure_time_of_json(json, line->options->zone);
    return read_fields(line, &fields, request);
}

static MeasureFate read_line(const MeasureLine *line, MeasureRequest *request)
{
    return line->json ? read_json(line, request) : read_text(line, request);
}

const MeasureFormat measure_slowlog_format = {
    "slowlog", read_line, .has_threshold = true,
    .includes =
        "a shard's took includes waits for a core, the disk or the collector; it leaves out "
        "the wait for a search thread, the fetch phase, the network and the coordinator"};
