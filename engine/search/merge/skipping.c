/* Scores every document that matches, and no other. The rarest part of an intersection proposes a
 * document, and the others skip to it. See Moffat and Zobel, "Self-indexing inverted files for fast
 * text retrieval". */
#include "engine/search/merge/algorithm.h"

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
                score += engine_scan_score(scan, term, reader->cursor.posting);
        }
        engine_scan_offer(scan, document++, score);
    }
}
