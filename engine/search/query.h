/* A query, looked up and weighted. Every process that has the index and the options derives the
 * same one from the text, so only the text needs to travel. It never changes. */
#pragma once

#include "engine/index/index.h"
#include "engine/search/condition.h"
#include "engine/search/options.h"
#include "engine/search/top.h"

typedef struct {
    EngineTerm term;
    double weight; /* counts the term once for each time it is in the query and not negated */
    bool needed;   /* the condition plainly asks it of every match */
} EngineQueryTerm;

typedef struct {
    EngineSearchOptions options;
    const EngineDocuments *documents;
    /* NULL when any of the terms will do. A group's parts come rarest first. */
    const EngineCondition *condition;
    EngineCondition tree; /* owns the condition */
    uint32_t scoring;     /* how many of the terms have a weight; every match holds one of them */
    uint32_t required;    /* how many of the terms a document must hold */
    uint32_t count;       /* 0 when the lexicon shows that nothing can match */
    EngineQueryTerm terms[]; /* distinct, heaviest first */
} EngineQuery;

/* `text` has at most ENGINE_MAX_QUERY_BYTES. For ENGINE_MATCH_BOOLEAN it has passed
 * engine_boolean_check, and otherwise it is plain words. Borrows `index`. */
EngineQuery *engine_query_new(const EngineIndex *index, const EngineSearchOptions *options,
                              const char *text);
void engine_query_free(EngineQuery *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineQuery, engine_query_free)

/* All that scoring one term's postings needs, for a loop to keep in registers. */
typedef struct {
    EngineDocuments documents;
    EngineRanking ranking;
    double scale;
} EngineScorer;

static inline EngineScorer engine_query_scorer(const EngineQuery *query, uint32_t term)
{
    return (EngineScorer){*query->documents, query->options.ranking,
                          query->terms[term].weight * ENGINE_SCORE_ONE};
}

/* What a posting adds to its document, which has the collection's number. */
static inline EngineScore engine_score(const EngineScorer *scorer, EnginePosting posting)
{
    return (EngineScore)(scorer->scale * engine_document_weight(scorer->ranking, &scorer->documents,
                                                                posting.document,
                                                                posting.frequency));
}

static inline EngineScore engine_query_score(const EngineQuery *query, uint32_t term,
                                             EnginePosting posting)
{
    EngineScorer scorer = engine_query_scorer(query, term);
    return engine_score(&scorer, posting);
}

/* The same with the document's length left out: what the filter judges a posting by. */
static inline double engine_query_partial_score(const EngineQuery *query, uint32_t term,
                                                uint32_t frequency)
{
    return query->terms[term].weight * engine_frequency_weight(query->options.ranking, frequency);
}

/* Partitions from this number on hold no documents. */
static inline uint32_t engine_query_occupied_partitions(const EngineQuery *query)
{
    return MIN(query->options.p, query->documents->count);
}
