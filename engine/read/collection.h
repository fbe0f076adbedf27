/* The documents in files and folders. */
#pragma once

#include "engine/read/document.h"

/* Hands over the documents of each of `inputs`, which end with NULL, in turn. A folder is read
 * depth first, its names in byte order, so the order depends only on what it holds.
 *
 * What cannot be a document goes to the sink's `skip`. An input that is missing or unreadable is
 * an error, found before anything is read. So is damage to a file whose reading has begun. */
bool engine_collection_read(const char *const *inputs, const EngineSink *sink, GError **error);
