/* A made-up collection and query log, for those who have no documents yet.
 *
 * The commonest words follow Zipf's law, and the rest, which never end, the steeper power law that
 * makes the vocabulary grow by Heaps' law. Queries draw on the same words, less the very commonest,
 * as users leave out "the" and "of". A text depends only on the options and its number, so nothing
 * is remembered, and a smaller collection is the start of a larger one. See docs/scaling.md. */
#pragma once

#include "engine/index/index.h"
#include "engine/log/query_log.h"
#include "sim/random.h"

enum { MODEL_ZIPF_WORDS = 1000 };

/* models/limits.h has the range of each. */
typedef struct {
    guint64 documents, queries;
    double document_words, query_words; /* means */
    double zipf, heaps;                 /* exponents */
    double repeats;                     /* the share of queries that copy an earlier one */
    guint64 seed;
} ModelSampleOptions;

#define MODEL_SAMPLE_DEFAULTS                                                                      \
    ((ModelSampleOptions){.documents = 5000,                                                       \
                          .queries = 1000,                                                         \
                          .document_words = 100,                                                   \
                          .query_words = 2.5,                                                      \
                          .zipf = 1,                                                               \
                          .heaps = 0.55,                                                           \
                          .repeats = 0.15,                                                         \
                          .seed = 1})

/* The fields are for the functions below. */
typedef struct {
    ModelSampleOptions options;
    double tail_share; /* of the words that are not among the MODEL_ZIPF_WORDS */
    SimRandom documents, queries;
} ModelSample;

ModelSample model_sample(ModelSampleOptions options);

/* These replace `text` with lower-case ASCII words and single spaces. `number` counts from 0. */
void model_sample_document(const ModelSample *sample, uint64_t number, GString *text);
void model_sample_query(const ModelSample *sample, uint64_t number, GString *text);

/* Documents are named "doc-1" and up. Fails only at the index builder's limits. */
EngineIndex *model_sample_index(ModelSampleOptions options, GError **error);

/* Queries are numbered from 1. */
EngineQueryLog *model_sample_queries(ModelSampleOptions options);
