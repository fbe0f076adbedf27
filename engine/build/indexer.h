/* From files and folders to an index file, with an account of what was left out. */
#pragma once

#include "engine/build/builder.h"
#include "engine/read/collection.h"

enum { ENGINE_TALLY_PLACES = 100 };

typedef struct {
    uint64_t count;
    GPtrArray *places; /* of the first ENGINE_TALLY_PLACES, if there are any */
} EngineTally;

/* Start from zeros, and clear it at the end. */
typedef struct {
    EngineSummary before, after; /* of the index; the same if there was nothing to add */
    uint64_t size_bytes;
    bool has_captures; /* among the new documents */
    EngineTally skipped[ENGINE_SKIP_REASONS];
    EngineBuilderCounts counts;
} EngineIndexReport;

void engine_index_report_clear(EngineIndexReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EngineIndexReport, engine_index_report_clear)

typedef struct {
    bool is_merging; /* or else reading */
    double done;     /* the share of that; negative if it is not known */
    uint64_t documents, text_bytes;
} EngineIndexerProgress;

typedef struct {
    const char *path;      /* of the index */
    bool adds;             /* to the index that is there, if any is */
    const char *language;  /* of the stemmer. NULL for none, or for that of the index added to */
    uint64_t memory_bytes; /* for the whole process */
    unsigned threads;      /* 0 for one per processor */
    void (*progress)(EngineIndexerProgress progress, void *data); /* may be NULL */
    void *data;
    EngineSelection selection;
    EngineCodec codec; /* of all the lists, old ones too */
} EngineIndexerOptions;

/* Indexes `inputs`, which end with NULL. Fails if the index would have no words. Whatever stops it,
 * the file is either as it was or complete. `report` is filled in whatever the outcome. */
bool engine_indexer_run(const char *const *inputs, EngineIndexerOptions options,
                        EngineIndexReport *report, GError **error);
