#include "engine/read/document.h"

#include "engine/read/bytes/charset.h"
#include "engine/read/html/markup.h"

/* By the web's precedence: a byte-order mark, the label outside the bytes, then the one inside.
 * A label that is unknown gives way to the next. Returns NULL if none is left. */
static const char *choose_charset(const EngineDocument *document, EngineSpan *bytes,
                                  bool *has_label)
{
    const char *charset = engine_charset_cut_mark(bytes);
    *has_label = document->charset != NULL;
    if (!charset && document->charset)
        charset = engine_charset_find(engine_span_of(document->charset));
    if (charset || !document->is_markup)
        return charset;
    EngineSpan label = engine_markup_find_charset(*bytes);
    *has_label |= label.size > 0;
    charset = engine_charset_find(label);
    /* The label could not have been read if this were true. */
    return engine_charset_is_wide(charset) ? "UTF-8" : charset;
}

/* Returns the document's own bytes, or those of `converted`. */
static EngineSpan to_utf8(const EngineDocument *document, GString *converted, bool *misencoded)
{
    EngineSpan bytes = document->bytes;
    bool has_label;
    const char *charset = choose_charset(document, &bytes, &has_label);
    if (charset && strcmp(charset, "UTF-8") != 0) {
        *misencoded = !engine_charset_append(converted, bytes, charset);
        return (EngineSpan){converted->str, converted->len};
    }
    bool is_valid = engine_charset_is_valid_utf8(bytes);
    *misencoded = !is_valid || (has_label && !charset);
    if (is_valid || charset || !document->is_markup)
        return bytes;
    engine_charset_append_mended(converted, bytes);
    return (EngineSpan){converted->str, converted->len};
}

EngineSpan engine_document_text(const EngineDocument *document, GString *scratch, bool *misencoded)
{
    g_string_truncate(scratch, 0);
    if (!document->is_markup)
        return to_utf8(document, scratch, misencoded);
    g_autoptr(GString) converted = g_string_new(NULL);
    engine_markup_append_text(scratch, to_utf8(document, converted, misencoded));
    return (EngineSpan){scratch->str, scratch->len};
}

void engine_sink_skip_line(const EngineSink *sink, const EngineSource *source,
                           EngineSkipReason reason)
{
    g_autofree char *place = g_strdup_printf("%s:%" G_GUINT64_FORMAT, engine_source_path(source),
                                             engine_source_line(source));
    sink->skip(reason, place, sink->data);
}

void engine_sink_skip_damage(const EngineSink *sink, EngineSource *source,
                             const EngineDamage *damage, uint64_t indexed_until)
{
    bool is_garbled = !damage->is_cut_short && indexed_until > damage->start;
    engine_sink_skip_line(sink, source, is_garbled ? ENGINE_SKIP_GARBLED : ENGINE_SKIP_DAMAGED);
    engine_source_pass_damage(source);
}
