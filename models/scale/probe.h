/* A query run for real on parts of the sample. With `parts` of them, part i is the documents with
 * d mod parts = i, so the parts for 1, 2, 4 and so on are nested samples. */
#pragma once

#include "engine/search/footprint.h"
#include "engine/search/shards.h"

typedef enum { MODEL_FETCHED, MODEL_RANKED, MODEL_BYTES, MODEL_PAGES, MODEL_MEASURES } ModelMeasure;

typedef struct {
    double of[MODEL_MEASURES];
} ModelAmounts;

typedef struct {
    double postings, bytes;
    bool needed; /* by every match */
    bool picks;  /* its codec can read a posting without the rest of its block */
} ModelList;

/* The work that follows from the lengths of one partition's lists alone, before any pruning by
 * score. It is zero if the partition lacks a term that every match needs. */
ModelAmounts model_plain_work(const EngineSearchOptions *options, const ModelList *lists,
                              size_t count);

typedef struct {
    ModelList list;
    /* In the ranker protocol, the postings behind the first piece, and those of them fetched. */
    double later, later_fetched;
} ModelProbedTerm;

/* Sums over the parts. Free it with g_free. */
typedef struct {
    ModelAmounts done, plain;
    double documents, results;
    double squares;          /* in the merge protocol, of postings fetched, over their plain work */
    ModelProbedTerm terms[]; /* as in the query */
} ModelProbe;

/* Threads may share it. */
typedef struct {
    const EngineIndex *index;
    EngineSearchOptions options;
    EngineShards *shards;
} ModelProber;

/* Each part is searched as a collection of its own, for `top` results and with first pieces of
 * `piece` postings. Up to `budget_bytes` of lists are kept. Borrows `index`. */
ModelProber model_prober(const EngineIndex *index, EngineSearchOptions options, uint32_t parts,
                         uint32_t top, uint32_t piece, size_t budget_bytes);
void model_prober_clear(ModelProber *prober);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModelProber, model_prober_clear)

/* Probes `count` parts from `first` on. The searcher has a prober's shards and options.
 * A filter acts as if the best partial score were at least `least_best`, which stands for a term
 * that the parts lack. */
ModelProbe *model_probe(EngineSearcher *searcher, uint32_t first, uint32_t count,
                        double least_best);

/* Both thresholds times `factor`, as far as they can go. */
EngineFilter model_filter_tighten(EngineFilter filter, double factor);
