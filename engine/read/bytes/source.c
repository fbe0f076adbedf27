#include "engine/read/bytes/source.h"

#include "base/error.h"

#include <string.h>

enum { CHUNK_BYTES = 1 << 16 };

struct EngineSource {
    char *path;
    EngineStream *stream;
    GString *buffer;
    size_t window_start;
    uint64_t line, position; /* of the window's start */
    bool ended;
};

EngineSource *engine_source_open(const char *path, GError **error)
{
    EngineStream *stream = engine_stream_open(path, error);
    if (!stream)
        return NULL;
    EngineSource *source = g_new(EngineSource, 1);
    *source = (EngineSource){
        .path = g_strdup(path), .stream = stream, .buffer = g_string_new(NULL), .line = 1};
    return source;
}

void engine_source_free(EngineSource *source)
{
    engine_stream_free(source->stream);
    g_string_free(source->buffer, true);
    g_free(source->path);
    g_free(source);
}

const char *engine_source_path(const EngineSource *source)
{
    return source->path;
}

/* A wide window is moved back only when that frees a good share of it, so moving is linear. */
static void reclaim(EngineSource *source)
{
    if (source->window_start < CHUNK_BYTES + engine_source_window(source).size / 4)
        return;
    g_string_erase(source->buffer, 0, (gssize)source->window_start);
    source->window_start = 0;
    engine_stream_forget_before(source->stream, source->position);
}

static bool widen(EngineSource *source, size_t size_bytes, GError **error)
{
    while (!source->ended && engine_source_window(source).size < size_bytes) {
        reclaim(source);
        size_t before = source->buffer->len;
        if (!engine_stream_read(source->stream, source->buffer, CHUNK_BYTES, error))
            return false;
        source->ended = source->buffer->len - before < CHUNK_BYTES;
    }
    return true;
}

bool engine_source_fill(EngineSource *source, size_t size_bytes, GError **error)
{
    if (!widen(source, size_bytes, error))
        return false;
    const EngineDamage *damage = engine_stream_damage(source->stream);
    if (!damage)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%s: %sthe gzip data is damaged, after %" G_GUINT64_FORMAT " bytes of text",
                source->path, damage->is_cut_short ? "unexpected end of file; " : "", damage->end);
    return false;
}

bool engine_source_look(EngineSource *source, size_t size_bytes, EngineView *view, GError **error)
{
    if (!widen(source, size_bytes, error))
        return false;
    const EngineDamage *damage = engine_stream_damage(source->stream);
    *view = (EngineView){engine_source_window(source), source->position, source->ended || damage,
                         damage};
    if (damage)
        view->text.size = damage->end - source->position;
    return true;
}

void engine_source_pass_damage(EngineSource *source)
{
    engine_source_drop(source, engine_stream_damage(source->stream)->end - source->position);
    engine_stream_dismiss_damage(source->stream);
}

EngineSpan engine_source_window(const EngineSource *source)
{
    return (EngineSpan){source->buffer->str + source->window_start,
                        source->buffer->len - source->window_start};
}

void engine_source_drop(EngineSource *source, size_t size_bytes)
{
    const char *at = engine_source_window(source).bytes, *end = at + size_bytes;
    for (; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        source->line++;
    source->window_start += size_bytes;
    source->position += size_bytes;
}

uint64_t engine_source_line(const EngineSource *source)
{
    return source->line;
}

uint64_t engine_source_stored_bytes(const EngineSource *source)
{
    return engine_stream_offset(source->stream);
}

EnginePlace engine_source_place(const EngineSource *source, size_t at)
{
    return engine_stream_place(source->stream, source->position + at);
}

bool engine_source_starts_member(const EngineSource *source, size_t at)
{
    return engine_stream_is_gzip(source->stream) && engine_source_place(source, at).within == 0;
}
