#include "engine/build/tracking.h"

#include <xxhash.h>

static uint64_t hash_text(const char *text)
{
    return XXH3_64bits(text, strlen(text));
}

EngineTrack engine_track(const EngineOpenFile *opened)
{
    const EngineFile *file = opened->file;
    EngineSpan head = engine_source_window(opened->source);
    uint64_t start = XXH3_64bits_withSeed(head.bytes, MIN(head.size, ENGINE_HEAD_BYTES),
                                          opened->holds_many ? 0 : hash_text(file->name));
    uint64_t size = GUINT64_TO_LE(file->size_bytes);
    EngineTrack track = {{XXH3_64bits_withSeed(&size, sizeof size, start)},
                         1,
                         !file->is_regular && head.size >= ENGINE_HEAD_BYTES};
    if (opened->holds_many)
        track.keys[track.count++] = start;
    if (file->is_regular && (!opened->holds_many || head.size < ENGINE_HEAD_BYTES)) {
        g_autofree char *absolute = g_canonicalize_filename(file->path, NULL);
        track.keys[track.count++] = hash_text(absolute);
    }
    return track;
}

bool engine_track_is_in(const EngineTrack *track, const EngineIndex *index,
                        EngineSkipReason *reason)
{
    for (size_t i = 0; i < track->count; i++) {
        *reason = i == 0 ? ENGINE_SKIP_INDEXED : ENGINE_SKIP_CHANGED;
        if (track->is_unmeasured)
            *reason = ENGINE_SKIP_PIPED;
        if (engine_index_has_file_key(index, track->keys[i]))
            return true;
    }
    return false;
}
