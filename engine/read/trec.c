/* TREC files: documents between <DOC> and </DOC>, each named by its <DOCNO>. */
#include "engine/limits.h"
#include "engine/read/document.h"
#include "engine/read/http/http.h"

#include <string.h>

#define OPEN "<doc>"
#define CLOSE "</doc>"

/* The first <DOC> may follow other markup, such as an element that wraps the file. */
static bool is_trec(EngineSpan head, const char *name G_GNUC_UNUSED)
{
    EngineSpan start = engine_span_trim(head);
    size_t docno = engine_span_find_tag(start, engine_span_find_tag(start, 0, OPEN), "<docno>");
    return engine_span_starts_with(start, OPEN) ||
           (engine_span_starts_with(start, "<") && docno < start.size);
}

/* Removes the first such element from `body`, and returns its content if it was there. */
static char *cut_element(GString *body, const char *open, const char *close)
{
    EngineSpan span = {body->str, body->len};
    size_t start = engine_span_find_tag(span, 0, open);
    size_t end = engine_span_find_tag(span, start, close);
    if (end == span.size)
        return NULL;
    EngineSpan content = engine_span_trim(engine_span_between(span, start + strlen(open), end));
    char *text = g_utf8_make_valid(content.bytes, (gssize)content.size);
    g_string_erase(body, (gssize)start, (gssize)(end + strlen(close) - start - 1));
    body->str[start] = ' ';
    return text;
}

/* A <DOCHDR> holds a URL and an HTTP header. */
static char *charset_of(EngineSpan header)
{
    EngineSpan label = {0};
    for (EngineSpan name, value; header.size > 0;) {
        if (engine_http_cut_field(&header, &name, &value) && engine_span_is(name, "Content-Type"))
            label = engine_http_charset(value);
    }
    return label.size > 0 ? g_strndup(label.bytes, label.size) : NULL;
}

static void skip_record(EngineSource *source, const EngineSink *sink, EngineSkipReason reason)
{
    g_autofree char *place = g_strdup_printf("%s:%" G_GUINT64_FORMAT, engine_source_path(source),
                                             engine_source_line(source));
    sink->skip(reason, place, sink->data);
}

static bool take_record(EngineSource *source, EngineSpan record, const EngineSink *sink,
                        GError **error)
{
    g_autoptr(GString) body = g_string_new_len(record.bytes, (gssize)record.size);
    g_autofree char *id = cut_element(body, "<docno>", "</docno>");
    if (!id || !*id || strlen(id) > ENGINE_MAX_ID_BYTES) {
        skip_record(source, sink, ENGINE_SKIP_NO_DOCNO);
        return true;
    }
    g_free(cut_element(body, "<docoldno>", "</docoldno>"));
    g_autofree char *header = cut_element(body, "<dochdr>", "</dochdr>");
    g_autofree char *charset = header ? charset_of(engine_span_of(header)) : NULL;
    EngineDocument document = {id, {body->str, body->len}, .is_markup = true, .charset = charset};
    return sink->take(&document, sink->data, error);
}

/* Moves the window on to the next <DOC>, or empties it at the end of the file. */
static bool find_record(EngineSource *source, GError **error)
{
    for (;;) {
        if (!engine_source_fill(source, strlen(OPEN), error))
            return false;
        EngineSpan window = engine_source_window(source);
        size_t start = engine_span_find_tag(window, 0, OPEN);
        if (start < window.size || window.size < strlen(OPEN)) {
            engine_source_drop(source, start);
            return true;
        }
        engine_source_drop(source, window.size - (strlen(OPEN) - 1));
    }
}

/* Where the record that starts the window stops: at its </DOC>, at the next <DOC>, or at the end
 * of the window. */
static size_t find_stop(EngineSpan window)
{
    size_t at = 0;
    EngineSpan rest;
    do {
        at = engine_span_find_tag(window, at + 1, "<");
        rest = engine_span_between(window, at, window.size);
    } while (rest.size > 0 && !engine_span_starts_with(rest, CLOSE) &&
             !engine_span_starts_with(rest, OPEN));
    return at;
}

/* Widens the window until the record stops in it, the file ends, or the record is too large. */
static bool fill_record(EngineSource *source, size_t *stop, GError **error)
{
    const size_t enough = strlen(OPEN) + ENGINE_MAX_DOCUMENT_BYTES + strlen(CLOSE);
    for (;;) {
        size_t size = engine_source_window(source).size;
        *stop = find_stop(engine_source_window(source));
        if (*stop < size)
            return true;
        if (!engine_source_fill(source, MIN(2 * size, enough), error))
            return false;
        if (engine_source_window(source).size == size)
            return true;
    }
}

static bool read_record(EngineSource *source, const EngineSink *sink, GError **error)
{
    size_t stop = 0;
    if (!fill_record(source, &stop, error))
        return false;
    EngineSpan window = engine_source_window(source);
    EngineSpan record = engine_span_between(window, strlen(OPEN), stop);
    if (record.size > ENGINE_MAX_DOCUMENT_BYTES)
        skip_record(source, sink, ENGINE_SKIP_TOO_LARGE);
    else if (!engine_span_starts_with(engine_span_between(window, stop, window.size), CLOSE))
        skip_record(source, sink, ENGINE_SKIP_UNCLOSED);
    else if (!take_record(source, record, sink, error))
        return false;
    /* The window may end inside the next <DOC>. */
    engine_source_drop(source, stop < window.size ? stop : stop - (strlen(OPEN) - 1));
    return true;
}

static bool read_trec(EngineSource *source, const char *name G_GNUC_UNUSED, const EngineSink *sink,
                      GError **error)
{
    while (find_record(source, error)) {
        if (engine_source_window(source).size == 0)
            return true;
        if (!read_record(source, sink, error))
            break;
    }
    return false;
}

const EngineFormat engine_trec_format = {is_trec, read_trec, .holds_many = true};
