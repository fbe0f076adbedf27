#include "engine/read/http/http.h"

#include <glib.h>

bool engine_http_cut_field(EngineSpan *rest, EngineSpan *name, EngineSpan *value)
{
    EngineSpan field = engine_span_cut_line(rest);
    if (field.size == 0)
        return false;
    while (rest->size > 0 && (*rest->bytes == ' ' || *rest->bytes == '\t')) {
        EngineSpan folded = engine_span_cut_line(rest);
        field.size = (size_t)(folded.bytes - field.bytes) + folded.size;
    }
    *name = engine_span_trim(engine_span_cut(&field, ':'));
    *value = engine_span_trim(field);
    return true;
}

static bool is_in_token(char byte)
{
    return g_ascii_isgraph(byte) && !strchr("\"';,", byte);
}

/* The first, after any spaces and quotes. */
static EngineSpan first_token(EngineSpan span)
{
    size_t start = 0;
    while (start < span.size && (g_ascii_isspace(span.bytes[start]) || span.bytes[start] == '"' ||
                                 span.bytes[start] == '\''))
        start++;
    size_t end = start;
    while (end < span.size && is_in_token(span.bytes[end]))
        end++;
    return engine_span_between(span, start, end);
}

EngineSpan engine_http_charset(EngineSpan content_type)
{
    while (content_type.size > 0) {
        if (engine_span_ends_with(engine_span_trim(engine_span_cut(&content_type, '=')), "charset"))
            return first_token(content_type);
    }
    return content_type;
}

/* As in a browser, the last type counts, and one that is repeated keeps its character set. */
void engine_http_set_type(EngineResponse *response, EngineSpan content_type)
{
    if (content_type.size == 0)
        return;
    EngineSpan type = first_token(content_type), charset = engine_http_charset(content_type);
    bool is_repeated = type.size > 0 && type.size == response->type.size &&
                       g_ascii_strncasecmp(type.bytes, response->type.bytes, type.size) == 0;
    if (charset.size > 0 || !is_repeated)
        response->charset = charset;
    response->type = type;
}

static void add_codings(EngineResponse *response, EngineCodings *codings, EngineSpan list)
{
    while (list.size > 0) {
        EngineSpan name = first_token(engine_span_cut(&list, ','));
        if (engine_span_is(name, "chunked"))
            response->is_chunked = true;
        else if (codings->count < ENGINE_HTTP_MAX_CODINGS)
            codings->names[codings->count++] = name;
    }
}

static bool starts_status_line(EngineSpan text)
{
    return engine_span_starts_with(text, "HTTP/") || engine_span_starts_with(text, "HTTP ");
}

/* Some servers start the page without the blank line, and some repeat the status line. But many of
 * those are other records, which must not all be scanned for each of them. */
static bool header_ends(EngineSpan rest, unsigned *status_lines)
{
    enum { MOST_STATUS_LINES = 3 };
    return engine_span_starts_with(rest, "<") ||
           (starts_status_line(rest) && ++*status_lines > MOST_STATUS_LINES);
}

static bool cut_status_line(EngineSpan *rest, EngineSpan *status)
{
    while (rest->size > 0 && (*rest->bytes == '\r' || *rest->bytes == '\n'))
        *rest = engine_span_from(*rest, 1);
    if (!starts_status_line(*rest))
        return false;
    EngineSpan line = engine_span_cut_line(rest);
    engine_span_cut(&line, ' ');
    *status = first_token(line);
    status->size = MIN(status->size, 3);
    uint64_t number;
    return status->size == 3 && engine_span_to_whole(*status, &number);
}

static bool parse_one(EngineSpan rest, EngineResponse *response)
{
    *response = (EngineResponse){0};
    if (!cut_status_line(&rest, &response->status))
        return false;
    unsigned status_lines = 1;
    for (EngineSpan name, value;
         !header_ends(rest, &status_lines) && engine_http_cut_field(&rest, &name, &value);) {
        if (engine_span_is(name, "Content-Type"))
            engine_http_set_type(response, value);
        else if (engine_span_is(name, "Content-Encoding"))
            add_codings(response, &response->content_codings, value);
        else if (engine_span_is(name, "Transfer-Encoding"))
            add_codings(response, &response->transfer_codings, value);
        else if (engine_span_is(name, "Content-Length"))
            engine_span_to_whole(value, &response->length);
    }
    response->body = rest;
    return true;
}

bool engine_http_parse(EngineSpan message, EngineResponse *response)
{
    if (!parse_one(message, response))
        return false;
    for (EngineResponse next; *response->status.bytes == '1' && parse_one(response->body, &next);)
        *response = next;
    return true;
}
