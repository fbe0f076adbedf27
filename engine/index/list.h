/* A term's postings in document order, as the index and the merge protocol's shards store them.
 *
 * A list is its blocks, then its skip entries. A block holds 128 postings, or the last of them,
 * in either codec of codec.h. A list of one block has no skip entry, and its block spans all the
 * documents. Any other has one per block, which spans from after the block before to its own last:
 *
 *   offset  bytes
 *        0      4   the block's last document
 *        4      4   where the block ends, counted from the start of the first block
 *        8      2   its greatest BM25 document weight, in 65,534ths, rounded up
 *       10      2   its greatest cosine document weight, likewise
 */
#pragma once

#include "engine/index/codec.h"
#include "engine/index/weights.h"

/* Sorts after every document, so loops over several cursors need no separate end test. */
#define ENGINE_DOCUMENT_END UINT32_MAX

/* Document d of the collection is document d / p of partition d mod p. */
typedef struct {
    uint32_t partition, p;
} EngineShard;

#define ENGINE_WHOLE_COLLECTION ((EngineShard){.partition = 0, .p = 1})

static inline uint32_t engine_shard_size(EngineShard shard, uint32_t collection_size)
{
    return (collection_size + shard.p - 1 - shard.partition) / shard.p;
}

/* The collection's number for the shard's `document`. */
static inline uint32_t engine_shard_document(EngineShard shard, uint32_t document)
{
    return document * shard.p + shard.partition;
}

/* An encoded list, borrowed. Its postings are of `count` documents, numbered below `among`. */
typedef struct {
    const uint8_t *bytes;
    size_t size_bytes;
    uint32_t count, among;
} EngineList;

/* Encodes a list a block at a time, so that it never has to be in memory. */
typedef struct {
    const EngineDocuments *documents;
    EngineShard shard;
    uint32_t count, next, size_bytes;
    EngineCodec codec; /* Elias-Fano, unless it is set before the first block */
} EngineListWriter;

/* For a list of one or more postings. */
EngineListWriter engine_list_start(uint32_t count, const EngineDocuments *documents,
                                   EngineShard shard);
/* `postings` use the shard's numbers and ascend. There are ENGINE_BLOCK_POSTINGS, unless they are
 * the last. The list is all that is appended to `blocks`, then all that is appended to `skips`. */
void engine_list_add_block(EngineListWriter *writer, const EnginePosting *postings, uint32_t count,
                           GString *blocks, GString *skips);

/* Appends all of a list that has just been started. */
void engine_list_add_all(EngineListWriter *writer, const EnginePosting *postings, GString *out);

/* One step is left above a weight of 1, which the rounding of a norm can just exceed. */
enum { ENGINE_SKIP_BYTES = 12, ENGINE_WEIGHT_STEPS = 65534 };

typedef struct {
    uint32_t last_document, end_byte;
    uint16_t greatest_steps[ENGINE_RANKINGS];
} EngineSkip;

static inline uint32_t engine_list_skip_count(uint32_t postings)
{
    return postings <= ENGINE_BLOCK_POSTINGS ? 0 : (postings - 1) / ENGINE_BLOCK_POSTINGS + 1;
}

/* Where the blocks end and the skip entries start. */
static inline size_t engine_list_skips_byte(const EngineList *list)
{
    return list->size_bytes - (size_t)engine_list_skip_count(list->count) * ENGINE_SKIP_BYTES;
}

static inline EngineSkip engine_skip_at(const uint8_t *skips, uint32_t block)
{
    const uint8_t *at = skips + (size_t)block * ENGINE_SKIP_BYTES;
    return (EngineSkip){
        .last_document = (uint32_t)engine_load(at, 4),
        .end_byte = (uint32_t)engine_load(at + 4, 4),
        .greatest_steps = {(uint16_t)engine_load(at + 8, 2), (uint16_t)engine_load(at + 10, 2)},
    };
}

/* The list has a block of this `number`. Reads its skip entry and the one before. */
static inline EngineBlock engine_list_block(const EngineList *list, uint32_t number)
{
    EngineBlock block = {
        list->bytes, (uint32_t)list->size_bytes, list->count, 0, list->among, list->count,
        list->among};
    if (engine_list_skip_count(list->count) == 0)
        return block;
    const uint8_t *skips = list->bytes + engine_list_skips_byte(list);
    EngineSkip own = engine_skip_at(skips, number), before = {0};
    if (number > 0) {
        before = engine_skip_at(skips, number - 1);
        block.first = before.last_document + 1;
    }
    block.bytes += before.end_byte;
    block.size_bytes = own.end_byte - before.end_byte;
    block.count = MIN(ENGINE_BLOCK_POSTINGS, list->count - number * ENGINE_BLOCK_POSTINGS);
    block.span = own.last_document + 1 - block.first;
    return block;
}

/* Whether any bytes are a list of that count. The skip entries' weights are not checked, as wrong
 * ones can only make a search miss documents. */
bool engine_list_check(const EngineList *list);

/* Stands on one posting, or on ENGINE_DOCUMENT_END. Only `posting` is for callers to read. */
typedef struct {
    EnginePosting posting;
    uint32_t position; /* of the next posting */
    EngineList list;
    EnginePosting decoded[ENGINE_BLOCK_POSTINGS];
} EngineCursor;

/* Opens on the first posting of `block`. An empty list opens at its end. */
void engine_cursor_open(EngineCursor *cursor, const EngineList *list, uint32_t block);
void engine_cursor_next(EngineCursor *cursor);
