#include "measure/calibrate/rehearsal.h"

#include "engine/search/merge/merge.h"
#include "engine/search/ranker/ranker.h"
#include "engine/search/search.h"

enum { MOST_TASKS = 200000, MOST_LISTS_BYTES = 1 << 30 };

typedef struct {
    MeasureResult *result;
    EngineShards *shards;
    const EngineIndex *index;
    const char *text;
    const EngineQuery *query;
    double since_s;
} Stage;

/* Books the processor time since the last step to this one. */
static void end_step(Stage *stage, MeasureKind kind, uint64_t fetched, uint64_t ranked)
{
    MeasureTask task = {kind, fetched, ranked, measure_thread_s() - stage->since_s};
    MeasureTasks *all = &stage->result->kinds[kind];
    *all = (MeasureTasks){all->count + 1, all->fetched + fetched, all->ranked + ranked,
                          all->processor_s + task.processor_s};
    if (stage->result->tasks->len < MOST_TASKS)
        g_array_append_val(stage->result->tasks, task);
    stage->since_s = measure_thread_s();
}

/* A searcher is sent the query's text, and looks its words up for itself. */
static EngineWork serve(const Stage *stage, uint32_t partition, EngineRequest request,
                        EngineHits *hits, EnginePieces *pieces)
{
    g_autoptr(EngineQuery) query =
        engine_query_new(stage->index, &stage->query->options, stage->text);
    g_autoptr(EngineSearcher) searcher = engine_searcher_new(stage->shards, query);
    return hits ? engine_merge_rank(searcher, partition, hits)
                : engine_fetch(searcher, partition, request, pieces);
}

static void play_merge(Stage *stage)
{
    g_autoptr(EngineHits) heap = engine_hits_new(), reply = engine_hits_new();
    for (uint32_t partition = 0; partition < stage->query->options.p; partition++) {
        EngineWork work = serve(stage, partition, (EngineRequest){0}, reply, NULL);
        end_step(stage, MEASURE_SEARCH, work.fetched, work.ranked);
        engine_merge_take(stage->query, heap, reply);
        end_step(stage, MEASURE_MERGE, 0, 0);
    }
}

static void play_ranker(Stage *stage)
{
    uint32_t p = stage->query->options.p;
    EngineRanker *ranker = engine_ranker_new(stage->query);
    g_autofree EnginePieces *pieces = g_new0(EnginePieces, p);
    g_autoptr(GArray) asked = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t partition = 0; partition < p; partition++)
        g_array_append_val(asked, partition);
    end_step(stage, MEASURE_LEAD, 0, 0);
    while (asked->len > 0) {
        for (unsigned i = 0; i < asked->len; i++) {
            EngineWork work = serve(stage, g_array_index(asked, uint32_t, i),
                                    engine_ranker_request(ranker), NULL, &pieces[i]);
            end_step(stage, MEASURE_FETCH, work.fetched, 0);
        }
        uint64_t ranked = 0;
        for (unsigned i = 0; i < asked->len; i++)
            ranked += engine_ranker_rank(ranker, &pieces[i]);
        engine_ranker_end_round(ranker, asked);
        if (asked->len == 0) {
            g_array_unref(engine_ranker_answer(ranker));
            g_clear_pointer(&ranker, engine_ranker_free);
        }
        end_step(stage, MEASURE_RANK, 0, ranked);
    }
    for (uint32_t partition = 0; partition < p; partition++)
        engine_pieces_clear(&pieces[partition]);
}

/* Plays up to `most` queries of the log, or until the time is up. */
static MeasureResult *play(const ModelCollection *collection, const EngineSearchOptions *options,
                           EngineShards *shards, size_t most, double limit_s)
{
    Stage stage = {measure_result_new(MEASURE_MOSE), shards, collection->index,
                   .since_s = measure_thread_s()};
    for (double end_s = stage.since_s + limit_s;
         stage.result->queries < most && stage.since_s < end_s; stage.result->queries++) {
        stage.text = engine_query_log_at(collection->queries, stage.result->queries).text;
        g_autoptr(EngineQuery) query = engine_query_new(collection->index, options, stage.text);
        stage.query = query;
        end_step(&stage, MEASURE_PREPARE, 0, 0);
        (options->protocol == ENGINE_PROTOCOL_MERGE ? play_merge : play_ranker)(&stage);
    }
    return stage.result;
}

MeasureResult *measure_rehearse(const ModelScenario *scenario, const ModelCollection *collection,
                                EngineProtocol protocol, double limit_s)
{
    EngineSearchOptions options = model_scenario_search_options(scenario);
    options.protocol = protocol;
    if (protocol == ENGINE_PROTOCOL_MERGE)
        options.filter = (EngineFilter){0};
    g_autoptr(EngineShards) shards =
        engine_shards_new(collection->index, &options, MOST_LISTS_BYTES);
    /* A first pass derives the partitions' lists, which a real searcher has ready. */
    g_autoptr(MeasureResult) first =
        play(collection, &options, shards, engine_query_log_count(collection->queries), limit_s);
    MeasureResult *result = play(collection, &options, shards, first->queries, G_MAXDOUBLE);
    measure_result_set_input(result, "cluster.protocol",
                             protocol == ENGINE_PROTOCOL_MERGE ? "merge" : "ranker", MODEL_GIVEN);
    return result;
}
