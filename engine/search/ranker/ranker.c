#include "engine/search/ranker/ranker.h"

#include "base/hints.h"

typedef struct {
    EngineScore score;
    double partial; /* kept only for the filter */
    uint32_t document, terms;
    uint32_t last_held; /* its place in `held` plus one, or 0 */
} Accumulator;

/* A posting whose document is not yet known to match. */
typedef struct {
    uint32_t term, frequency;
    uint32_t earlier; /* the document's posting before it, as in `last_held` */
} Held;

typedef struct {
    uint32_t partition;
    double next_partial;
} Unfinished;

struct EngineRanker {
    const EngineQuery *query;
    uint32_t round;
    GArray *unfinished; /* the partitions that replied in this round and have more */

    /* Open addressing. A slot holds an accumulator's place plus one, or 0. */
    uint32_t *slots;
    unsigned slot_bits;
    uint32_t multiplier; /* a document's slot is the top bits of its product with this */
    Accumulator *accumulators;
    uint32_t count;
    GArray *held;

    uint32_t matching;   /* documents that hold enough of the terms */
    double best_partial; /* among those */
    double least_to_insert, least_to_add;
};

EngineRanker *engine_ranker_new(const EngineQuery *query)
{
    uint64_t postings = 0;
    for (uint32_t i = 0; i < query->count; i++)
        postings += query->terms[i].term.documents;
    size_t most_documents = MIN(postings, query->documents->count);
    unsigned slot_bits = g_bit_storage(most_documents) + 1;
    /* When the collection fits, each document has the slot of its own number. */
    unsigned direct_bits = g_bit_storage(query->documents->count);
    bool direct = direct_bits <= slot_bits;
    slot_bits = MIN(slot_bits, direct_bits);
    const uint32_t golden_ratio = 0x9e3779b9;

    EngineRanker *ranker = g_new(EngineRanker, 1);
    *ranker = (EngineRanker){
        .query = query,
        .unfinished = g_array_new(false, false, sizeof(Unfinished)),
        .held = g_array_new(false, false, sizeof(Held)),
        .slots = g_new0(uint32_t, (size_t)1 << slot_bits),
        .slot_bits = slot_bits,
        .multiplier = direct ? UINT32_C(1) << (32 - slot_bits) : golden_ratio,
        .accumulators = g_new(Accumulator, most_documents),
    };
    return ranker;
}

void engine_ranker_free(EngineRanker *ranker)
{
    g_array_unref(ranker->unfinished);
    g_array_unref(ranker->held);
    g_free(ranker->slots);
    g_free(ranker->accumulators);
    g_free(ranker);
}

EngineRequest engine_ranker_request(const EngineRanker *ranker)
{
    return (EngineRequest){ranker->round, ranker->least_to_add};
}

static uint32_t first_slot(const EngineRanker *ranker, uint32_t document)
{
    return document * ranker->multiplier >> (32 - ranker->slot_bits);
}

/* The document's accumulator; NULL if it has none and may not get one. */
static Accumulator *accumulator_of(EngineRanker *ranker, uint32_t document, bool may_insert)
{
    uint32_t mask = (UINT32_C(1) << ranker->slot_bits) - 1;
    uint32_t slot = first_slot(ranker, document);
    for (; ranker->slots[slot]; slot = (slot + 1) & mask) {
        Accumulator *accumulator = &ranker->accumulators[ranker->slots[slot] - 1];
        if (accumulator->document == document)
            return accumulator;
    }
    if (!may_insert)
        return NULL;
    Accumulator *accumulator = &ranker->accumulators[ranker->count++];
    *accumulator = (Accumulator){.document = document};
    ranker->slots[slot] = ranker->count;
    return accumulator;
}

static void hold(EngineRanker *ranker, Accumulator *accumulator, const EngineFetched *fetched)
{
    Held held = {fetched->term, fetched->posting.frequency, accumulator->last_held};
    accumulator->last_held = g_array_append_val(ranker->held, held)->len;
}

static bool judges_at_the_end(const EngineQuery *query)
{
    return query->condition && query->options.match == ENGINE_MATCH_BOOLEAN;
}

/* Only the end of a list shows that a document lacks its term, so a Boolean query's postings are
 * scored as they come, and kept for judging. Returns how many were scored. */
static uint32_t score_boolean(EngineRanker *ranker, Accumulator *accumulator,
                              const EngineFetched *fetched)
{
    hold(ranker, accumulator, fetched);
    if (fetched->term >= ranker->query->scoring)
        return 0;
    accumulator->score += engine_query_score(ranker->query, fetched->term, fetched->posting);
    return 1;
}

/* The lists are intersected before they are ranked: a document's postings are scored only once
 * it has all the terms required. Returns how many were. */
static uint32_t score(EngineRanker *ranker, Accumulator *accumulator, const EngineFetched *fetched)
{
    const EngineQuery *query = ranker->query;
    if (++accumulator->terms < query->required) {
        hold(ranker, accumulator, fetched);
        return 0;
    }
    accumulator->score += engine_query_score(query, fetched->term, fetched->posting);
    uint32_t scored = 1;
    for (; accumulator->last_held; scored++) {
        Held held = g_array_index(ranker->held, Held, accumulator->last_held - 1);
        accumulator->score += engine_query_score(
            query, held.term, (EnginePosting){accumulator->document, held.frequency});
        accumulator->last_held = held.earlier;
    }
    return scored;
}

static uint32_t rank_posting(EngineRanker *ranker, const EngineFetched *fetched)
{
    const EngineQuery *query = ranker->query;
    bool filtered = query->options.filter.insert > 0;
    double partial =
        filtered ? engine_query_partial_score(query, fetched->term, fetched->posting.frequency) : 0;
    Accumulator *accumulator =
        accumulator_of(ranker, fetched->posting.document, partial >= ranker->least_to_insert);
    if (!accumulator)
        return 0;
    if (judges_at_the_end(query))
        return score_boolean(ranker, accumulator, fetched);
    uint32_t scored = score(ranker, accumulator, fetched);
    if (filtered) {
        accumulator->partial += partial;
        ranker->matching += accumulator->terms == query->required;
        if (accumulator->terms >= query->required)
            ranker->best_partial = MAX(ranker->best_partial, accumulator->partial);
    }
    return scored;
}

/* With many queries under way, a ranker's memory is in no cache. So this asks for a posting's slot
 * and row well ahead, and for its accumulator once the slot has come. */
BASE_INLINE void look_ahead(const EngineRanker *ranker, const EnginePieces *reply, size_t at)
{
    enum { NEAR = 12, FAR = 2 * NEAR };
    if (at + FAR >= reply->count)
        return;
    size_t far = reply->postings[at + FAR].posting.document;
    __builtin_prefetch(&ranker->slots[first_slot(ranker, (uint32_t)far)]);
    __builtin_prefetch(ranker->query->documents->table + far * ENGINE_DOCUMENT_ROW_BYTES);
    uint32_t place = ranker->slots[first_slot(ranker, reply->postings[at + NEAR].posting.document)];
    __builtin_prefetch(&ranker->accumulators[place - (place > 0)]);
}

uint64_t engine_ranker_rank(EngineRanker *ranker, const EnginePieces *reply)
{
    uint64_t ranked = 0;
    for (size_t i = 0; i < reply->count; i++) {
        look_ahead(ranker, reply, i);
        ranked += rank_posting(ranker, &reply->postings[i]);
    }
    if (reply->next_partial >= 0) {
        Unfinished unfinished = {reply->partition, reply->next_partial};
        g_array_append_val(ranker->unfinished, unfinished);
    }
    return ranked;
}

void engine_ranker_end_round(EngineRanker *ranker, GArray *asked)
{
    const EngineSearchOptions *options = &ranker->query->options;
    if (ranker->matching >= options->top) {
        ranker->least_to_insert = options->filter.insert * ranker->best_partial;
        ranker->least_to_add = options->filter.add * ranker->best_partial;
    }
    g_array_set_size(asked, 0);
    for (unsigned i = 0; i < ranker->unfinished->len; i++) {
        Unfinished unfinished = g_array_index(ranker->unfinished, Unfinished, i);
        if (unfinished.next_partial >= ranker->least_to_add)
            g_array_append_val(asked, unfinished.partition);
    }
    g_array_set_size(ranker->unfinished, 0);
    ranker->round++;
}

/* A bit for each of `count` accumulators, at most 64, that says whether its document matches.
 * `holding` is scratch space, with a word for each term. */
static uint64_t judge(const EngineRanker *ranker, const Accumulator *accumulators, uint32_t count,
                      uint64_t *holding)
{
    const EngineQuery *query = ranker->query;
    if (!judges_at_the_end(query)) {
        uint64_t matching = 0;
        for (uint32_t i = 0; i < count; i++)
            matching |= (uint64_t)(accumulators[i].terms >= query->required) << i;
        return matching;
    }
    memset(holding, 0, query->count * sizeof *holding);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t place = accumulators[i].last_held; place;) {
            Held held = g_array_index(ranker->held, Held, place - 1);
            holding[held.term] |= UINT64_C(1) << i;
            place = held.earlier;
        }
    }
    return engine_condition_judge(query->condition, holding);
}

EngineHits *engine_ranker_answer(const EngineRanker *ranker)
{
    EngineHits *answer = engine_hits_new();
    g_autofree uint64_t *holding = g_new(uint64_t, ranker->query->count);
    for (uint32_t first = 0; first < ranker->count; first += 64) {
        const Accumulator *accumulators = ranker->accumulators + first;
        uint32_t count = MIN(64, ranker->count - first);
        uint64_t matching = judge(ranker, accumulators, count, holding);
        for (uint32_t i = 0; i < count; i++) {
            if (matching >> i & 1)
                engine_top_offer(answer, ranker->query->options.top,
                                 (EngineHit){accumulators[i].score, accumulators[i].document});
        }
    }
    engine_top_sort(answer);
    return answer;
}
