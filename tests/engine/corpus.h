/* A seeded random collection, and the slow, obvious way to search it. Word w is spelt "w<w>". */
#pragma once

#include "engine/search/search.h"
#include "sim/random.h"

enum { CORPUS_WORDS = 60, CORPUS_UNUSED_WORD = CORPUS_WORDS - 1 };

typedef struct {
    uint32_t size;
    uint32_t (*frequencies)[CORPUS_WORDS]; /* by document, then word */
    EngineIndex *index;
    SimRandom random;
} Corpus;

/* Some documents are empty, and many are alike, so that scores tie. */
Corpus *corpus_new(uint32_t size, uint64_t seed);
void corpus_free(Corpus *corpus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Corpus, corpus_free)

typedef struct {
    char text[64];
    uint32_t times[CORPUS_WORDS];
} CorpusQuery;

CorpusQuery corpus_draw_query(Corpus *corpus);

/* Each document's score by the textbook formula, or -1 where it does not match. */
double *corpus_scores(const Corpus *corpus, const CorpusQuery *query, EngineRanking ranking,
                      EngineMatch match);

/* Whether `hits` are the best `top` of those scores, in order. */
bool corpus_agrees(const Corpus *corpus, const double *scores, uint32_t top,
                   const EngineHits *hits);

bool hits_equal(const EngineHits *first, const EngineHits *second);

/* Runs one query on shards of its own. */
EngineHits *search_index(const EngineIndex *index, EngineSearchOptions options, const char *text,
                         GArray *steps);

/* The work of all its steps. */
EngineWork search_work(const EngineIndex *index, EngineSearchOptions options, const char *text);

/* An index of the texts, which end with NULL, under the ids "0", "1" and so on. */
EngineIndex *index_of(const char *language, const char *const *texts);
