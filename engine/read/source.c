#include "engine/read/source.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 16 };

struct EngineSource {
    char *path;
    gzFile file; /* zlib passes a plain file through */
    GString *buffer;
    size_t window_start;
    uint64_t line, read_bytes;
    bool ended;
};

EngineSource *engine_source_open(const char *path, GError **error)
{
    gzFile file = gzopen(path, "rb");
    if (!file) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    EngineSource *source = g_new(EngineSource, 1);
    *source = (EngineSource){
        .path = g_strdup(path), .file = file, .buffer = g_string_new(NULL), .line = 1};
    return source;
}

void engine_source_free(EngineSource *source)
{
    gzclose(source->file);
    g_string_free(source->buffer, true);
    g_free(source->path);
    g_free(source);
}

const char *engine_source_path(const EngineSource *source)
{
    return source->path;
}

static bool read_chunk(EngineSource *source, GError **error)
{
    size_t before = source->buffer->len;
    g_string_set_size(source->buffer, before + CHUNK_BYTES);
    size_t length = gzfread(source->buffer->str + before, 1, CHUNK_BYTES, source->file);
    g_string_truncate(source->buffer, before + length);
    source->read_bytes += length;
    source->ended = length < CHUNK_BYTES;

    int status = Z_OK;
    const char *message = gzerror(source->file, &status); /* starts with the path */
    if (status == Z_ERRNO)
        g_set_error_literal(error, BASE_ERROR, BASE_ERROR_INPUT, message);
    else if (status != Z_OK)
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s; the gzip data is damaged, after %" G_GUINT64_FORMAT " bytes of text",
                    message, source->read_bytes);
    return status == Z_OK;
}

bool engine_source_fill(EngineSource *source, size_t size_bytes, GError **error)
{
    while (!source->ended && engine_source_window(source).size < size_bytes) {
        g_string_erase(source->buffer, 0, (gssize)source->window_start);
        source->window_start = 0;
        if (!read_chunk(source, error))
            return false;
    }
    return true;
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
}

uint64_t engine_source_line(const EngineSource *source)
{
    return source->line;
}

uint64_t engine_source_stored_bytes(const EngineSource *source)
{
    return (uint64_t)MAX(gzoffset(source->file), 0);
}
