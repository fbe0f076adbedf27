#include "tests/engine/corpus.h"

#include "engine/build/builder.h"

/* The index keeps a document's norm in single precision. */
#define TOLERANCE 1e-6

static uint32_t draw_word(SimRandom *random, uint32_t among)
{
    return (uint32_t)(pow(sim_random_uniform(random), 3) * among);
}

Corpus *corpus_new(uint32_t size, uint64_t seed)
{
    Corpus *corpus = g_new0(Corpus, 1);
    corpus->size = size;
    corpus->frequencies = g_malloc0_n(size, sizeof *corpus->frequencies);
    corpus->random = sim_random_stream(seed, 0, "corpus");
    g_autoptr(EngineBuilder) builder = engine_builder_new(NULL, NULL);
    for (uint32_t document = 0; document < size; document++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (uint64_t left = sim_random_below(&corpus->random, document % 2 ? 4 : 40);
             left-- > 0;) {
            uint32_t word = draw_word(&corpus->random, CORPUS_UNUSED_WORD);
            corpus->frequencies[document][word]++;
            g_string_append_printf(text, "w%u ", word);
        }
        g_autofree char *id = g_strdup_printf("%u", document);
        engine_builder_add(builder, id, text->str, text->len, NULL);
    }
    corpus->index = engine_builder_finish(builder);
    return corpus;
}

void corpus_free(Corpus *corpus)
{
    engine_index_free(corpus->index);
    g_free(corpus->frequencies);
    g_free(corpus);
}

CorpusQuery corpus_draw_query(Corpus *corpus)
{
    CorpusQuery query = {0};
    for (uint64_t left = 1 + sim_random_below(&corpus->random, 5); left-- > 0;) {
        bool unused = sim_random_below(&corpus->random, 20) == 0;
        uint32_t word = unused ? CORPUS_UNUSED_WORD : draw_word(&corpus->random, CORPUS_WORDS);
        size_t length = strlen(query.text);
        g_snprintf(query.text + length, sizeof query.text - length, "W%u ", word);
        query.times[word]++;
    }
    return query;
}

typedef struct {
    double documents, mean_length, holding[CORPUS_WORDS];
} Statistics;

static double bm25(const Statistics *all, const uint32_t *document, const CorpusQuery *query)
{
    double length = 0, score = 0;
    for (int word = 0; word < CORPUS_WORDS; word++)
        length += document[word];
    for (int word = 0; word < CORPUS_WORDS; word++) {
        double f = document[word], n = all->holding[word];
        if (f > 0 && query->times[word] > 0)
            score += query->times[word] * log(1 + (all->documents - n + 0.5) / (n + 0.5)) * f *
                     2.2 / (f + 1.2 * (0.25 + 0.75 * length / all->mean_length));
    }
    return score;
}

static double cosine(const Statistics *all, const uint32_t *document, const CorpusQuery *query)
{
    double product = 0, document_squares = 0, query_squares = 0;
    for (int word = 0; word < CORPUS_WORDS; word++) {
        double d = document[word] ? 1 + log(document[word]) : 0, q = 0;
        if (query->times[word] > 0 && all->holding[word] > 0)
            q = query->times[word] * log(1 + all->documents / all->holding[word]);
        product += d * q;
        document_squares += d * d;
        query_squares += q * q;
    }
    return product / sqrt(document_squares * query_squares);
}

static bool matches(const uint32_t *document, const CorpusQuery *query, EngineMatch match)
{
    bool any = false, all = true;
    for (int word = 0; word < CORPUS_WORDS; word++) {
        any |= query->times[word] && document[word];
        all &= !query->times[word] || document[word];
    }
    return match == ENGINE_MATCH_ALL ? all : any;
}

double *corpus_scores(const Corpus *corpus, const CorpusQuery *query, EngineRanking ranking,
                      EngineMatch match)
{
    Statistics all = {.documents = corpus->size};
    for (uint32_t document = 0; document < corpus->size; document++) {
        for (int word = 0; word < CORPUS_WORDS; word++) {
            all.holding[word] += corpus->frequencies[document][word] > 0;
            all.mean_length += corpus->frequencies[document][word] / all.documents;
        }
    }
    double *scores = g_new(double, corpus->size);
    for (uint32_t document = 0; document < corpus->size; document++) {
        const uint32_t *words = corpus->frequencies[document];
        scores[document] = -1;
        if (matches(words, query, match))
            scores[document] = (ranking == ENGINE_RANKING_BM25 ? bm25 : cosine)(&all, words, query);
    }
    return scores;
}

bool corpus_agrees(const Corpus *corpus, const double *scores, uint32_t top, const EngineHits *hits)
{
    g_autofree bool *returned = g_new0(bool, corpus->size);
    EngineHit last = {.score = INT64_MAX};
    for (unsigned rank = 0; rank < hits->len; rank++) {
        EngineHit hit = engine_hits_at(hits, rank);
        bool in_order =
            hit.score < last.score || (hit.score == last.score && hit.document > last.document);
        if (!in_order || fabs(engine_score_value(hit.score) - scores[hit.document]) > TOLERANCE)
            return false;
        returned[hit.document] = true;
        last = hit;
    }
    double best_left_out = hits->len == top ? engine_score_value(last.score) + TOLERANCE : -1;
    for (uint32_t document = 0; document < corpus->size; document++) {
        if (!returned[document] && scores[document] > best_left_out)
            return false;
    }
    return hits->len <= top;
}

bool hits_equal(const EngineHits *first, const EngineHits *second)
{
    bool equal = first->len == second->len;
    for (unsigned rank = 0; equal && rank < first->len; rank++) {
        EngineHit a = engine_hits_at(first, rank), b = engine_hits_at(second, rank);
        equal = a.score == b.score && a.document == b.document;
    }
    return equal;
}

EngineHits *search_index(const EngineIndex *index, EngineSearchOptions options, const char *text,
                         GArray *steps)
{
    g_autoptr(EngineShards) shards = engine_shards_new(index, &options, 0);
    g_autoptr(EngineQuery) query = engine_query_new(index, &options, text);
    return engine_search(shards, query, steps);
}

EngineWork search_work(const EngineIndex *index, EngineSearchOptions options, const char *text)
{
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(EngineStep));
    g_array_unref(search_index(index, options, text, steps));
    EngineWork total = {0};
    for (unsigned i = 0; i < steps->len; i++)
        engine_work_add(&total, g_array_index(steps, EngineStep, i).work);
    return total;
}

EngineIndex *index_of(const char *language, const char *const *texts)
{
    g_autoptr(EngineBuilder) builder = engine_builder_new(language, NULL);
    for (size_t i = 0; texts[i]; i++) {
        g_autofree char *id = g_strdup_printf("%zu", i);
        engine_builder_add(builder, id, texts[i], strlen(texts[i]), NULL);
    }
    return engine_builder_finish(builder);
}
