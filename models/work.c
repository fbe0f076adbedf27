#include "models/work.h"

#include "base/error.h"
#include "engine/search/boolean.h"
#include "engine/search/memo.h"
#include "engine/search/run.h"
#include "models/cache/repeats.h"
#include "models/scale/enlarge.h"
#include "models/scale/predict.h"

#include <stdatomic.h>

struct ModelWork {
    const EngineIndex *index;
    const EngineQueryLog *log;
    size_t queries;
    EngineSearchOptions options;
    double documents;
    EngineIndex *enlarged;       /* or NULL */
    const EngineIndex *searched; /* that, or else the index */
    /* Queries run for real if it has all the documents, and are predicted from it if not: */
    EngineShards *shards;
    ModelPredictor *predictor;
    uint32_t *keys; /* by position: the first position with the same text */
    EngineMemo *tables;
    atomic_bool *begun; /* by key: whether its table was ever started */
    bool lists_pages;
    /* NULL until they are asked for: */
    ModelPartitionSize *partition_size;
    uint32_t *repeats;
};

static uint32_t *find_keys(const EngineQueryLog *log)
{
    uint32_t *keys = g_new(uint32_t, engine_query_log_count(log));
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t position = 0; position < engine_query_log_count(log); position++) {
        const char *text = engine_query_log_at(log, position).text;
        const uint32_t *earlier = g_hash_table_lookup(by_text, text);
        keys[position] = earlier ? *earlier : position;
        g_hash_table_insert(by_text, (char *)text, &keys[position]);
    }
    return keys;
}

/* The log may have been read for another rule of matching. */
static bool check_queries(const EngineQueryLog *log, EngineMatch match, GError **error)
{
    for (size_t i = 0; match == ENGINE_MATCH_BOOLEAN && i < engine_query_log_count(log); i++) {
        EngineLoggedQuery query = engine_query_log_at(log, i);
        if (!engine_boolean_check(query.text, NULL, error)) {
            g_prefix_error(error, "the query with id %s: ", query.id);
            return false;
        }
    }
    return true;
}

static bool is_pruned(const EngineSearchOptions *options)
{
    return options->match != ENGINE_MATCH_ANY ||
           (options->protocol == ENGINE_PROTOCOL_MERGE
                ? options->algorithm >= ENGINE_ALGORITHM_BLOCK_MAX
                : options->filter.insert > 0);
}

static void prepare_search(ModelWork *work, size_t budget_bytes)
{
    if (work->documents > engine_index_summary(work->index)->documents && is_pruned(&work->options))
        work->enlarged =
            model_enlarge(work->index, work->log, work->options.match, work->documents);
    work->searched = work->enlarged ? work->enlarged : work->index;
    if (work->documents == engine_index_summary(work->searched)->documents)
        work->shards = engine_shards_new(work->searched, &work->options, budget_bytes);
    else
        work->predictor = model_predictor_new(work->searched, work->log, &work->options,
                                              work->documents, budget_bytes);
}

ModelWork *model_work_new(const EngineIndex *index, const EngineQueryLog *log,
                          ModelWorkOptions options, GError **error)
{
    if (!engine_search_options_check(&options.search, error) ||
        !check_queries(log, options.search.match, error))
        return NULL;
    size_t queries = engine_query_log_count(log);
    if (queries == 0) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "there are no queries to replay");
        return NULL;
    }
    size_t budget_bytes = options.budget_bytes ? options.budget_bytes : MODEL_WORK_BUDGET_BYTES;
    ModelWork *work = g_new(ModelWork, 1);
    *work = (ModelWork){
        .index = index,
        .log = log,
        .queries = queries,
        .options = options.search,
        .documents =
            options.documents > 0 ? options.documents : engine_index_summary(index)->documents,
        .lists_pages = options.lists_pages,
        .keys = find_keys(log),
        .begun = g_new0(atomic_bool, queries),
        .tables = engine_memo_new(queries, budget_bytes - budget_bytes / 3),
    };
    prepare_search(work, budget_bytes / 3);
    return work;
}

void model_work_free(ModelWork *work)
{
    engine_memo_free(work->tables);
    g_clear_pointer(&work->shards, engine_shards_free);
    g_clear_pointer(&work->predictor, model_predictor_free);
    g_clear_pointer(&work->enlarged, engine_index_free);
    g_free(work->partition_size);
    g_free(work->repeats);
    g_free(work->begun);
    g_free(work->keys);
    g_free(work);
}

ModelWorkSubject model_work_subject(const ModelWork *work)
{
    return (ModelWorkSubject){work->index, work->log, work->options, work->documents};
}

bool model_work_is_rough(const ModelWork *work)
{
    return is_pruned(&work->options) &&
           work->documents > engine_index_summary(work->searched)->documents;
}

ModelPartitionSize model_work_partition_size(ModelWork *work)
{
    if (g_once_init_enter(&work->partition_size)) {
        ModelPartitionSize size =
            model_partition_size(work->index, &work->options, work->documents);
        g_once_init_leave(&work->partition_size, g_memdup2(&size, sizeof size));
    }
    return *work->partition_size;
}

uint32_t model_work_first_alike(ModelWork *work, uint64_t position)
{
    if (g_once_init_enter(&work->repeats))
        g_once_init_leave(&work->repeats, model_find_repeats(work->log, work->options.match));
    return work->repeats[position % work->queries];
}

size_t model_work_kept_bytes(const ModelWork *work)
{
    return engine_memo_kept_bytes(work->tables) + (work->predictor
                                                       ? model_predictor_kept_bytes(work->predictor)
                                                       : engine_shards_kept_bytes(work->shards));
}

static EngineLoggedQuery logged_at(const ModelWork *work, uint64_t position)
{
    return engine_query_log_at(work->log, position % work->queries);
}

static size_t place_of(const ModelTable *table, EngineReply reply)
{
    return table->starts[reply.partition] + reply.round;
}

/* Puts the extents in the order of the table's steps. `starts` is zero. */
static void tabulate_extents(ModelTable *table, const EngineStep *steps, size_t count,
                             const EngineExtent *listed, uint32_t *starts)
{
    EngineExtent *extents = (EngineExtent *)(table->steps + count);
    for (size_t i = 0; i < count; i++)
        starts[place_of(table, steps[i].reply) + 1] = steps[i].extents;
    for (size_t place = 0; place < count; place++)
        starts[place + 1] += starts[place];
    for (size_t i = 0; i < count; i++) {
        for (uint32_t own = 0; own < steps[i].extents; own++)
            extents[starts[place_of(table, steps[i].reply)] + own] = *listed++;
    }
    table->extents = extents;
    table->extent_starts = starts;
}

/* One block: the table, its steps, any extents, its starts, and the extents' starts.
 * `extents` may be NULL. */
static ModelTable *tabulate(const EngineStep *steps, size_t count, const GArray *extents,
                            size_t *size_bytes)
{
    uint32_t partitions = 0, rounds = 1;
    for (size_t i = 0; i < count; i++) {
        partitions = MAX(partitions, steps[i].reply.partition + 1);
        rounds = MAX(rounds, steps[i].reply.round + 1);
    }
    size_t wide_bytes = sizeof(ModelTable) + count * sizeof(ModelStep) +
                        (extents ? extents->len : 0) * sizeof(EngineExtent);
    *size_bytes =
        wide_bytes + ((size_t)partitions + 1 + (extents ? count + 1 : 0)) * sizeof(uint32_t);
    ModelTable *table = g_malloc0(*size_bytes);
    uint32_t *starts = (void *)((char *)table + wide_bytes);
    *table = (ModelTable){.partitions = partitions, .rounds = rounds, .starts = starts};

    for (size_t i = 0; i < count; i++)
        starts[steps[i].reply.partition + 1]++;
    for (uint32_t partition = 0; partition < partitions; partition++)
        starts[partition + 1] += starts[partition];
    for (size_t i = 0; i < count; i++)
        table->steps[place_of(table, steps[i].reply)] = steps[i].work;
    if (extents)
        tabulate_extents(table, steps, count, (const void *)extents->data, starts + partitions + 1);
    return table;
}

static void run_query(ModelWork *work, const char *text, GArray *steps, GArray *extents)
{
    g_autoptr(EngineQuery) query = engine_query_new(work->searched, &work->options, text);
    g_array_unref(engine_search_paged(work->shards, query, steps, extents));
}

static const ModelTable *compute_table(ModelWork *work, size_t key)
{
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(EngineStep));
    g_autoptr(GArray) extents =
        work->lists_pages ? g_array_new(false, false, sizeof(EngineExtent)) : NULL;
    if (work->predictor)
        model_predict(work->predictor, logged_at(work, key).text, steps, extents);
    else
        run_query(work, logged_at(work, key).text, steps, extents);
    size_t size_bytes = 0;
    ModelTable *table =
        tabulate((const EngineStep *)(void *)steps->data, steps->len, extents, &size_bytes);
    table->key = key;
    engine_memo_offer(work->tables, key, table, size_bytes);
    return table;
}

static size_t key_at(const ModelWork *work, uint64_t position)
{
    return work->keys[position % work->queries];
}

/* Threads often want the same queries in the same order. While another is at this one, the caller
 * does those that follow. */
static void work_ahead(ModelWork *work, uint64_t position)
{
    enum { FURTHEST = 64 };
    for (uint64_t ahead = position + 1;
         ahead < position + FURTHEST && !engine_memo_find(work->tables, key_at(work, position));
         ahead++) {
        if (!atomic_exchange(&work->begun[key_at(work, ahead)], true))
            model_work_release(work, compute_table(work, key_at(work, ahead)));
    }
}

const ModelTable *model_work_acquire(ModelWork *work, uint64_t position)
{
    size_t key = key_at(work, position);
    if (!engine_memo_find(work->tables, key) && atomic_exchange(&work->begun[key], true))
        work_ahead(work, position);
    const ModelTable *kept = engine_memo_find(work->tables, key);
    return kept ? kept : compute_table(work, key);
}

void model_work_release(ModelWork *work, const ModelTable *table)
{
    engine_memo_release(work->tables, table->key, table);
}

EngineHits *model_work_answer(ModelWork *work, uint64_t position, const EngineReply *replies,
                              size_t count)
{
    g_assert(!work->predictor && !work->enlarged);
    g_autoptr(EngineQuery) query =
        engine_query_new(work->index, &work->options, logged_at(work, position).text);
    return engine_search_from(work->shards, query, replies, count);
}

bool model_work_belongs_in_run(const ModelWork *work, uint64_t position)
{
    return position < work->queries && !logged_at(work, position).repeats_id;
}

void model_work_append_run(const ModelWork *work, uint64_t position, const EngineHits *answer,
                           GString *run)
{
    engine_run_append(run, work->index, logged_at(work, position).id, answer);
}
