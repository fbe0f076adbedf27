/* The formats in which a file is one document: HTML and plain text. */
#include "engine/limits.h"
#include "engine/read/bytes/charset.h"
#include "engine/read/document.h"

#include <string.h>

static bool is_text(EngineSpan head, const char *name G_GNUC_UNUSED)
{
    return !memchr(head.bytes, '\0', head.size);
}

static bool is_html(EngineSpan head, const char *name)
{
    static const char *const suffixes[] = {".html", ".htm", ".xhtml", NULL};
    EngineSpan start = engine_span_trim(head);
    return engine_span_starts_with(start, "<!doctype html") ||
           engine_span_starts_with(start, "<html") || engine_name_has_suffix(name, suffixes);
}

static bool read_page(EngineSource *source, const char *name, bool html, const EngineSink *sink,
                      GError **error)
{
    EngineView view;
    if (!engine_source_look(source, ENGINE_MAX_DOCUMENT_BYTES + 1, &view, error))
        return false;
    if (view.damage) {
        sink->skip(ENGINE_SKIP_DAMAGED, engine_source_path(source), sink->data);
        return true;
    }
    EngineSpan bytes = view.text;
    if (bytes.size > ENGINE_MAX_DOCUMENT_BYTES) {
        sink->skip(ENGINE_SKIP_TOO_LARGE, engine_source_path(source), sink->data);
        return true;
    }
    if (html && engine_charset_is_binary(bytes, NULL)) {
        sink->skip(ENGINE_SKIP_BINARY, engine_source_path(source), sink->data);
        return true;
    }
    EngineDocument document = {.id = name, .bytes = bytes, .is_markup = html};
    return sink->take(&document, sink->data, error);
}

static bool read_html(EngineSource *source, const char *name, const EngineSink *sink,
                      GError **error)
{
    return read_page(source, name, true, sink, error);
}

static bool read_text(EngineSource *source, const char *name, const EngineSink *sink,
                      GError **error)
{
    return read_page(source, name, false, sink, error);
}

const EngineFormat engine_html_format = {is_html, read_html, .holds_many = false};
const EngineFormat engine_text_format = {is_text, read_text, .holds_many = false};
