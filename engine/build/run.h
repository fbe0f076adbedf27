/* A sorted run: some of the collection's postings, by term in byte order and then by document.
 * For each term:
 *
 *   bytes
 *        1   the length of the term
 *        .   the term
 *   varint   its postings in this run
 *        .   for each, two varints: documents since the one before, or since 0; and the frequency
 */
#pragma once

#include "base/spool.h"
#include "engine/index/list.h"
#include "engine/limits.h"

typedef struct {
    BaseSpool *spool; /* which other runs may share */
    uint64_t start, end;
} EngineRun;

/* An array of runs, each of which holds a reference to its spool. */
GArray *engine_runs_new(void);

/* Appends a run to a spool. */
typedef struct {
    EngineRun run;
    uint32_t previous;
} EngineRunWriter;

EngineRunWriter engine_run_start(BaseSpool *spool);
/* Its `count` postings follow, in any number of calls. */
void engine_run_put_term(EngineRunWriter *writer, const char *text, uint32_t count);
void engine_run_put_postings(EngineRunWriter *writer, const EnginePosting *postings,
                             uint32_t count);
/* Adds it to `runs`, unless it is empty. */
void engine_run_end(EngineRunWriter *writer, GArray *runs);

typedef struct {
    char term[ENGINE_MAX_WORD_BYTES + 1];
    uint32_t left; /* of its postings, counting this one */
    EnginePosting posting;

    EngineRun rest; /* which is not in the buffer yet */
    uint8_t *buffer;
    size_t buffer_bytes;
    const uint8_t *at, *safe; /* a posting that starts before `safe` is whole */
} EngineRunReader;

/* It stands before the first term. */
void engine_run_open(EngineRunReader *reader, EngineRun run, size_t buffer_bytes);
void engine_run_close(EngineRunReader *reader);

/* Once a term's postings are read, moves to the next term and its first. False at the end. */
bool engine_run_next_term(EngineRunReader *reader);

/* Private. */
void engine_run_refill(EngineRunReader *reader);

/* False if that was the term's last. */
static inline bool engine_run_next_posting(EngineRunReader *reader)
{
    if (--reader->left == 0)
        return false;
    if (BASE_RARELY(reader->at >= reader->safe))
        engine_run_refill(reader);
    reader->posting.document += (uint32_t)engine_take_varint(&reader->at);
    reader->posting.frequency = (uint32_t)engine_take_varint(&reader->at);
    return true;
}
