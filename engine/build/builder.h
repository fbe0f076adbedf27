/* From documents to an index, in bounded memory: workers sort postings into runs, and the runs are
 * merged. The same documents in the same order give the same bytes, whatever the memory and the
 * threads, and whether or not some were in an older index. */
#pragma once

#include "base/spool.h"
#include "engine/index/index.h"
#include "engine/read/document.h"

typedef struct {
    const char *language; /* of a Snowball stemmer, or NULL */
    uint64_t memory_bytes;
    unsigned threads;       /* at most; 0 for one per processor */
    const char *folder;     /* for temporary files. If it is NULL, memory takes their place */
    const EngineIndex *old; /* of the same language, whose documents come first; or NULL */

    /* Told how much of the merge is done, unless it is NULL. */
    void (*progress)(double done, void *data);
    void *data;
    EngineCodec codec;
} EngineBuilderOptions;

typedef struct EngineBuilder EngineBuilder;

/* Borrows what the options point to. */
EngineBuilder *engine_builder_start(EngineBuilderOptions options, GError **error);
void engine_builder_free(EngineBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineBuilder, engine_builder_free)

/* Fails at the limit of documents, or if the temporary files have. */
bool engine_builder_take(EngineBuilder *builder, const EngineDocument *document, GError **error);

/* Counts a file, and keeps its keys for engine_index_has_file_key. */
void engine_builder_note_file(EngineBuilder *builder, const uint64_t *keys, size_t count);

/* After the last document. */
bool engine_builder_merge(EngineBuilder *builder, GError **error);

/* After that, once: passes the index file to `take`. */
bool engine_builder_write(EngineBuilder *builder, BaseTakeBytes take, void *data, GError **error);

/* These lag behind the documents that have been taken, until the merge. */
const EngineSummary *engine_builder_summary(const EngineBuilder *builder);

typedef struct {
    uint64_t long_words;   /* left out for passing ENGINE_MAX_WORD_BYTES */
    uint64_t repeated_ids; /* documents indexed under an id that an earlier one has */
    uint64_t misencoded;   /* documents that were indexed all the same */
    const char *first_misencoded;
    uint64_t runs;
} EngineBuilderCounts;

EngineBuilderCounts engine_builder_counts(const EngineBuilder *builder);

/* For a small index of plain text, on one thread and with no files. */

EngineBuilder *engine_builder_new(const char *language, GError **error);
bool engine_builder_add(EngineBuilder *builder, const char *id, const char *text, size_t length,
                        GError **error);
EngineIndex *engine_builder_finish(EngineBuilder *builder);
