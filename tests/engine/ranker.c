/* Persin's filter, against the same rule applied to plain arrays. */
#include "engine/search/ranker/ranker.h"
#include "tests/engine/corpus.h"
#include "tests/harness.h"

enum { SIZE = 600, P = 4, TOP = 5, FIRST_PIECE = 3 };

typedef struct {
    const Corpus *corpus;
    const EngineQuery *query;
    uint32_t terms[SIZE];
    double partials[SIZE];
    EngineScore scores[SIZE];
    double least_to_insert, least_to_add;
    uint64_t fetched, ranked;
} Slow;

static uint32_t word_of(const Slow *slow, uint32_t term)
{
    for (uint32_t word = 0;; word++) {
        g_autofree char *text = g_strdup_printf("w%u", word);
        EngineTerm found;
        if (engine_index_find(slow->corpus->index, text, &found) &&
            found.number == slow->query->terms[term].term.number)
            return word;
    }
}

static void slow_posting(Slow *slow, uint32_t term, EnginePosting posting)
{
    double partial = engine_query_partial_score(slow->query, term, posting.frequency);
    if (partial < slow->least_to_add)
        return;
    slow->fetched++;
    if (partial < slow->least_to_insert && slow->terms[posting.document] == 0)
        return;
    slow->ranked++;
    slow->terms[posting.document]++;
    slow->partials[posting.document] += partial;
    slow->scores[posting.document] += engine_query_score(slow->query, term, posting);
}

static void slow_piece(Slow *slow, uint32_t term, uint32_t partition, uint32_t start, uint32_t end)
{
    uint32_t word = word_of(slow, term), position = 0;
    for (uint32_t frequency = 40; frequency > 0; frequency--) {
        for (uint32_t document = partition; document < SIZE; document += P) {
            if (slow->corpus->frequencies[document][word] != frequency)
                continue;
            if (position >= start && position < end)
                slow_posting(slow, term, (EnginePosting){document, frequency});
            position++;
        }
    }
}

static void slow_thresholds(Slow *slow)
{
    uint32_t matching = 0;
    double best = 0;
    for (uint32_t document = 0; document < SIZE; document++) {
        if (slow->terms[document] >= slow->query->required) {
            matching++;
            best = MAX(best, slow->partials[document]);
        }
    }
    slow->least_to_insert = matching >= TOP ? slow->query->options.filter.insert * best : 0;
    slow->least_to_add = matching >= TOP ? slow->query->options.filter.add * best : 0;
}

/* Looks at every piece of every list, where the ranker stops asking. */
static EngineHits *slow_search(Slow *slow)
{
    for (uint32_t start = 0, piece = FIRST_PIECE; start < SIZE; start += piece, piece *= 2) {
        for (uint32_t term = 0; term < slow->query->count; term++) {
            for (uint32_t partition = 0; partition < P; partition++)
                slow_piece(slow, term, partition, start, start + piece);
        }
        slow_thresholds(slow);
    }
    EngineHits *hits = engine_hits_new();
    for (uint32_t document = 0; document < SIZE; document++) {
        if (slow->terms[document] >= MAX(slow->query->required, 1))
            engine_top_offer(hits, TOP, (EngineHit){slow->scores[document], document});
    }
    engine_top_sort(hits);
    return hits;
}

/* Drives the steps as a cluster would, with each round's replies in reverse order of the last. */
static EngineHits *search_by_steps(EngineShards *shards, const EngineQuery *query, EngineWork *work)
{
    g_autoptr(EngineRanker) ranker = engine_ranker_new(query);
    g_autoptr(GArray) asked = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_vals(asked, (uint32_t[P]){0, 1, 2, 3}, P);
    while (asked->len > 0) {
        EngineRequest request = engine_ranker_request(ranker);
        for (unsigned i = asked->len; i-- > 0;) {
            g_autoptr(EngineSearcher) searcher = engine_searcher_new(shards, query);
            g_auto(EnginePieces) reply = {0};
            engine_work_add(
                work, engine_fetch(searcher, g_array_index(asked, uint32_t, i), request, &reply));
            CU_ASSERT(request.round == 0 || reply.count > 0);
            work->ranked += engine_ranker_rank(ranker, &reply);
        }
        engine_ranker_end_round(ranker, asked);
    }
    return engine_ranker_answer(ranker);
}

TEST(the_filter_follows_its_rule_and_saves_work_without_shortening_the_answer)
{
    g_autoptr(Corpus) corpus = corpus_new(SIZE, 3);
    uint64_t postings = 0, fetched = 0, ranked = 0;
    for (unsigned trial = 0; trial < 80; trial++) {
        EngineSearchOptions options = {
            ENGINE_PROTOCOL_RANKER, P, TOP, .ranking = trial % 2, .match = trial / 2 % 2,
            .filter = {0.4, 0.2}};
        CorpusQuery words = corpus_draw_query(corpus);
        g_autoptr(EngineShards) shards = engine_shards_new(corpus->index, &options, 1 << 20);
        g_autoptr(EngineQuery) query = engine_query_new(corpus->index, &options, words.text);
        Slow slow = {.corpus = corpus, .query = query};
        EngineWork work = {0};
        g_autoptr(EngineHits) wanted = slow_search(&slow);
        g_autoptr(EngineHits) found = search_by_steps(shards, query, &work);
        CU_ASSERT(hits_equal(found, wanted));

        options.filter = (EngineFilter){0};
        g_autoptr(EngineHits) unfiltered = search_index(corpus->index, options, words.text, NULL);
        CU_ASSERT_EQUAL(found->len, unfiltered->len);
        if (options.match == ENGINE_MATCH_ALL)
            continue; /* a partition that lacks a term fetches less than the slow rule does */
        CU_ASSERT(work.fetched == slow.fetched && work.ranked == slow.ranked);
        for (uint32_t term = 0; term < query->count; term++)
            postings += query->terms[term].term.documents;
        fetched += work.fetched;
        ranked += work.ranked;
    }
    CU_ASSERT(ranked < fetched && fetched < postings * 3 / 4);
}
