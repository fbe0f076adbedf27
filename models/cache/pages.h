/* The page caches of one replication's machines. They start warm: as the queries of the log before
 * the replication's first would have left them, going back once round it at most. */
#pragma once

#include "models/cluster/facts.h"

/* What one request needs. The last three are in pages. */
typedef struct {
    double reads;
    uint64_t touched, missed;
    uint64_t replayed; /* hits that only the same query, on an earlier pass of the log, left */
} ModelPaging;

typedef struct ModelPageCaches ModelPageCaches;

/* Borrows the facts, whose work lists its pages. NULL if they would be past MODEL_MAX_SPANS. */
ModelPageCaches *model_page_caches_new(ModelFacts *facts);
void model_page_caches_free(ModelPageCaches *caches);

/* Runs a request through its machine's cache. False if they are now past MODEL_MAX_SPANS. */
bool model_page_caches_read(ModelPageCaches *caches, uint32_t machine, int64_t id,
                            EngineReply request, ModelPaging *paging);

/* What indexing writes pushes other pages out, unless all the machine's lists fit. */
void model_page_caches_write(ModelPageCaches *caches, uint32_t machine, double bytes);

void model_page_caches_empty(ModelPageCaches *caches, uint32_t machine);
