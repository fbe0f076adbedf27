/* The files in a collection's inputs, each once. */
#pragma once

#include "engine/read/skip.h"

#include <glib.h>
#include <stdint.h>

typedef struct {
    const char *path;
    const char *name;    /* its path under the input folder, or its own name if it is an input */
    bool is_regular;     /* or else it is a pipe or a device that was named as an input */
    uint64_t size_bytes; /* as it is stored, if it is regular */
} EngineFile;

typedef struct {
    bool (*visit)(const EngineFile *file, void *data, GError **error);   /* false stops the walk */
    void (*skip)(EngineSkipReason reason, const char *path, void *data); /* may be NULL */
    void *data;
} EngineVisitor;

/* Goes through `inputs`, which end with NULL, in turn. A folder is read depth first, its names in
 * byte order, so the order depends only on what it holds. An input that is missing or unreadable
 * is an error, found before anything is visited. */
bool engine_walk(const char *const *inputs, EngineVisitor visitor, GError **error);
