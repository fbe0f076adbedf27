/* Scores every document that matches, and no other. The rarest part of an intersection proposes a
 * document, and the others skip to it. See Moffat and Zobel, "Self-indexing inverted files for fast
 * text retrieval". */
#include "engine/search/merge/algorithm.h"

/* The first document from `document` on that holds a term with a weight. */
static uint32_t first_scoring(EngineScan *scan, uint32_t document)
{
    uint32_t first = ENGINE_DOCUMENT_END;
    for (uint32_t term = 0; term < scan->query->scoring; term++) {
        uint32_t found = engine_reader_seek(&scan->readers[term], document);
        first = MIN(first, found);
    }
    return first;
}

void engine_rank_skipping(EngineScan *scan)
{
    const EngineQuery *query = scan->query;
    if (!query->condition) { /* every posting belongs to a match */
        engine_rank_exhaustive(scan);
        return;
    }
    for (uint32_t document = first_scoring(scan, 0); document != ENGINE_DOCUMENT_END;) {
        uint32_t possible = engine_scan_first_possible(scan, query->condition, document);
        if (possible != document) {
            document = possible;
            continue;
        }
        EngineScore score = 0;
        for (uint32_t term = 0; term < query->scoring; term++) {
            EngineReader *reader = &scan->readers[term];
            if (engine_reader_seek(reader, document) == document)
                score += engine_scan_score(scan, reader);
        }
        engine_scan_offer(scan, document++, score);
    }
}
