/* One query at work on one partition, and the steps that the algorithms share. */
#pragma once

#include "engine/search/merge/reader.h"

#define ENGINE_LAST_DOCUMENT (ENGINE_DOCUMENT_END - 1)

/* Documents have the shard's numbers. */
typedef struct {
    const EngineQuery *query;
    EngineShard shard;
    EngineReader *readers; /* by term, each on its first posting */
    EngineHits *heap;
    /* No later document gets into the answer without exceeding this, since a tie goes to the
     * earlier one. It starts at -1, and rises with the worst score in a full heap. */
    EngineScore to_beat;
    uint64_t ranked;
} EngineScan;

/* `document` if it meets the condition. Otherwise a later one, or ENGINE_DOCUMENT_END, such that
 * none before it does. No reader is asked for anything beyond `document`. */
uint32_t engine_scan_first_possible(EngineScan *scan, const EngineCondition *condition,
                                    uint32_t document);

/* Raises `to_beat` before any document is offered, as far as the first block of any one list shows
 * that enough documents will exceed it. */
void engine_scan_prime(EngineScan *scan);

/* Sets `hits` to the reader's postings as far as document `last`, which is not
 * ENGINE_DOCUMENT_END, or the end of their block, with their scores, and returns how many there
 * are. The reader stays where it is. */
uint32_t engine_scan_score_run(EngineScan *scan, EngineReader *reader, uint32_t last,
                               EngineHit hits[static ENGINE_BLOCK_POSTINGS]);

/* The score of the posting that the reader stands on. */
BASE_INLINE EngineScore engine_scan_score(EngineScan *scan, const EngineReader *reader)
{
    EnginePosting posting = engine_reader_posting(reader);
    posting.document = engine_shard_document(scan->shard, posting.document);
    scan->ranked++;
    return engine_query_score(scan->query, reader->term, posting);
}

static inline void engine_scan_offer(EngineScan *scan, uint32_t document, EngineScore score)
{
    uint32_t top = scan->query->options.top;
    EngineHit hit = {score, engine_shard_document(scan->shard, document)};
    if (engine_top_offer(scan->heap, top, hit) && scan->heap->len == top)
        scan->to_beat = MAX(scan->to_beat, engine_hits_at(scan->heap, 0).score);
}
