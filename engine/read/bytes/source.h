/* A file, plain or gzip, read through a window that the reader widens and moves on. */
#pragma once

#include "engine/read/bytes/span.h"
#include "engine/read/bytes/stream.h"

/* The start of a file, by which it is recognised. */
enum { ENGINE_SOURCE_HEAD_BYTES = 1 << 16 };

typedef struct EngineSource EngineSource;

EngineSource *engine_source_open(const char *path, GError **error);
void engine_source_free(EngineSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineSource, engine_source_free)

const char *engine_source_path(const EngineSource *source);

/* Reads on until the window holds at least `size_bytes`, or the file ends. Damaged gzip data is an
 * error. */
bool engine_source_fill(EngineSource *source, size_t size_bytes, GError **error);

/* Valid until the next fill or look. */
EngineSpan engine_source_window(const EngineSource *source);

/* Moves the window's start on. */
void engine_source_drop(EngineSource *source, size_t size_bytes);

/* The line on which the window starts, from 1. */
uint64_t engine_source_line(const EngineSource *source);

/* How much of the file, as it is stored, has been read. */
uint64_t engine_source_stored_bytes(const EngineSource *source);

/* The window, up to the end of the first damage in it. */
typedef struct {
    EngineSpan text;
    uint64_t position;          /* of its start, in the file's text */
    bool is_final;              /* the file or the damage ends it, so it can grow no wider */
    const EngineDamage *damage; /* NULL if none has been met */
} EngineView;

/* As engine_source_fill, for a reader that outlives damage. */
bool engine_source_look(EngineSource *source, size_t size_bytes, EngineView *view, GError **error);

/* Moves the window to the end of the view's damage, and dismisses that. */
void engine_source_pass_damage(EngineSource *source);

/* Of the byte `at` in the window. */
EnginePlace engine_source_place(const EngineSource *source, size_t at);
bool engine_source_starts_member(const EngineSource *source, size_t at);
