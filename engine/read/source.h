/* A file, plain or gzip, read through a window that the reader widens and moves on. */
#pragma once

#include "engine/read/span.h"

#include <glib.h>
#include <stdint.h>

typedef struct EngineSource EngineSource;

EngineSource *engine_source_open(const char *path, GError **error);
void engine_source_free(EngineSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineSource, engine_source_free)

const char *engine_source_path(const EngineSource *source);

/* Reads on until the window holds at least `size_bytes`, or the file ends. */
bool engine_source_fill(EngineSource *source, size_t size_bytes, GError **error);

/* Valid until the next fill. */
EngineSpan engine_source_window(const EngineSource *source);

/* Moves the window's start on. */
void engine_source_drop(EngineSource *source, size_t size_bytes);

/* The line on which the window starts, from 1. */
uint64_t engine_source_line(const EngineSource *source);

/* How much of the file, as it is stored, has been read. */
uint64_t engine_source_stored_bytes(const EngineSource *source);
