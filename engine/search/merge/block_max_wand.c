/* Block-max WAND. See Ding and Suel, "Faster top-k document retrieval using block-max indexes".
 *
 * The terms are kept in the order of their current documents. The *pivot* is the first document at
 * which the bounds of whole lists add up to enough. It is scored only if the bounds of the blocks
 * that would hold it do too. */
#include "engine/search/merge/algorithm.h"

typedef struct {
    EngineReader *reader;
    EngineScore bound; /* of the whole list */
} Term;

typedef struct {
    EngineScan *scan;
    Term *terms;
    uint32_t count;
    uint32_t first; /* every document before this one is settled */
} Wand;

/* A reader is moved only when it must be, so it may still stand on a settled document. */
static uint32_t document_of(const Wand *wand, uint32_t place)
{
    if (place == wand->count)
        return ENGINE_DOCUMENT_END;
    return MAX(wand->terms[place].reader->document, wand->first);
}

static void sort_terms(Wand *wand)
{
    for (uint32_t i = 1; i < wand->count; i++) {
        Term term = wand->terms[i];
        uint32_t document = document_of(wand, i), place = i;
        for (; place > 0 && document_of(wand, place - 1) > document; place--)
            wand->terms[place] = wand->terms[place - 1];
        wand->terms[place] = term;
    }
}

/* Moves `first` to the pivot, and returns how many terms may hold it. */
static uint32_t find_pivot(Wand *wand)
{
    sort_terms(wand);
    uint32_t place = 0;
    for (EngineScore sum = 0; place < wand->count; place++) {
        if ((sum += wand->terms[place].bound) > wand->scan->to_beat)
            break;
    }
    wand->first = document_of(wand, place);
    while (place < wand->count && document_of(wand, place) == wand->first)
        place++;
    return place;
}

/* The pivot if the blocks of the first `reaching` terms allow it. Otherwise the first document at
 * which a block or a term changes. */
static uint32_t first_allowed(const Wand *wand, uint32_t reaching)
{
    EngineScore sum = 0;
    uint32_t last = document_of(wand, reaching) - 1;
    for (uint32_t i = 0; i < reaching; i++) {
        EngineReader *reader = wand->terms[i].reader;
        engine_reader_aim(reader, wand->first);
        sum += engine_reader_block_bound(reader);
        last = MIN(last, reader->aimed_last);
    }
    return sum > wand->scan->to_beat ? wand->first : last + 1;
}

/* Of the first `reaching` terms, the strongest that has yet to move to the pivot, or NULL. */
static const Term *find_laggard(const Wand *wand, uint32_t reaching)
{
    const Term *laggard = NULL;
    for (const Term *term = wand->terms; term < wand->terms + reaching; term++) {
        if (term->reader->document < wand->first && (!laggard || term->bound > laggard->bound))
            laggard = term;
    }
    return laggard;
}

/* Settles the pivot, or brings a term up to it. Returns the first document that is not settled. */
static uint32_t try_pivot(const Wand *wand, uint32_t reaching)
{
    EngineScan *scan = wand->scan;
    uint32_t pivot = wand->first, next = first_allowed(wand, reaching);
    if (next == pivot && scan->query->condition)
        next = engine_scan_first_possible(scan, scan->query->condition, pivot);
    if (next != pivot)
        return next;
    for (const Term *laggard; (laggard = find_laggard(wand, reaching));) {
        if (engine_reader_seek(laggard->reader, pivot) != pivot)
            return pivot;
    }
    EngineScore score = 0;
    for (uint32_t i = 0; i < reaching; i++) {
        EngineReader *reader = wand->terms[i].reader;
        if (reader->document == pivot)
            score += engine_scan_score(scan, reader);
    }
    engine_scan_offer(scan, pivot, score);
    return pivot + 1;
}

void engine_rank_block_max_wand(EngineScan *scan)
{
    g_autofree Term *terms = g_new0(Term, scan->query->scoring);
    Wand wand = {scan, terms, scan->query->scoring, 0};
    for (uint32_t i = 0; i < wand.count; i++) {
        EngineReader *reader = &scan->readers[i];
        terms[i] = (Term){reader, engine_reader_bound_until(reader, ENGINE_DOCUMENT_END)};
    }
    engine_scan_prime(scan);
    for (;;) {
        uint32_t reaching = find_pivot(&wand);
        if (wand.first == ENGINE_DOCUMENT_END)
            return;
        wand.first = try_pivot(&wand, reaching);
    }
}
