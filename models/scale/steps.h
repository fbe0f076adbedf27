/* From what is known of a query in the whole collection to the work of each of its replies. */
#pragma once

#include "engine/search/search.h"
#include "models/scale/probe.h"
#include "sim/random.h"

typedef struct {
    SimRandom random; /* the term's own, so that its lists are the same in every query */
    uint64_t list;    /* as in EngineExtent */
    double undealt, posting_bytes;
    double later_share; /* that the filter leaves of what is behind the first piece */
} ModelPredictedTerm;

typedef struct {
    EngineSearchOptions options;
    double documents;
    ModelAmounts share;     /* of the plain work, in the sample */
    ModelAmounts shrinkage; /* of that share, from the sample to the collection */
    double luck; /* the standard deviation of that share among partitions, over its mean */
    double results_per_document;
    SimRandom rounding;
    GArray *extents; /* as in model_predict */
    size_t count;
    ModelPredictedTerm *terms;
    ModelList *lists; /* by term, on the partition at hand; the caller sets its flags */
} ModelPrediction;

/* Deals the terms' postings out, and appends to `steps` as model_predict does. */
void model_prediction_steps(ModelPrediction *prediction, GArray *steps);

/* The postings of a list that the ranker first asks of each partition. */
uint32_t model_first_piece(const EngineSearchOptions *options);
