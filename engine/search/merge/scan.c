#include "engine/search/merge/scan.h"

uint32_t engine_scan_first_possible(EngineScan *scan, const EngineCondition *condition,
                                    uint32_t document)
{
    if (engine_condition_is_leaf(condition)) {
        uint32_t found = engine_reader_seek(&scan->readers[condition->term], document);
        return condition->kind == ENGINE_HOLDS ? found : document + (found == document);
    }
    if (condition->kind == ENGINE_ALL_OF) {
        uint32_t first = document;
        for (uint32_t i = 0; i < condition->count && first == document; i++)
            first = engine_scan_first_possible(scan, &condition->parts[i], document);
        return first;
    }
    uint32_t first = ENGINE_DOCUMENT_END;
    for (uint32_t i = 0; i < condition->count && first != document; i++) {
        uint32_t possible = engine_scan_first_possible(scan, &condition->parts[i], document);
        first = MIN(first, possible);
    }
    return first;
}

/* Inlined for each ranking, so that the loop does not ask which. */
BASE_INLINE uint32_t score_postings(EngineScorer scorer, EngineRanking ranking, EngineShard shard,
                                    const EnginePosting *postings, uint32_t last,
                                    EngineHit *restrict hits)
{
    scorer.ranking = ranking;
    size_t count = 0;
    for (; postings[count].document <= last; count++) {
        EnginePosting posting = postings[count];
        hits[count].document = posting.document;
        posting.document = engine_shard_document(shard, posting.document);
        hits[count].score = engine_score(&scorer, posting);
    }
    return (uint32_t)count;
}

uint32_t engine_scan_score_run(EngineScan *scan, EngineReader *reader, uint32_t last,
                               EngineHit hits[static ENGINE_BLOCK_POSTINGS])
{
    if (reader->document > last)
        return 0;
    const EnginePosting *postings = engine_reader_rest_of_block(reader);
    EngineScorer scorer = engine_query_scorer(scan->query, reader->term);
    uint32_t count =
        scorer.ranking == ENGINE_RANKING_BM25
            ? score_postings(scorer, ENGINE_RANKING_BM25, scan->shard, postings, last, hits)
            : score_postings(scorer, ENGINE_RANKING_COSINE, scan->shard, postings, last, hits);
    scan->ranked += count;
    return count;
}

void engine_scan_prime(EngineScan *scan)
{
    const EngineQuery *query = scan->query;
    uint32_t top = query->options.top;
    if (query->condition || query->count == 1)
        return;
    for (EngineReader *reader = scan->readers; reader < scan->readers + query->count; reader++) {
        if (reader->block.count < top || engine_reader_block_bound(reader) <= scan->to_beat)
            continue;
        EngineHit hits[ENGINE_BLOCK_POSTINGS];
        uint32_t count = engine_scan_score_run(scan, reader, ENGINE_LAST_DOCUMENT, hits);
        for (uint32_t i = 0; i < count; i++) {
            if (hits[i].score > scan->to_beat)
                engine_top_offer(scan->heap, top, hits[i]);
        }
        if (scan->heap->len == top) /* less one, since those very documents are still to come */
            scan->to_beat = engine_hits_at(scan->heap, 0).score - 1;
        g_array_set_size(scan->heap, 0);
    }
}
