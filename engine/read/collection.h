/* The documents in files and folders. */
#pragma once

#include "engine/read/document.h"
#include "engine/read/walk.h"

enum { ENGINE_HEAD_BYTES = ENGINE_SOURCE_HEAD_BYTES };

/* A file whose format is known. Its window has its first ENGINE_HEAD_BYTES, or all of it. */
struct EngineOpenFile {
    const EngineFile *file;
    const EngineSource *source; /* lasts while the file's documents are handed over */
    bool holds_many;
};

/* Hands over the documents of the files that engine_walk visits. What cannot be a document goes to
 * the sink's `skip`. */
bool engine_collection_read(const char *const *inputs, const EngineSink *sink, GError **error);
