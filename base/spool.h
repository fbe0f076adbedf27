/* Bytes set aside for later: in memory while they are few, and then in a temporary file. The file
 * has no name, so nothing is left of it if the program is killed. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* What the spools of one job share, on any threads. */
typedef struct {
    const char *folder; /* for the files. If it is NULL, everything stays in memory */
    size_t buffer_bytes;
    int failure; /* private: the first errno */
} BaseScratch;

/* After a failure, such as a full disk, spools drop what they are given and read as zeros. */
bool base_scratch_check(const BaseScratch *scratch, GError **error);

/* For one thread at a time. */
typedef struct BaseSpool BaseSpool;

/* Borrows `scratch`. */
BaseSpool *base_spool_new(BaseScratch *scratch);
BaseSpool *base_spool_ref(BaseSpool *spool);
void base_spool_unref(BaseSpool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BaseSpool, base_spool_unref)

uint64_t base_spool_size(const BaseSpool *spool);

/* A string to append a little to. Ask for it again each time. */
GString *base_spool_end(BaseSpool *spool);

void base_spool_read(BaseSpool *spool, uint64_t offset, void *bytes, size_t size_bytes);

/* Passes all of it to `take`, a piece at a time. */
typedef void (*BaseTakeBytes)(const void *bytes, size_t size_bytes, void *data);
void base_spool_copy(BaseSpool *spool, BaseTakeBytes take, void *data);

/* All of it, mapped if it is in a file, until it is appended to or freed. NULL after a failure. */
GBytes *base_spool_map(BaseSpool *spool);
