/* A larger collection made up from a sample, as a real index that holds only the terms of a log.
 * What pruning and skipping save depends on blocks, ties and chance meetings, which no formula
 * follows well, so they are run on this. docs/scaling.md gives the method. */
#pragma once

#include "engine/index/index.h"
#include "engine/log/query_log.h"
#include "engine/search/options.h"

enum { MODEL_MOST_ENLARGEMENT = 16, MODEL_MOST_ENLARGED_POSTINGS = 30 * 1000 * 1000 };

/* It has `documents`, or as many as the limits allow; a document counts as several postings. NULL
 * if that is no more than the sample has. The same arguments always give the same index. */
EngineIndex *model_enlarge(const EngineIndex *sample, const EngineQueryLog *log, EngineMatch match,
                           double documents);
