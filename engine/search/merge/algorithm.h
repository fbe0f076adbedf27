/* The ways to find a partition's top results, one to a file, and what they share. Each leaves the
 * same hits in the heap. */
#pragma once

#include "engine/search/merge/reader.h"

/* One query at work on one partition. Documents have the shard's numbers. */
typedef struct {
    const EngineQuery *query;
    EngineShard shard;
    EngineReader *readers; /* by term, each on its first posting */
    EngineHits *heap;
    /* The worst score in a full heap, or -1. A tie goes to the earlier document, so an algorithm
     * that takes documents in order may pass over any that cannot exceed this. */
    EngineScore to_beat;
    uint64_t ranked;
} EngineScan;

void engine_rank_exhaustive(EngineScan *scan);
void engine_rank_skipping(EngineScan *scan);
void engine_rank_block_max(EngineScan *scan);
void engine_rank_block_max_wand(EngineScan *scan);

/* `document` if it meets the condition. Otherwise a later one, or ENGINE_DOCUMENT_END, such that
 * none before it does. No reader is asked for anything beyond `document`. */
uint32_t engine_scan_first_possible(EngineScan *scan, const EngineCondition *condition,
                                    uint32_t document);

BASE_INLINE EngineScore engine_scan_score(EngineScan *scan, uint32_t term, EnginePosting posting)
{
    scan->ranked++;
    posting.document = engine_shard_document(scan->shard, posting.document);
    return engine_query_score(scan->query, term, posting);
}

static inline void engine_scan_offer(EngineScan *scan, uint32_t document, EngineScore score)
{
    uint32_t top = scan->query->options.top;
    EngineHit hit = {score, engine_shard_document(scan->shard, document)};
    if (engine_top_offer(scan->heap, top, hit) && scan->heap->len == top)
        scan->to_beat = engine_hits_at(scan->heap, 0).score;
}
