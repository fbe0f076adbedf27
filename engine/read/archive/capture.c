#include "engine/read/archive/capture.h"

#include "engine/limits.h"
#include "engine/read/bytes/charset.h"
#include "engine/read/http/body.h"

#include <inttypes.h>

/* The last capture that came in segments. */
typedef struct {
    char *id;
    uint64_t count;
    EngineSkipReason reason; /* why it is not held, if it is not */
    GString *block;          /* NULL if it is not held */
    EngineRecordKind kind;
    char *url, *type;
    EnginePlace place;
} Segments;

struct EngineCaptures {
    const char *path;
    const EngineSink *sink;
    Segments segments;
};

static char *copy(EngineSpan span)
{
    return g_strndup(span.size > 0 ? span.bytes : "", span.size);
}

static void clear_segments(Segments *segments)
{
    if (segments->block)
        g_string_free(segments->block, true);
    g_free(segments->id);
    g_free(segments->url);
    g_free(segments->type);
    *segments = (Segments){0};
}

EngineCaptures *engine_captures_new(const char *path, const EngineSink *sink)
{
    EngineCaptures *captures = g_new(EngineCaptures, 1);
    *captures = (EngineCaptures){.path = path, .sink = sink};
    return captures;
}

void engine_captures_free(EngineCaptures *captures)
{
    clear_segments(&captures->segments);
    g_free(captures);
}

void engine_captures_skip(const EngineCaptures *captures, EngineSkipReason reason,
                          EnginePlace place)
{
    g_autoptr(GString) text = g_string_new(captures->path);
    g_string_append_printf(text, ", offset %" PRIu64, place.offset);
    if (place.within > 0)
        g_string_append_printf(text, " (then %" PRIu64 " unzipped)", place.within);
    captures->sink->skip(reason, text->str, captures->sink->data);
}

EngineSpan engine_capture_payload(EngineSpan block)
{
    EngineResponse response;
    return engine_http_parse(block, &response) ? response.body : block;
}

uint64_t engine_capture_true_length(const EngineRecord *record, EngineSpan start)
{
    start.size = MIN(start.size, ENGINE_RECORD_MAX_HEADER_BYTES);
    EngineSpan status_line = {start.bytes, engine_span_find(start, 0, '\n')};
    EngineResponse response;
    if (record->kind != ENGINE_RECORD_RESPONSE || engine_span_ends_with(status_line, "\r") ||
        !engine_http_parse(start, &response) || response.length == 0)
        return record->block_bytes;
    size_t header_bytes = start.size - response.body.size, lines = 0;
    for (EngineSpan rest = {start.bytes, header_bytes}; rest.size > 0; lines++)
        engine_span_cut_line(&rest);
    uint64_t length = header_bytes + response.length;
    return length + lines == record->block_bytes ? length : record->block_bytes;
}

int64_t engine_capture_excess_bytes(const EngineRecord *record, EngineSpan block)
{
    EngineResponse response;
    if (record->is_truncated || record->segment > 0 || !engine_http_parse(block, &response) ||
        response.length == 0)
        return 0;
    return (int64_t)response.body.size - (int64_t)response.length;
}

static bool refuse(EngineSkipReason *reason, EngineSkipReason why)
{
    *reason = why;
    return false;
}

/* A block without an HTTP header is all body, as in HTTP 0.9, and its record describes it. */
static bool read_response(const EngineRecord *record, EngineSpan block, EngineResponse *response,
                          EngineSkipReason *reason)
{
    bool is_response = record->kind == ENGINE_RECORD_RESPONSE;
    if (is_response && engine_http_parse(block, response))
        return true;
    if (is_response && !engine_span_starts_with(record->url, "http"))
        return refuse(reason, ENGINE_SKIP_NOT_RESPONSE);
    *response = (EngineResponse){
        .status = record->status.size > 0 ? record->status : engine_span_of("200"),
        .type = engine_span_of(is_response ? "application/http" : "text/plain"),
        .body = block,
    };
    engine_http_set_type(response, record->type);
    return !engine_span_is(response->type, "application/http") ||
           refuse(reason, ENGINE_SKIP_NOT_HTTP);
}

static bool select_response(EngineSelection selection, const EngineRecord *record, EngineSpan block,
                            EngineResponse *response, EngineSkipReason *reason)
{
    if (record->kind == ENGINE_RECORD_REVISIT)
        return refuse(reason, ENGINE_SKIP_REVISIT);
    if (record->kind == ENGINE_RECORD_OTHER)
        return refuse(reason, ENGINE_SKIP_NOT_RESPONSE);
    if (!read_response(record, block, response, reason))
        return false;
    if (record->kind == ENGINE_RECORD_RESPONSE &&
        !engine_selection_has_status(selection, response->status))
        return refuse(reason, ENGINE_SKIP_OTHER_STATUS);
    return engine_selection_has_type(selection, response->type) ||
           refuse(reason, ENGINE_SKIP_OTHER_TYPE);
}

/* With spaces, control characters and bytes that are not UTF-8 as %XX. */
static GString *id_of(EngineSpan url)
{
    GString *id = g_string_sized_new(url.size);
    bool is_utf8 = g_utf8_validate_len(url.bytes, url.size, NULL);
    for (size_t i = 0; i < url.size; i++) {
        unsigned char byte = (unsigned char)url.bytes[i];
        if (g_ascii_isgraph(byte) || (byte >= 0x80 && is_utf8))
            g_string_append_c(id, (char)byte);
        else
            g_string_append_printf(id, "%%%02X", byte);
    }
    return id;
}

static bool take(const EngineCaptures *captures, const EngineRecord *record, EngineSpan block,
                 EnginePlace place, GError **error)
{
    const EngineSink *sink = captures->sink;
    g_autoptr(GString) storage = NULL;
    EngineResponse response;
    EngineSkipReason reason;
    if (select_response(sink->selection, record, block, &response, &reason) &&
        engine_body_decode(&response, record->is_truncated, &storage, &reason)) {
        g_autoptr(GString) id = id_of(record->url);
        g_autofree char *charset = response.charset.size > 0 ? copy(response.charset) : NULL;
        bool is_markup = engine_span_ends_with(response.type, "html") ||
                         engine_span_ends_with(response.type, "xml");
        EngineDocument document = {id->str, response.body, is_markup, charset, .is_capture = true};
        if (id->len > ENGINE_MAX_ID_BYTES)
            reason = ENGINE_SKIP_LONG_ID;
        else if (engine_charset_is_binary(response.body, charset))
            reason = ENGINE_SKIP_BINARY;
        else
            return sink->take(&document, sink->data, error);
    }
    engine_captures_skip(captures, reason, place);
    return true;
}

static bool wants_continuation(Segments *segments, const EngineRecord *record,
                               EngineSkipReason *reason)
{
    if (!segments->id || !engine_span_is(record->first_segment_id, segments->id))
        return refuse(reason, ENGINE_SKIP_STRAY_SEGMENT);
    if (!segments->block)
        return refuse(reason, segments->reason);
    if (record->segment != segments->count + 1)
        return refuse(reason, ENGINE_SKIP_STRAY_SEGMENT);
    if (segments->block->len + record->block_bytes <=
        ENGINE_MAX_DOCUMENT_BYTES + ENGINE_RECORD_MAX_HEADER_BYTES)
        return true;
    return refuse(reason, ENGINE_SKIP_TOO_LARGE);
}

bool engine_captures_wants(EngineCaptures *captures, const EngineRecord *record, EngineSpan start,
                           EngineSkipReason *reason)
{
    Segments *segments = &captures->segments;
    if (record->kind == ENGINE_RECORD_CONTINUATION)
        return wants_continuation(segments, record, reason);
    /* A short first segment may end inside the HTTP header. */
    if (record->segment > 0 && record->block_bytes < ENGINE_RECORD_MAX_HEADER_BYTES)
        return true;
    EngineResponse response;
    if (select_response(captures->sink->selection, record, start, &response, reason))
        return true;
    if (record->segment > 0 && !segments->block) {
        clear_segments(segments);
        *segments = (Segments){.id = copy(record->id), .reason = *reason};
    }
    return false;
}

bool engine_captures_finish(EngineCaptures *captures, GError **error)
{
    Segments *segments = &captures->segments;
    g_autoptr(GString) block = g_steal_pointer(&segments->block);
    if (!block)
        return true;
    EngineRecord record = {.kind = segments->kind,
                           .url = engine_span_of(segments->url),
                           .type = engine_span_of(segments->type),
                           .is_truncated = true}; /* the rest may be in another file */
    return take(captures, &record, (EngineSpan){block->str, block->len}, segments->place, error);
}

bool engine_captures_add(EngineCaptures *captures, const EngineRecord *record, EngineSpan block,
                         EnginePlace place, GError **error)
{
    Segments *segments = &captures->segments;
    if (record->kind != ENGINE_RECORD_CONTINUATION) {
        if (!engine_captures_finish(captures, error))
            return false;
        if (record->segment == 0)
            return take(captures, record, block, place, error);
        clear_segments(segments);
        *segments = (Segments){.id = copy(record->id),
                               .reason = ENGINE_SKIP_STRAY_SEGMENT,
                               .block = g_string_new(NULL),
                               .kind = record->kind,
                               .url = g_string_free(id_of(record->url), false),
                               .type = copy(record->type),
                               .place = place};
    }
    g_string_append_len(segments->block, block.bytes, (gssize)block.size);
    segments->count++;
    return true;
}
