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
    bool has_needed;               /* which is the last term, whatever its bound */
    uint32_t last;                 /* document of the window */
    EngineHit *candidates, *spare; /* each has room for a block of every term, and one more */
} Window;

static uint32_t find_end(const Window *window, uint32_t first)
{
    uint32_t last = ENGINE_LAST_DOCUMENT;
    for (uint32_t i = 0; i < window->count; i++) {
        EngineReader *reader = window->terms[i].reader;
        if (reader->document == ENGINE_DOCUMENT_END)
            continue;
        engine_reader_aim(reader, first);
        bool led = i >= MIN(window->followers, window->count - 1);
        uint32_t end = led ? reader->aimed_last : engine_reader_look_ahead(reader, FOLLOWER_BLOCKS);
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
        bool absent = term.reader->document > window->last;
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

/* Adds the followers to a candidate's score, for as long as it can get into the heap. Returns the
 * first later document that might match. */
static uint32_t follow(const Window *window, EngineHit candidate)
{
    EngineScan *scan = window->scan;
    uint32_t document = candidate.document;
    EngineScore score = candidate.score;
    for (const Term *term = window->terms + window->followers; term-- > window->terms;) {
        EngineReader *reader = term->reader;
        if (reader->document < document) {
            engine_reader_aim(reader, document);
            if (score + engine_reader_block_bound(reader) + term->before <= scan->to_beat)
                return document + 1;
        }
        if (engine_reader_seek(reader, document) == document)
            score += engine_scan_score(scan, reader);
        else if (scan->query->terms[reader->term].needed)
            return reader->document;
        if (score + term->before <= scan->to_beat)
            return document + 1;
    }
    const EngineCondition *condition = scan->query->condition;
    uint32_t possible =
        condition ? engine_scan_first_possible(scan, condition, document) : document;
    if (possible != document)
        return possible;
    engine_scan_offer(scan, document, score);
    return document + 1;
}

/* Merges two runs that end with ENGINE_DOCUMENT_END, adding the scores of a document in both.
 * Which run comes next is a coin toss, so nothing branches on it. */
static uint32_t merge_runs(const EngineHit *first, const EngineHit *second, EngineHit *merged)
{
    for (uint32_t count = 0;; count++) {
        uint32_t document = merged[count].document = MIN(first->document, second->document);
        if (document == ENGINE_DOCUMENT_END)
            return count;
        EngineScore in_first = first->document == document,
                    in_second = second->document == document;
        merged[count].score = (first->score & -in_first) + (second->score & -in_second);
        first += in_first;
        second += in_second;
    }
}

/* Makes candidates of the leaders' documents as far as `last`, which is within the block of each.
 * Returns how many there are. */
static uint32_t lead(Window *window, uint32_t last)
{
    uint32_t count = 0;
    for (uint32_t i = window->count; i-- > window->followers;) {
        EngineHit run[ENGINE_BLOCK_POSTINGS + 1], *hits = count ? run : window->candidates;
        uint32_t more = engine_scan_score_run(window->scan, window->terms[i].reader, last, hits);
        hits[more] = (EngineHit){.document = ENGINE_DOCUMENT_END};
        if (count == 0 || more == 0) {
            count += more;
            continue;
        }
        EngineHit *merged = window->spare;
        count = merge_runs(window->candidates, run, merged);
        window->spare = window->candidates;
        window->candidates = merged;
    }
    return count;
}

/* Ranks from `first` to the end of the window, or of a leader's block if that comes sooner.
 * Returns the first document that is left. */
static uint32_t rank_stretch(Window *window, uint32_t first)
{
    uint32_t last = window->last;
    for (uint32_t i = window->followers; i < window->count; i++) {
        EngineReader *reader = window->terms[i].reader;
        if (engine_reader_seek(reader, first) != ENGINE_DOCUMENT_END)
            last = MIN(last, reader->aimed_last);
    }
    uint32_t count = lead(window, last);
    EngineScore followers_bound = window->terms[window->followers].before;
    for (const EngineHit *hit = window->candidates, *end = hit + count; hit < end; hit++) {
        if (hit->score + followers_bound > window->scan->to_beat && hit->document >= first)
            first = follow(window, *hit);
    }
    if (window->has_needed)
        first = MAX(first, window->terms[window->followers].reader->document);
    return MAX(first, last + 1);
}

/* Returns where the next window starts. */
static uint32_t rank_window(Window *window, uint32_t first)
{
    for (; first <= window->last && window->followers < window->count; demote(window))
        first = rank_stretch(window, first);
    return MAX(first, window->last + 1);
}

/* Moves the rarest needed term, if there is one, to the end. */
static bool choose_needed(Term *terms, const EngineQuery *query)
{
    Term *rarest = NULL, *last = &terms[query->scoring - 1];
    for (Term *term = terms; term <= last; term++) {
        if (query->terms[term->reader->term].needed &&
            (!rarest || term->reader->list.count < rarest->reader->list.count))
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
    bool has_needed = choose_needed(terms, scan->query);
    size_t room = (size_t)(has_needed ? 1 : count) * ENGINE_BLOCK_POSTINGS + 1;
    g_autofree EngineHit *hits = g_new(EngineHit, 2 * room);
    Window window = {
        scan, terms, count, .has_needed = has_needed, .candidates = hits, .spare = hits + room};
    engine_scan_prime(scan);
    for (uint32_t first = 0; first != ENGINE_DOCUMENT_END; first = rank_window(&window, first))
        open_window(&window, first);
}
