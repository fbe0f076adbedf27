/* MaxScore over block maxima. See Turtle and Flood, "Query evaluation: strategies and
 * optimizations", and Chakrabarti, Chaudhuri and Ganti, "Interval-based pruning for top-k
 * processing over compressed lists".
 *
 * Documents are taken a window at a time, and skip entries bound each term's score in the window.
 * The weakest terms, which together cannot lift a document into the heap, *follow*. The others
 * *lead*: only their documents are candidates. A follower is decoded only for a candidate that can
 * still get in, and a window without leaders is not decoded at all. If every match needs some term,
 * the rarest such term leads alone. */
#include "engine/search/merge/algorithm.h"

/* A window ends with a leader's block, or after this many more blocks of a follower. */
enum { FOLLOWER_BLOCKS = 15 };

typedef struct {
    EngineReader *reader;
    EngineScore bound;  /* in this window */
    EngineScore before; /* the sum of the bounds of the terms before it */
} Term;

typedef struct {
    EngineScan *scan;
    Term *terms; /* followers, then leaders, by rising bound */
    uint32_t count, followers;
    bool has_needed; /* which is the last term, whatever its bound */
    uint32_t last;   /* document of the window */
} Window;

static uint32_t find_end(const Window *window, uint32_t first)
{
    uint32_t last = ENGINE_DOCUMENT_END - 1;
    for (uint32_t i = 0; i < window->count; i++) {
        EngineReader *reader = window->terms[i].reader;
        if (engine_reader_document(reader) == ENGINE_DOCUMENT_END)
            continue;
        engine_reader_aim(reader, first);
        bool led = i >= MIN(window->followers, window->count - 1);
        uint32_t end = led ? reader->block_last : engine_reader_look_ahead(reader, FOLLOWER_BLOCKS);
        last = MIN(last, end);
    }
    return last;
}

/* Makes followers of as many terms as the heap now allows. */
static void demote(Window *window)
{
    while (window->followers < window->count) {
        const Term *weakest = &window->terms[window->followers];
        if (weakest->before + weakest->bound > window->scan->to_beat)
            break;
        window->followers++;
    }
}

static void open_window(Window *window, uint32_t first)
{
    Term *terms = window->terms;
    window->last = find_end(window, first);
    uint32_t sorted = window->count - window->has_needed;
    for (uint32_t i = 0; i < window->count; i++) {
        Term term = terms[i];
        bool absent = engine_reader_document(term.reader) > window->last;
        term.bound = absent ? 0 : engine_reader_bound_until(term.reader, window->last);
        uint32_t place = i;
        for (; i < sorted && place > 0 && terms[place - 1].bound > term.bound; place--)
            terms[place] = terms[place - 1];
        terms[place] = term;
    }
    for (uint32_t i = 0; i < window->count; i++)
        terms[i].before = i > 0 ? terms[i - 1].before + terms[i - 1].bound : 0;
    window->followers = window->has_needed ? sorted : 0;
    demote(window);
}

/* Adds the followers to the leaders' `score`, for as long as the candidate can get into the heap.
 * Returns the first later document that might match. */
static uint32_t follow(Window *window, uint32_t document, EngineScore score)
{
    EngineScan *scan = window->scan;
    for (uint32_t i = window->followers; i-- > 0;) {
        const Term *term = &window->terms[i];
        EngineReader *reader = term->reader;
        if (engine_reader_document(reader) < document) {
            engine_reader_aim(reader, document);
            if (score + engine_reader_block_bound(reader) + term->before <= scan->to_beat)
                return document + 1;
        }
        if (engine_reader_seek(reader, document) == document)
            score += engine_scan_score(scan, reader->term, reader->cursor.posting);
        else if (scan->query->terms[reader->term].needed)
            return engine_reader_document(reader);
        if (score + term->before <= scan->to_beat)
            return document + 1;
    }
    const EngineCondition *condition = scan->query->condition;
    uint32_t possible =
        condition ? engine_scan_first_possible(scan, condition, document) : document;
    if (possible != document)
        return possible;
    engine_scan_offer(scan, document, score);
    demote(window);
    return document + 1;
}

/* Scores the leaders' documents from `first` on, and stops on the first that the followers could
 * lift into the heap. Returns it, or a document beyond the window. */
static uint32_t lead(Window *window, uint32_t first, EngineScore *score)
{
    EngineScan *scan = window->scan;
    const Term *leaders = window->terms + window->followers, *end = window->terms + window->count;
    EngineScore too_low = scan->to_beat - leaders->before;
    for (;; first++) {
        uint32_t document = ENGINE_DOCUMENT_END;
        for (const Term *term = leaders; term < end; term++) {
            uint32_t found = engine_reader_seek(term->reader, first);
            document = MIN(document, found);
        }
        if (document > window->last)
            return document;
        *score = 0;
        for (const Term *term = leaders; term < end; term++) {
            EngineReader *reader = term->reader;
            if (engine_reader_document(reader) == document)
                *score += engine_scan_score(scan, reader->term, reader->cursor.posting);
        }
        if (*score > too_low || (first = document) == window->last)
            return *score > too_low ? document : document + 1;
    }
}

/* The same for a single leader, which is where most of the time goes. */
static uint32_t lead_alone(Window *window, uint32_t first, EngineScore *score)
{
    const Term *leader = &window->terms[window->followers];
    engine_reader_seek(leader->reader, first);
    EngineScan scan = *window->scan; /* copies can live in registers */
    EngineCursor cursor = leader->reader->cursor;
    EngineScore too_low = scan.to_beat - leader->before, found = 0;
    uint32_t term = leader->reader->term, last = window->last;
    while (cursor.posting.document <= last &&
           (found = engine_scan_score(&scan, term, cursor.posting)) <= too_low)
        engine_cursor_next(&cursor);
    leader->reader->cursor = cursor;
    window->scan->ranked = scan.ranked;
    *score = found;
    return cursor.posting.document;
}

/* Returns where the next window starts. */
static uint32_t rank_window(Window *window, uint32_t first)
{
    while (first <= window->last && window->followers < window->count) {
        EngineScore score = 0;
        bool alone = window->followers + 1 == window->count;
        uint32_t document = (alone ? lead_alone : lead)(window, first, &score);
        if (document > window->last)
            return window->has_needed ? document : window->last + 1;
        first = follow(window, document, score);
    }
    return MAX(first, window->last + 1);
}

/* Moves the rarest needed term, if there is one, to the end. */
static bool choose_needed(Term *terms, const EngineQuery *query)
{
    Term *rarest = NULL, *last = &terms[query->scoring - 1];
    for (Term *term = terms; term <= last; term++) {
        if (query->terms[term->reader->term].needed &&
            (!rarest || term->reader->cursor.count < rarest->reader->cursor.count))
            rarest = term;
    }
    if (!rarest)
        return false;
    Term displaced = *last;
    *last = *rarest;
    *rarest = displaced;
    return true;
}

void engine_rank_block_max(EngineScan *scan)
{
    uint32_t count = scan->query->scoring;
    g_autofree Term *terms = g_new0(Term, count);
    for (uint32_t i = 0; i < count; i++)
        terms[i].reader = &scan->readers[count - 1 - i];
    Window window = {scan, terms, count, .has_needed = choose_needed(terms, scan->query)};
    for (uint32_t first = 0; first != ENGINE_DOCUMENT_END; first = rank_window(&window, first))
        open_window(&window, first);
}
