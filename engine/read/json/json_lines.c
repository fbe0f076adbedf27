/* JSON Lines: an object on each line, as in the collections of Anserini, BEIR, MS MARCO and C4. */
#include "engine/limits.h"
#include "engine/read/document.h"
#include "engine/read/json/object.h"

#include <inttypes.h>

/* Of the ids, and of the bodies, the first that an object has is used. */
static const char *const names[] = {"id",    "_id",      "docid", "doc_id", "docno",  "url",
                                    "title", "contents", "text",  "body",   "content"};
enum { TITLE = 6, FIRST_BODY, NAMES = G_N_ELEMENTS(names) };

typedef struct {
    EngineSource *source;
    const char *name;
    const EngineSink *sink;
    GString *text;
} Reader;

static bool has_string(const EngineSpan *values, size_t first)
{
    while (first < NAMES && !engine_object_is_string(values[first]))
        first++;
    return first < NAMES;
}

/* The first line may be damaged, or longer than the head. */
static bool is_json_lines(EngineSpan head, const char *name)
{
    static const char *const suffixes[] = {".jsonl", ".ndjson", NULL};
    if (engine_name_has_suffix(name, suffixes))
        return true;
    EngineSpan rest = engine_span_trim(head), values[NAMES];
    for (int i = 0; i < 2 && engine_span_starts_with(rest, "{"); i++) {
        bool is_sound = engine_object_scan(engine_span_cut_line(&rest), names, NAMES, values);
        bool is_cut = rest.size == 0 && head.size >= ENGINE_SOURCE_HEAD_BYTES;
        if ((is_sound || is_cut) && has_string(values, FIRST_BODY))
            return true;
    }
    return false;
}

static bool skip_line(const Reader *reader, EngineSkipReason reason)
{
    engine_sink_skip_line(reader->sink, reader->source, reason);
    return true;
}

/* A string or a number; failing those, the file's name and the line's number. */
static char *id_of(const Reader *reader, const EngineSpan *values)
{
    GString *id = g_string_truncate(reader->text, 0);
    for (size_t i = 0; i < TITLE && id->len == 0; i++) {
        EngineSpan value = values[i];
        if (engine_object_is_string(value))
            engine_object_append_string(id, value);
        else if (value.size > 0 && g_ascii_isdigit(value.bytes[value.size - 1]))
            g_string_append_len(id, value.bytes, (gssize)value.size);
    }
    if (id->len == 0)
        g_string_printf(id, "%s:%" PRIu64, reader->name, engine_source_line(reader->source));
    return g_utf8_make_valid(id->str, (gssize)id->len);
}

static EngineSpan text_of(const Reader *reader, const EngineSpan *values)
{
    GString *text = g_string_truncate(reader->text, 0);
    if (engine_object_is_string(values[TITLE])) {
        engine_object_append_string(text, values[TITLE]);
        g_string_append_c(text, '\n');
    }
    for (size_t i = FIRST_BODY, title_bytes = text->len; i < NAMES && text->len == title_bytes;
         i++) {
        if (engine_object_is_string(values[i]))
            engine_object_append_string(text, values[i]);
    }
    return (EngineSpan){text->str, text->len};
}

static bool take_line(const Reader *reader, EngineSpan line, GError **error)
{
    EngineSpan values[NAMES];
    if (engine_span_trim(line).size == 0)
        return true;
    if (!engine_object_scan(line, names, NAMES, values))
        return skip_line(reader, ENGINE_SKIP_BAD_JSON);
    if (!has_string(values, TITLE))
        return skip_line(reader, ENGINE_SKIP_NO_TEXT);
    g_autofree char *id = id_of(reader, values);
    if (strlen(id) > ENGINE_MAX_ID_BYTES)
        return skip_line(reader, ENGINE_SKIP_LONG_ID);
    EngineDocument document = {.id = id, .bytes = text_of(reader, values)};
    return reader->sink->take(&document, reader->sink->data, error);
}

/* Widens the view until its first line ends at `end`. What passes the limit is dropped. */
static bool find_line(const Reader *reader, EngineView *view, size_t *end, bool *is_too_large,
                      GError **error)
{
    *is_too_large = false;
    for (*end = 0; engine_source_look(reader->source, *end + 2, view, error);) {
        *end = engine_span_find(view->text, *end, '\n');
        *is_too_large |= *end > ENGINE_MAX_DOCUMENT_BYTES;
        if (*end + 1 < view->text.size || view->is_final)
            return true;
        if (*is_too_large) {
            engine_source_drop(reader->source, *end);
            *end = 0;
        }
    }
    return false;
}

static bool read_json_lines(EngineSource *source, const char *name, const EngineSink *sink,
                            GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {.source = source, .name = name, .sink = sink, .text = text};
    uint64_t indexed_until = 0;
    EngineView view;
    size_t end;
    for (bool is_too_large; find_line(&reader, &view, &end, &is_too_large, error);) {
        if (view.damage && end == view.text.size) {
            engine_sink_skip_damage(sink, source, view.damage, indexed_until);
            continue;
        }
        if (is_too_large)
            skip_line(&reader, ENGINE_SKIP_TOO_LARGE);
        else if (!take_line(&reader, (EngineSpan){view.text.bytes, end}, error))
            break;
        if (end == view.text.size)
            return true;
        indexed_until = view.position + end;
        engine_source_drop(source, end + 1);
    }
    return false;
}

/* It would pass for one document of plain text. */
static bool is_json_array(EngineSpan head, const char *name G_GNUC_UNUSED)
{
    EngineSpan start = engine_span_trim(head), values[NAMES];
    if (!engine_span_starts_with(start, "["))
        return false;
    engine_object_scan(engine_span_from(start, 1), names, NAMES, values);
    return has_string(values, FIRST_BODY);
}

static bool skip_json_array(EngineSource *source, const char *name G_GNUC_UNUSED,
                            const EngineSink *sink, GError **error G_GNUC_UNUSED)
{
    sink->skip(ENGINE_SKIP_JSON_ARRAY, engine_source_path(source), sink->data);
    return true;
}

const EngineFormat engine_json_lines_format = {is_json_lines, read_json_lines, .holds_many = true};
const EngineFormat engine_json_array_format = {is_json_array, skip_json_array, .holds_many = true};
