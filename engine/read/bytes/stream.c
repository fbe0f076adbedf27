#include "engine/read/bytes/stream.h"

#include "base/error.h"
#include "engine/read/bytes/span.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#define GZIP_MAGIC "\x1f\x8b\x08"

enum {
    CHUNK_BYTES = 1 << 16,
    MAGIC_BYTES = sizeof GZIP_MAGIC - 1,
    /* A damaged member can run on into those after it, so this much is kept to go back to. */
    HISTORY_BYTES = 1 << 19,
    /* Too little for a record, so such a member is noted as part of the one before. */
    TINY_TEXT_BYTES = 32,
};

typedef struct {
    uint64_t offset, position;
} Member;

struct EngineStream {
    char *path;
    FILE *file;
    GString *input;
    uint64_t input_offset; /* of the first byte of `input` */
    size_t used;           /* of `input` */
    uint64_t position, reread_bytes;
    bool is_gzip, in_member;
    z_stream inflater;
    GArray *members;
    GQueue damages;
};

static bool fail(const char *path, GError **error)
{
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", path, g_strerror(errno));
    return false;
}

static bool append_stored(EngineStream *stream, GString *bytes, size_t size_bytes, GError **error)
{
    size_t before = bytes->len;
    g_string_set_size(bytes, before + size_bytes);
    g_string_truncate(bytes, before + fread(bytes->str + before, 1, size_bytes, stream->file));
    return !ferror(stream->file) || fail(stream->path, error);
}

static EngineSpan unused_input(const EngineStream *stream)
{
    return (EngineSpan){stream->input->str + stream->used, stream->input->len - stream->used};
}

/* Afterwards there are MAGIC_BYTES of unused input, unless the file ends. */
static bool fill_input(EngineStream *stream, GError **error)
{
    if (unused_input(stream).size >= MAGIC_BYTES || feof(stream->file))
        return true;
    if (stream->used / 2 >= HISTORY_BYTES) {
        size_t old_bytes = stream->used - HISTORY_BYTES;
        g_string_erase(stream->input, 0, (gssize)old_bytes);
        stream->input_offset += old_bytes;
        stream->used = HISTORY_BYTES;
    }
    return append_stored(stream, stream->input, CHUNK_BYTES, error);
}

/* The name decides only if the start is neither gzip nor text, since downloads are often unzipped
 * and keep their names. */
static bool is_gzip(const char *path, EngineSpan start)
{
    enum { SAMPLE_BYTES = 256, LONGEST_CHARACTER_BYTES = 4 };
    if (start.size >= 2 && memcmp(start.bytes, GZIP_MAGIC, 2) == 0)
        return true;
    start.size = MIN(start.size, SAMPLE_BYTES);
    const char *end;
    g_utf8_validate_len(start.bytes, start.size, &end);
    bool is_text = start.bytes + start.size - end < LONGEST_CHARACTER_BYTES &&
                   engine_span_count_controls(start) == 0;
    return !is_text && g_str_has_suffix(path, ".gz");
}

EngineStream *engine_stream_open(const char *path, GError **error)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail(path, error);
        return NULL;
    }
    EngineStream *stream = g_new(EngineStream, 1);
    *stream = (EngineStream){.path = g_strdup(path),
                             .file = file,
                             .input = g_string_new(NULL),
                             .members = g_array_new(false, false, sizeof(Member))};
    if (!fill_input(stream, error)) {
        engine_stream_free(stream);
        return NULL;
    }
    stream->is_gzip = is_gzip(path, unused_input(stream));
    if (stream->is_gzip && inflateInit2(&stream->inflater, 16 + MAX_WBITS) != Z_OK)
        g_error("out of memory");
    return stream;
}

void engine_stream_free(EngineStream *stream)
{
    inflateEnd(&stream->inflater);
    fclose(stream->file);
    g_string_free(stream->input, true);
    g_array_unref(stream->members);
    g_queue_clear_full(&stream->damages, g_free);
    g_free(stream->path);
    g_free(stream);
}

uint64_t engine_stream_offset(const EngineStream *stream)
{
    return stream->is_gzip ? stream->input_offset + stream->used : stream->position;
}

bool engine_stream_is_gzip(const EngineStream *stream)
{
    return stream->is_gzip;
}

static void note_damage(EngineStream *stream, Member member, bool is_cut_short)
{
    EngineDamage *last = g_queue_peek_tail(&stream->damages);
    if (last && stream->position - last->end < TINY_TEXT_BYTES) {
        last->end = stream->position;
        return;
    }
    EngineDamage damage = {member.offset, member.position, stream->position, is_cut_short};
    g_queue_push_tail(&stream->damages, g_memdup2(&damage, sizeof damage));
}

/* Starts a member, or passes over some of what lies before the next. NULs are only padding. */
static void seek_member(EngineStream *stream)
{
    EngineSpan input = unused_input(stream);
    Member member = {engine_stream_offset(stream), stream->position};
    if (input.size >= MAGIC_BYTES && memcmp(input.bytes, GZIP_MAGIC, MAGIC_BYTES) == 0) {
        g_array_append_val(stream->members, member);
        inflateReset(&stream->inflater);
        stream->in_member = true;
    } else if (*input.bytes == '\0') {
        stream->used++;
    } else {
        note_damage(stream, member, false);
        stream->used += engine_span_find(input, 1, *GZIP_MAGIC);
    }
}

/* Goes back to just inside a failed member. The allowance keeps the whole reading linear. */
static void go_back(EngineStream *stream, Member member)
{
    enum { REREADINGS = 8 };
    uint64_t offset = engine_stream_offset(stream);
    uint64_t distance = MIN(offset - member.offset - 1, MIN(stream->used, HISTORY_BYTES));
    if ((stream->reread_bytes + distance) / REREADINGS <= offset + HISTORY_BYTES) {
        stream->reread_bytes += distance;
        stream->used -= distance;
    }
}

static void end_member(EngineStream *stream, int status)
{
    GArray *members = stream->members;
    Member member = g_array_index(members, Member, members->len - 1);
    stream->in_member = false;
    if (members->len > 1 && stream->position - member.position < TINY_TEXT_BYTES)
        g_array_set_size(members, members->len - 1);
    if (status != Z_STREAM_END) {
        note_damage(stream, member, status == Z_BUF_ERROR);
        go_back(stream, member);
    }
}

/* Returns the size of the text that it wrote. */
static size_t inflate_some(EngineStream *stream, char *text, size_t room_bytes)
{
    z_stream *inflater = &stream->inflater;
    EngineSpan input = unused_input(stream);
    inflater->next_in = (Bytef *)input.bytes;
    inflater->avail_in = (uInt)input.size;
    inflater->next_out = (Bytef *)text;
    inflater->avail_out = (uInt)room_bytes;
    int status = inflate(inflater, Z_NO_FLUSH);
    size_t size = room_bytes - inflater->avail_out;
    stream->used += input.size - inflater->avail_in;
    stream->position += size;
    if (status != Z_OK)
        end_member(stream, status);
    return size;
}

static bool read_gzip(EngineStream *stream, GString *text, size_t size_bytes, GError **error)
{
    size_t size = text->len, wanted = size + size_bytes;
    g_string_set_size(text, wanted);
    bool readable = true;
    while (size < wanted && (readable = fill_input(stream, error))) {
        if (stream->in_member)
            size += inflate_some(stream, text->str + size, wanted - size);
        else if (unused_input(stream).size > 0)
            seek_member(stream);
        else
            break;
    }
    g_string_truncate(text, size);
    return readable;
}

bool engine_stream_read(EngineStream *stream, GString *text, size_t size_bytes, GError **error)
{
    if (stream->is_gzip)
        return read_gzip(stream, text, size_bytes, error);
    size_t before = text->len, held = MIN(unused_input(stream).size, size_bytes);
    g_string_append_len(text, unused_input(stream).bytes, (gssize)held);
    stream->used += held;
    bool readable = append_stored(stream, text, size_bytes - held, error);
    stream->position += text->len - before;
    return readable;
}

/* The last that starts at or before `position`. */
static unsigned find_member(const GArray *members, uint64_t position)
{
    unsigned low = 0, high = members->len;
    while (high - low > 1) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(members, Member, middle).position <= position)
            low = middle;
        else
            high = middle;
    }
    return low;
}

EnginePlace engine_stream_place(const EngineStream *stream, uint64_t position)
{
    if (stream->members->len == 0)
        return (EnginePlace){position, 0};
    Member member = g_array_index(stream->members, Member, find_member(stream->members, position));
    return (EnginePlace){member.offset, position - member.position};
}

void engine_stream_forget_before(EngineStream *stream, uint64_t position)
{
    g_array_remove_range(stream->members, 0, find_member(stream->members, position));
}

const EngineDamage *engine_stream_damage(const EngineStream *stream)
{
    return stream->damages.head ? stream->damages.head->data : NULL;
}

void engine_stream_dismiss_damage(EngineStream *stream)
{
    g_free(g_queue_pop_head(&stream->damages));
}
