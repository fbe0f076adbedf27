/* What a scenario's collection comes to, and what its queries cost, apart from any queueing. */
#pragma once

#include "models/scale/size.h"
#include "models/work.h"

typedef enum {
    MODEL_QUERY_FETCHED, /* these five are summed over partitions and rounds */
    MODEL_QUERY_RANKED,
    MODEL_QUERY_BYTES,
    MODEL_QUERY_PAGES,
    MODEL_QUERY_WORDS,
    MODEL_QUERY_ROUNDS,
    MODEL_QUERY_BUSIEST, /* the postings fetched by the partition that fetches most */
    MODEL_QUERY_FIGURES,
} ModelQueryFigure;

typedef struct {
    double documents, document_bytes, text_bytes;
    ModelPartitionSize partition;

    bool extrapolated, rough; /* the second as in model_work_is_rough */
    double sample_documents, factor;

    size_t queries; /* from the start of the log, that the figures are of */
    struct {
        double mean, p99;
        double growth; /* if extrapolated, the mean is the sample's times factor^growth */
    } work[MODEL_QUERY_FIGURES];
} ModelProfile;

enum { MODEL_MOST_PROFILED_QUERIES = 10000 };

/* Of the log's first `queries`, or as many as it has, up to MODEL_MOST_PROFILED_QUERIES. */
ModelProfile model_profile(ModelWork *work, uint64_t queries);

const char *model_query_figure_name(ModelQueryFigure figure);

/* Why an extrapolation should not be trusted far, as sentences. Often there are none. */
GStrv model_profile_doubts(const ModelProfile *profile);
