/* Words and their postings in one block of memory, until they are sorted into a run.
 *
 *   | hash table | words, growing up -> | free | <- postings, growing down |
 *
 * Postings are kept as they come. Sorting them by term takes as much room again, which is kept
 * free, and the terms are sorted where the hash table was. */
#pragma once

#include "engine/build/run.h"

/* A word as it is written, a term, or both. */
typedef struct {
    uint32_t term;      /* where the word's term is; ENGINE_NO_TERM until that is known */
    uint32_t frequency; /* as a term, in the document that is being added */
    uint32_t count;     /* of its postings */
    uint32_t length;
    char text[]; /* padded with one NUL or more, to a multiple of 8 bytes */
} EngineEntry;

enum { ENGINE_NO_TERM = 0, ENGINE_KNOWN_SQUARES = 64 };

typedef struct {
    uint32_t hash, entry; /* where it is, or 0 */
} EngineSlot;

/* The fields are private. */
typedef struct {
    char *block;
    uint32_t size_bytes, table_bytes;
    uint32_t slots, words; /* in the table */
    uint32_t words_end, postings_start, document_start;
    uint64_t squares[ENGINE_KNOWN_SQUARES]; /* by frequency, as in a measure */
} EnginePool;

void engine_pool_init(EnginePool *pool, size_t size_bytes);
void engine_pool_clear(EnginePool *pool);

static inline EngineEntry *engine_pool_entry(const EnginePool *pool, uint32_t where)
{
    return (EngineEntry *)(pool->block + where);
}

bool engine_pool_is_empty(const EnginePool *pool);

/* Where the entry for `text` is, which is padded as an entry's is. 0 if it is new and there is no
 * room. */
uint32_t engine_pool_intern(EnginePool *pool, const char *text, size_t length);

/* Notes that the document which is being added has the term, once only. False if there is no room.
 */
bool engine_pool_post(EnginePool *pool, uint32_t term);

typedef struct {
    uint32_t words;
    uint64_t squares; /* the sum of (1 + ln f)², in fixed point so that its order does not matter */
} EngineMeasure;

#define ENGINE_MEASURE_ONE 0x1p28

/* Gives the terms' frequencies to `document`, which is later than all before, and adds them to
 * `measure`. */
void engine_pool_end_document(EnginePool *pool, uint32_t document, EngineMeasure *measure);

/* Writes the postings of the documents that have ended, and empties the pool. */
void engine_pool_flush(EnginePool *pool, EngineRunWriter *writer);
