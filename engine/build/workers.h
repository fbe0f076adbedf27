/* The master and workers of Orlando, Perego and Silvestri, "Design of a parallel and distributed
 * web search engine". The master, which is the caller, numbers the documents and queues them in
 * batches. Each worker takes the next batch when it is free, and inverts it into runs of its own.
 */
#pragma once

#include "engine/build/inverter.h"
#include "engine/read/document.h"

/* What became of a document. */
typedef struct {
    const char *id;
    size_t document_bytes, text_bytes;
    bool misencoded;
    EngineInverted inverted;
} EngineOutcome;

typedef struct {
    const char *language;               /* as for an inverter */
    unsigned count;                     /* if it is 1, the master does the work itself */
    size_t inverter_bytes, batch_bytes; /* for each worker */
    BaseScratch *scratch;
    /* Called on the master's thread, in the order of the documents. */
    void (*note)(const EngineOutcome *outcome, void *data);
    void *data;
} EngineWorkersOptions;

typedef struct EngineWorkers EngineWorkers;

EngineWorkers *engine_workers_new(EngineWorkersOptions options);
void engine_workers_free(EngineWorkers *workers);

/* Each `number` is one more than the last. Waits if the workers are behind. */
void engine_workers_add(EngineWorkers *workers, uint32_t number, const EngineDocument *document);

/* Waits for them, and adds all their runs to `runs`. Call once, last. */
void engine_workers_finish(EngineWorkers *workers, GArray *runs);
