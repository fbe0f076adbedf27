/* What one partition holds, in the index's own collection or in one of another size. */
#pragma once

#include "engine/index/index.h"
#include "engine/search/options.h"

/* Of the mean partition. Documents are dealt in turn, so the others are much the same. */
typedef struct {
    double documents, terms, postings;
    double bytes;                     /* of its index, in the protocol's encoding */
    double list_bytes, lexicon_bytes; /* the parts of that which are not tables of documents */
    double heaps;                     /* its terms grow as documents^heaps */
} ModelPartitionSize;

/* For a collection of `documents` like the index's. It takes `p` and `protocol` from the options.
 * It reads the lexicon, and encodes a bounded sample of the lists. */
ModelPartitionSize model_partition_size(const EngineIndex *index,
                                        const EngineSearchOptions *options, double documents);
