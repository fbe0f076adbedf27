/* Whether a file is in an index already, as the tracking database tells in Elshobaky and Eldakar,
 * "Workflow for web archive indexing and search using limited resources". An index keeps two or
 * three keys for each of its files, which are XXH3 hashes:
 *
 *   start   of the first 64 KiB, uncompressed, and of the id if the file is one document
 *   whole   of the start and the stored size
 *   path    of the absolute path
 *
 * A file of many documents keeps its start, which finds it when it has grown or been compressed,
 * and keeps its path only if it is too short for that. A single document keeps its path. */
#pragma once

#include "engine/index/index.h"
#include "engine/read/collection.h"

typedef struct {
    uint64_t keys[3]; /* the whole is the first */
    size_t count;
    bool is_unmeasured; /* a pipe that goes on past its start, so its size is not known */
} EngineTrack;

EngineTrack engine_track(const EngineOpenFile *opened);

/* If it is there, `reason` says whether it is the same, has changed, or cannot be compared. */
bool engine_track_is_in(const EngineTrack *track, const EngineIndex *index,
                        EngineSkipReason *reason);
