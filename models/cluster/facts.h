/* The functions that the cluster's nets call, as models/nets/work.tcpn declares them. They supply
 * facts and decide nothing. One ModelFacts is the context of one replication. */
#pragma once

#include "models/cache/lru.h"
#include "models/parts/traffic/classes.h"
#include "models/parts/traffic/tally.h"
#include "models/scenario.h"
#include "models/work.h"
#include "petri/expression.h"

/* Ends with an entry whose name is NULL. */
extern const PetriExtern model_externs[];

typedef struct ModelFacts ModelFacts;

typedef struct {
    const ModelScenario *scenario;
    uint32_t replication;
    ModelWork *work; /* NULL with work.service */
    size_t log_length;
    uint64_t first_position; /* in the log, of the net's query 0 */
    /* NULL, or a table from a position in the log to that query's lines of a run file, which gets
     * an entry when a query that belongs there is first delivered. */
    GHashTable *answers;
    const ModelLogPart *class_logs; /* as in ModelCollection, or NULL */
    ModelTally *tally;              /* may be NULL */
} ModelFactsOptions;

ModelFacts *model_facts_new(ModelFactsOptions options);
void model_facts_free(ModelFacts *facts);

/* For the externs of the parts. */

typedef struct ModelPart ModelPart;

const ModelFactsOptions *model_facts_options(const ModelFacts *facts);
void *model_facts_state(const ModelFacts *facts, const ModelPart *part);

/* The number of its class, if the scenario has classes. */
size_t model_facts_class(const ModelFacts *facts, int64_t id);
/* Where in the log the query of an id is, with its number as its turn. Its attempts and their
 * copies have ids of their own. */
ModelUse model_facts_use(const ModelFacts *facts, int64_t id);
/* The turns before 0 are those that warm a cache. */
ModelUse model_facts_use_at(const ModelFacts *facts, int64_t turn);
/* It lasts until the next call. */
const ModelTable *model_facts_table(ModelFacts *facts, int64_t id);
/* With work.service, the time of one request. */
double model_facts_service(const ModelFacts *facts, int64_t id, int64_t partition, int64_t round);
/* The factor by which costs.spread changes a task's time. Its mean is 1. */
double model_facts_pace(const ModelFacts *facts, int64_t id, int64_t partition, int64_t round);
/* Has the answer to `id` come from every reply that its query asks for. */
void model_facts_collect_all(ModelFacts *facts, int64_t id);
/* NULL if the first `count` arguments may be an id, a partition and a round; or why not. */
const char *model_facts_refusal(const ModelFacts *facts, const PetriWord *arguments,
                                unsigned count);
