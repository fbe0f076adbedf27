/* Decodes every posting of the query's lists, and scores all but those of negated terms. As in
 * MOSE's local searcher, Boolean operators are applied bottom-up to whole operands.
 *
 * Documents are ranked a window at a time, and within a window a term at a time. The inner loop
 * then follows one list, and the accumulators stay in the processor's cache. */
#include "engine/search/merge/algorithm.h"

enum { WINDOW_DOCUMENTS = 1024, WINDOW_WORDS = WINDOW_DOCUMENTS / 64 };

typedef struct {
    uint32_t first; /* document */
    EngineScore scores[WINDOW_DOCUMENTS];
    uint64_t held[WINDOW_WORDS]; /* a bit for each document that holds any of the terms */
    uint64_t *holding;           /* the same for each term, by word and then by term */
} Window;

/* Takes the postings that the reader's block has in the window. Returns the last one's document. */
static uint32_t rank_run(Window *window, EngineScan *scan, EngineReader *reader)
{
    const EnginePosting *postings = engine_reader_rest_of_block(reader);
    uint32_t first = window->first, terms = scan->query->count, term = reader->term, count = 0;
    EngineScorer scorer = engine_query_scorer(scan->query, term);
    EngineShard shard = scan->shard;
    bool scores = term < scan->query->scoring;
    for (; postings[count].document - first < WINDOW_DOCUMENTS; count++) {
        EnginePosting posting = postings[count];
        uint32_t place = posting.document - first;
        uint64_t bit = UINT64_C(1) << place % 64;
        window->held[place / 64] |= bit;
        if (window->holding)
            window->holding[place / 64 * terms + term] |= bit;
        posting.document = engine_shard_document(shard, posting.document);
        if (scores)
            window->scores[place] += engine_score(&scorer, posting);
    }
    scan->ranked += scores ? count : 0;
    return postings[count - 1].document;
}

/* Leaves the word's documents empty. */
static void offer_word(Window *window, EngineScan *scan, uint32_t word)
{
    const EngineQuery *query = scan->query;
    uint64_t matching = UINT64_MAX;
    if (window->holding) {
        uint64_t *holding = window->holding + (size_t)word * query->count;
        matching = engine_condition_judge(query->condition, holding);
        memset(holding, 0, query->count * sizeof *holding);
    }
    for (uint64_t left = window->held[word]; left; left &= left - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(left), place = 64 * word + bit;
        if (window->scores[place] > scan->to_beat && matching >> bit & 1)
            engine_scan_offer(scan, window->first + place, window->scores[place]);
        window->scores[place] = 0;
    }
    window->held[word] = 0;
}

static uint32_t first_document(const EngineScan *scan)
{
    uint32_t first = ENGINE_DOCUMENT_END;
    for (uint32_t term = 0; term < scan->query->count; term++)
        first = MIN(first, scan->readers[term].document);
    return first;
}

void engine_rank_exhaustive(EngineScan *scan)
{
    const EngineQuery *query = scan->query;
    g_autofree uint64_t *holding =
        query->condition ? g_new0(uint64_t, (size_t)WINDOW_WORDS * query->count) : NULL;
    Window window = {.holding = holding};
    while ((window.first = first_document(scan)) != ENGINE_DOCUMENT_END) {
        for (uint32_t term = 0; term < query->count; term++) {
            EngineReader *reader = &scan->readers[term];
            while (reader->document - window.first < WINDOW_DOCUMENTS)
                engine_reader_seek(reader, rank_run(&window, scan, reader) + 1);
        }
        for (uint32_t word = 0; word < WINDOW_WORDS; word++) {
            if (window.held[word])
                offer_word(&window, scan, word);
        }
    }
}
