/* What each query of a log costs on each partition: the facts that the cluster's nets ask of the
 * engine. A query is run for real once, and its work is kept as a table. */
#pragma once

#include "engine/log/query_log.h"
#include "engine/search/search.h"
#include "models/scale/size.h"

#define MODEL_WORK_BUDGET_BYTES ((size_t)96 * 1000 * 1000)

typedef struct {
    EngineSearchOptions search; /* protocol, p, top, ranking, match, K, fixed_pieces, filter */
    /* Two thirds are for tables and a third for the partitions' lists. Whatever does not fit is
     * computed again when it is needed. 0 means MODEL_WORK_BUDGET_BYTES. */
    size_t budget_bytes;
    /* If not 0, the work is predicted for a collection of so many, of which the index is a sample.
     */
    double documents;
    bool lists_pages; /* for model_table_extents */
} ModelWorkOptions;

/* Shared by all replications: every function but model_work_free is safe from any thread.
 * A `position` counts queries from 0 and wraps round at the end of the log. */
typedef struct ModelWork ModelWork;

/* Borrows `index` and `log`. Fails if the options are out of range or the log is empty. */
ModelWork *model_work_new(const EngineIndex *index, const EngineQueryLog *log,
                          ModelWorkOptions options, GError **error);
void model_work_free(ModelWork *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelWork, model_work_free)

/* What the work is of. */
typedef struct {
    const EngineIndex *index;
    const EngineQueryLog *log;
    EngineSearchOptions options;
    double documents; /* the work is extrapolated unless the index has as many */
} ModelWorkSubject;

ModelWorkSubject model_work_subject(const ModelWork *work);

/* Whether the work is more than a matter of the lists' lengths, and is of more documents than the
 * sample could be enlarged to. */
bool model_work_is_rough(const ModelWork *work);

/* Measured when it is first asked for. */
ModelPartitionSize model_work_partition_size(ModelWork *work);

/* The first position of the log that a cache of results takes for the same query. */
uint32_t model_work_first_alike(ModelWork *work, uint64_t position);

/* What the tables and lists that are kept take now. Never more than the budget, which an
 * enlarged sample does not count towards. */
size_t model_work_kept_bytes(const ModelWork *work);

/* The work of one reply. In the merge protocol all of it is done by the
 * partition's searcher; in the ranker protocol, `ranked` is done by the ranker on receiving it. */
typedef EngineWork ModelStep;

/* One query's work. It never changes. The fields are for the functions below. */
typedef struct {
    size_t key;
    uint32_t partitions;           /* those from here on have nothing for the query */
    uint32_t rounds;               /* at least 1 */
    const uint32_t *starts;        /* a partition's steps run from its start to the next one's */
    const uint32_t *extent_starts; /* by step, in the same way; NULL unless pages are listed */
    const EngineExtent *extents;
    ModelStep steps[];
} ModelTable;

/* Never fails. Release each table once, before the work is freed. */
const ModelTable *model_work_acquire(ModelWork *work, uint64_t position);
void model_work_release(ModelWork *work, const ModelTable *table);

/* The rounds in which `partition` has something to fetch. They are the first ones. */
static inline uint32_t model_table_busy_rounds(const ModelTable *table, uint32_t partition)
{
    if (partition >= table->partitions)
        return 0;
    return table->starts[partition + 1] - table->starts[partition];
}

/* Any partition and round may be given: where there is nothing to fetch, the work is zero. */
static inline ModelStep model_table_step(const ModelTable *table, uint32_t partition,
                                         uint32_t round)
{
    if (round >= model_table_busy_rounds(table, partition))
        return (ModelStep){0};
    return table->steps[table->starts[partition] + round];
}

/* The pages of that step, in the order in which it first needs them, if the work lists them. */
static inline const EngineExtent *model_table_extents(const ModelTable *table, uint32_t partition,
                                                      uint32_t round, size_t *count)
{
    *count = 0;
    if (!table->extent_starts || round >= model_table_busy_rounds(table, partition))
        return NULL;
    const uint32_t *start = &table->extent_starts[table->starts[partition] + round];
    *count = start[1] - start[0];
    return table->extents + *start;
}

/* Whether the partition is asked in the round after `round`. Never, in the merge protocol. */
static inline bool model_table_asks_again(const ModelTable *table, uint32_t partition,
                                          uint32_t round)
{
    return (uint64_t)round + 1 < model_table_busy_rounds(table, partition);
}

/* The answer that the broker or ranker computes from exactly these replies, in any order.
 * It runs the engine again, so it costs as much as a table that was not kept. Predicted work has
 * no answers. */
EngineHits *model_work_answer(ModelWork *work, uint64_t position, const EngineReply *replies,
                              size_t count);

/* Whether a run file should have this query: it is the first in the log with its id, and
 * `position` has not wrapped round. */
bool model_work_belongs_in_run(const ModelWork *work, uint64_t position);

/* Appends `answer` as the TREC run lines of the query at `position`. */
void model_work_append_run(const ModelWork *work, uint64_t position, const EngineHits *answer,
                           GString *run);
