/* TREC files: documents between <DOC> and </DOC>, each named by its <DOCNO>. */
#include "engine/limits.h"
#include "engine/read/document.h"
#include "engine/read/http/http.h"

#include <string.h>

#define OPEN "<doc>"
#define CLOSE "</doc>"

/* Whether a <DOC> starts a line, and has a <DOCNO>. */
static bool has_record_after_prose(EngineSpan head)
{
    size_t open = engine_span_find_tag(head, 0, "\n" OPEN);
    return engine_span_find_tag(head, open, "<docno>") < engine_span_find_tag(head, open, CLOSE);
}

/* The first <DOC> may follow other markup, such as an element that wraps the file, or a notice. */
static bool is_trec(EngineSpan head, const char *name)
{
    static const char *const of_prose[] = {".md", ".rst", ".tex", ".html", ".htm", NULL};
    EngineSpan start = engine_span_trim(head);
    if (!engine_span_starts_with(start, "<"))
        return has_record_after_prose(start) && !engine_name_has_suffix(name, of_prose);
    size_t docno = engine_span_find_tag(start, engine_span_find_tag(start, 0, OPEN), "<docno>");
    return engine_span_starts_with(start, OPEN) || docno < start.size;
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

static bool take_record(EngineSource *source, EngineSpan record, const EngineSink *sink,
                        GError **error)
{
    g_autoptr(GString) body = g_string_new_len(record.bytes, (gssize)record.size);
    g_autofree char *id = cut_element(body, "<docno>", "</docno>");
    if (!id || !*id || strlen(id) > ENGINE_MAX_ID_BYTES) {
        engine_sink_skip_line(sink, source, ENGINE_SKIP_NO_DOCNO);
        return true;
    }
    g_free(cut_element(body, "<docoldno>", "</docoldno>"));
    g_autofree char *header = cut_element(body, "<dochdr>", "</dochdr>");
    g_autofree char *charset = header ? charset_of(engine_span_of(header)) : NULL;
    EngineDocument document = {id, {body->str, body->len}, .is_markup = true, .charset = charset};
    return sink->take(&document, sink->data, error);
}

/* Moves the view on to the next <DOC>, or else empties it at damage or at the end of the file. */
static bool find_record(EngineSource *source, EngineView *view, GError **error)
{
    while (engine_source_look(source, strlen(OPEN), view, error)) {
        size_t start = engine_span_find_tag(view->text, 0, OPEN);
        if (start == 0)
            return true;
        bool may_end_in_tag = start == view->text.size && !view->is_final;
        engine_source_drop(source, may_end_in_tag ? start - (strlen(OPEN) - 1) : start);
    }
    return false;
}

/* Where the record that starts `text` stops: at its </DOC>, at the next <DOC>, or at the end. */
static size_t find_stop(EngineSpan text)
{
    size_t at = 0;
    EngineSpan rest;
    do {
        at = engine_span_find(text, at + 1, '<');
        rest = engine_span_from(text, at);
    } while (rest.size > 0 && !engine_span_starts_with(rest, CLOSE) &&
             !engine_span_starts_with(rest, OPEN));
    return at;
}

/* Widens the view until the record stops in it, it can grow no more, or the record is too large. */
static bool widen_to_stop(EngineSource *source, EngineView *view, size_t *stop, GError **error)
{
    const size_t enough = strlen(OPEN) + ENGINE_MAX_DOCUMENT_BYTES + strlen(CLOSE);
    while ((*stop = find_stop(view->text)) == view->text.size && !view->is_final &&
           *stop < enough) {
        if (!engine_source_look(source, MIN(2 * *stop, enough), view, error))
            return false;
    }
    return true;
}

static bool read_record(EngineSource *source, EngineSpan text, size_t stop, const EngineSink *sink,
                        GError **error)
{
    EngineSpan record = engine_span_between(text, strlen(OPEN), stop);
    if (record.size > ENGINE_MAX_DOCUMENT_BYTES)
        engine_sink_skip_line(sink, source, ENGINE_SKIP_TOO_LARGE);
    else if (!engine_span_starts_with(engine_span_from(text, stop), CLOSE))
        engine_sink_skip_line(sink, source, ENGINE_SKIP_UNCLOSED);
    else if (!take_record(source, record, sink, error))
        return false;
    /* The view may end inside the next <DOC>. */
    engine_source_drop(source, stop < text.size ? stop : stop - (strlen(OPEN) - 1));
    return true;
}

static bool read_trec(EngineSource *source, const char *name G_GNUC_UNUSED, const EngineSink *sink,
                      GError **error)
{
    if (!engine_span_starts_with(engine_span_trim(engine_source_window(source)), "<"))
        engine_sink_skip_line(sink, source, ENGINE_SKIP_PREFACE);
    uint64_t indexed_until = 0;
    EngineView view;
    for (size_t stop = 0;
         find_record(source, &view, error) && widen_to_stop(source, &view, &stop, error);) {
        if (view.damage && stop == view.text.size) {
            engine_sink_skip_damage(sink, source, view.damage, indexed_until);
            continue;
        }
        if (view.text.size == 0)
            return true;
        if (!read_record(source, view.text, stop, sink, error))
            break;
        indexed_until = view.position + stop;
    }
    return false;
}

const EngineFormat engine_trec_format = {is_trec, read_trec, .holds_many = true};
