#include "measure/http/answer.h"

#include "engine/read/json/object.h"

#include <math.h>

enum { MOST_REASON_CHARACTERS = 200 };

MeasureAnswer measure_answer_failed(MeasureEnding ending, const char *format, ...)
{
    MeasureAnswer answer = {.ending = ending, .took_s = NAN};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(answer.cause, sizeof answer.cause, format, arguments);
    va_end(arguments);
    return answer;
}

static EngineSpan member(EngineSpan object, const char *name)
{
    EngineSpan value = {"", 0};
    if (object.size > 0)
        engine_object_scan(object, &name, 1, &value);
    return value;
}

/* NAN unless it is a whole number. */
static double number(EngineSpan value)
{
    uint64_t whole;
    return engine_span_to_whole(value, &whole) ? (double)whole : NAN;
}

static void conclude(MeasureAnswer *answer, MeasureEnding ending, const char *cause)
{
    answer->ending = ending;
    g_strlcpy(answer->cause, cause, sizeof answer->cause);
}

/* partialResults is true, or "omitted" if the request would rather have none. */
static void read_solr(MeasureAnswer *answer, EngineSpan status, EngineSpan time_ms,
                      EngineSpan partial)
{
    answer->is_recognised = true;
    answer->took_s = number(time_ms) / 1000;
    if (status.size > 0 && number(status) != 0)
        conclude(answer, MEASURE_ERROR, "Solr's status is not 0");
    else if (partial.size > 0 && !engine_span_is(partial, "false"))
        conclude(answer, MEASURE_PARTIAL, "Solr set partialResults");
}

/* What follows `opening`, up to the next tag. */
static EngineSpan element(EngineSpan xml, const char *opening)
{
    size_t at = engine_span_find_tag(xml, 0, opening);
    EngineSpan rest = engine_span_from(xml, MIN(at + strlen(opening), xml.size));
    return engine_span_cut(&rest, '<');
}

static void read_xml(MeasureAnswer *answer, EngineSpan body)
{
    size_t start = engine_span_find_tag(body, 0, "<lst name=\"responseheader\">");
    if (start == body.size)
        return;
    EngineSpan header =
        engine_span_between(body, start, engine_span_find_tag(body, start, "<result "));
    EngineSpan partial = element(header, "<bool name=\"partialresults\">");
    if (engine_span_is(element(header, "<str name=\"partialresults\">"), "omitted"))
        partial = engine_span_of("omitted");
    read_solr(answer, element(header, "<int name=\"status\">"),
              element(header, "<int name=\"qtime\">"), partial);
    if (!engine_span_ends_with(body, "</response>"))
        conclude(answer, MEASURE_ERROR, "the response is broken XML");
}

/* A shard with no copy to ask may be neither successful nor failed. */
static bool lacks_parts(EngineSpan shards)
{
    return number(member(shards, "failed")) > 0 || number(member(shards, "partial")) > 0 ||
           number(member(shards, "successful")) < number(member(shards, "total"));
}

static bool has_no_hits(EngineSpan hits)
{
    EngineSpan parts[2];
    if (hits.size == 0 || !engine_object_scan(hits, (const char *[]){"total", "hits"}, 2, parts))
        return false;
    if (parts[0].size > 0)
        return number(parts[0]) == 0 || number(member(parts[0], "value")) == 0;
    return parts[1].size > 0 && engine_span_find(parts[1], 0, '{') == parts[1].size;
}

static void read_json(MeasureAnswer *answer, EngineSpan body)
{
    enum { HEADER, RESPONSE, TOOK, TIMED_OUT, SHARDS, CLUSTERS, HITS, ERROR, COUNT };
    static const char *const names[] = {"responseHeader", "response",  "took", "timed_out",
                                        "_shards",        "_clusters", "hits", "error"};
    EngineSpan values[COUNT];
    if (!engine_object_scan(body, names, COUNT, values)) {
        conclude(answer, MEASURE_ERROR, "the response is broken JSON");
    } else if (values[ERROR].size > 0 && engine_byte_is_in(values[ERROR].bytes[0], "{\"")) {
        conclude(answer, MEASURE_ERROR, "the response holds an error");
    } else if (values[HEADER].size > 0) {
        read_solr(answer, member(values[HEADER], "status"), member(values[HEADER], "QTime"),
                  member(values[HEADER], "partialResults"));
        answer->found_nothing = number(member(values[RESPONSE], "numFound")) == 0;
    } else if (values[TOOK].size > 0 || values[TIMED_OUT].size > 0 || values[SHARDS].size > 0) {
        answer->is_recognised = true;
        answer->took_s = number(values[TOOK]) / 1000;
        answer->found_nothing = has_no_hits(values[HITS]);
        if (engine_span_is(values[TIMED_OUT], "true"))
            conclude(answer, MEASURE_PARTIAL, "the server set timed_out");
        else if (lacks_parts(values[SHARDS]) || lacks_parts(values[CLUSTERS]))
            conclude(answer, MEASURE_PARTIAL, "some shards did not answer");
    }
}

static MeasureAnswer read_failure(long status)
{
    bool is_redirect = status / 100 == 3, is_denied = status == 401 || status == 403;
    MeasureEnding ending = MEASURE_ERROR;
    if (status == 429 || status == 503)
        ending = MEASURE_REFUSED;
    else if (status == 408 || status == 504)
        ending = MEASURE_TIMED_OUT;
    const char *gloss = is_denied ? ", so credentials are missing or not accepted" : "";
    MeasureAnswer answer = measure_answer_failed(
        ending, "HTTP %ld%s", status, is_redirect ? ", a redirect, which is not followed" : gloss);
    answer.is_hopeless = is_redirect || is_denied;
    return answer;
}

MeasureAnswer measure_answer_read(long status, EngineSpan body)
{
    if (status / 100 != 2)
        return read_failure(status);
    MeasureAnswer answer = {.ending = MEASURE_ANSWERED, .took_s = NAN};
    body = engine_span_trim(body);
    if (engine_span_starts_with(body, "{"))
        read_json(&answer, body);
    else if (engine_span_starts_with(body, "<"))
        read_xml(&answer, body);
    return answer;
}

/* Elasticsearch's outer reason is often only "all shards failed". */
static EngineSpan find_reason(EngineSpan error)
{
    EngineSpan roots = member(error, "root_cause");
    EngineSpan places[] = {
        member(engine_span_from(roots, engine_span_find(roots, 0, '{')), "reason"),
        member(error, "reason"), member(error, "msg"), error};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (places[i].size > 0 && engine_object_is_string(places[i]))
            return places[i];
    }
    return (EngineSpan){"", 0};
}

char *measure_answer_reason(EngineSpan body)
{
    EngineSpan error;
    if (!engine_object_scan(body, (const char *[]){"error"}, 1, &error))
        return NULL;
    EngineSpan reason = find_reason(error);
    if (reason.size == 0)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    engine_object_append_string(text, reason);
    g_autofree char *valid = g_utf8_make_valid(text->str, (gssize)text->len);
    GString *line = g_string_new(NULL);
    const char *at = valid;
    for (unsigned i = 0; *at && i < MOST_REASON_CHARACTERS; i++, at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_isprint(character) ? character : ' ');
    }
    g_string_append(line, *at ? "..." : "");
    return g_string_free(line, false);
}
