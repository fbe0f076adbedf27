#include "measure/calibrate/rehearsal.h"

#include "engine/search/merge/merge.h"
#include "engine/search/ranker/ranker.h"
#include "measure/errand.h"
#include "models/limits.h"

enum {
    BLOCK = MEASURE_CROWD, /* queries that one stage plays before the next has its turn */
    MOST_TASKS = 200000,
    MOST_LISTS_BYTES = 1 << 29,
};

typedef struct {
    EngineProtocol protocol;
    uint32_t split; /* times the scenario's partitions */
    uint32_t in_flight;
} Casting;

static const Casting castings[MEASURE_STAGES] = {
    [MEASURE_MERGING] = {ENGINE_PROTOCOL_MERGE, 1, 1},
    [MEASURE_MERGING_FINELY] = {ENGINE_PROTOCOL_MERGE, 4, 1},
    [MEASURE_RANKING] = {ENGINE_PROTOCOL_RANKER, 1, 1},
    [MEASURE_RANKING_A_CROWD] = {ENGINE_PROTOCOL_RANKER, 1, MEASURE_CROWD},
};

typedef struct {
    MeasureResult *result;
    const ModelCollection *collection;
    EngineSearchOptions options;
    uint32_t in_flight;
    EngineShards *shards;
    double since_s;
} Stage;

/* Books the processor time since the last step to this one. */
static void end_step(Stage *stage, MeasureKind kind, uint64_t fetched, uint64_t ranked)
{
    MeasureTask task = {kind, fetched, ranked, measure_thread_s() - stage->since_s};
    measure_tasks_add(&stage->result->kinds[kind],
                      (MeasureTasks){1, fetched, ranked, task.processor_s});
    if (stage->result->tasks->len < MOST_TASKS)
        g_array_append_val(stage->result->tasks, task);
    stage->since_s = measure_thread_s();
}

static const char *text_at(const Stage *stage, size_t position)
{
    return engine_query_log_at(stage->collection->queries, position).text;
}

static EngineQuery *parse(const Stage *stage, size_t position)
{
    return engine_query_new(stage->collection->index, &stage->options, text_at(stage, position));
}

static EngineWork serve(const Stage *stage, MeasureErrand errand)
{
    return measure_errand_run(errand, stage->collection->index, &stage->options, stage->shards);
}

static void play_merge(Stage *stage, size_t position)
{
    g_autoptr(EngineQuery) query = parse(stage, position);
    g_autoptr(EngineHits) heap = engine_hits_new(), reply = engine_hits_new();
    stage->since_s = measure_thread_s();
    for (uint32_t partition = 0; partition < stage->options.p; partition++) {
        EngineWork work =
            serve(stage, (MeasureErrand){text_at(stage, position), partition, .hits = reply});
        end_step(stage, MEASURE_SEARCH, work.fetched, work.ranked);
        engine_merge_take(query, heap, reply);
        end_step(stage, MEASURE_MERGE, 0, 0);
    }
}

typedef struct {
    size_t position;
    EngineQuery *query;
    EngineRanker *ranker; /* NULL once it is answered */
    GArray *asked;
    EnginePieces *pieces;
} Led;

static Led lead(Stage *stage, size_t position)
{
    Led led = {position, parse(stage, position),
               .asked = g_array_new(false, false, sizeof(uint32_t)),
               .pieces = g_new0(EnginePieces, stage->options.p)};
    led.ranker = engine_ranker_new(led.query);
    for (uint32_t partition = 0; partition < stage->options.p; partition++)
        g_array_append_val(led.asked, partition);
    end_step(stage, MEASURE_LEAD, 0, 0);
    return led;
}

static void finish(const Stage *stage, Led *led)
{
    g_array_unref(engine_ranker_answer(led->ranker));
    g_clear_pointer(&led->ranker, engine_ranker_free);
    engine_query_free(led->query);
    g_array_unref(led->asked);
    for (uint32_t partition = 0; partition < stage->options.p; partition++)
        engine_pieces_clear(&led->pieces[partition]);
    g_free(led->pieces);
}

static void play_round(Stage *stage, Led *led)
{
    for (unsigned i = 0; i < led->asked->len; i++) {
        MeasureErrand errand = {text_at(stage, led->position),
                                g_array_index(led->asked, uint32_t, i),
                                engine_ranker_request(led->ranker), .pieces = &led->pieces[i]};
        end_step(stage, MEASURE_FETCH, serve(stage, errand).fetched, 0);
    }
    uint64_t ranked = 0;
    for (unsigned i = 0; i < led->asked->len; i++)
        ranked += engine_ranker_rank(led->ranker, &led->pieces[i]);
    engine_ranker_end_round(led->ranker, led->asked);
    if (led->asked->len == 0)
        finish(stage, led);
    end_step(stage, MEASURE_RANK, 0, ranked);
}

static void play_ranker(Stage *stage, size_t first, size_t count)
{
    Led all[BLOCK];
    stage->since_s = measure_thread_s();
    for (size_t i = 0; i < count; i++)
        all[i] = lead(stage, first + i);
    for (bool is_open = true; is_open;) {
        is_open = false;
        for (size_t i = 0; i < count; i++) {
            if (all[i].ranker)
                play_round(stage, &all[i]);
            is_open |= all[i].ranker != NULL;
        }
    }
}

static Stage stage_new(const ModelScenario *scenario, const ModelCollection *collection,
                       Casting casting)
{
    Stage stage = {.collection = collection,
                   .options = model_scenario_search_options(scenario),
                   .in_flight = casting.in_flight};
    stage.options.protocol = casting.protocol;
    stage.options.p = MIN(stage.options.p * casting.split, MODEL_MAX_PARTITIONS);
    if (casting.protocol == ENGINE_PROTOCOL_MERGE)
        stage.options.filter = (EngineFilter){0};
    stage.shards = engine_shards_new(collection->index, &stage.options, MOST_LISTS_BYTES);
    return stage;
}

static void play_block(Stage *stage, size_t first, size_t end)
{
    for (size_t at = first; at < end; at += stage->in_flight) {
        if (stage->options.protocol == ENGINE_PROTOCOL_MERGE)
            play_merge(stage, at);
        else
            play_ranker(stage, at, MIN(stage->in_flight, end - at));
    }
    stage->result->queries += end - first;
}

static void start_results(Stage *stages)
{
    for (Stage *stage = stages; stage < stages + MEASURE_STAGES; stage++) {
        g_clear_pointer(&stage->result, measure_result_free);
        stage->result = measure_result_new(MEASURE_MOSE);
    }
}

/* Plays a block, and more of the first `most` queries until `end_s`, and returns how many. The
 * stages take turns, so that a change in the machine's speed falls on all of them. */
static size_t play(Stage *stages, size_t most, double end_s)
{
    size_t played = 0;
    do {
        size_t end = MIN(played + BLOCK, most);
        for (Stage *stage = stages; stage < stages + MEASURE_STAGES; stage++)
            play_block(stage, played, end);
        played = end;
    } while (played < most && measure_thread_s() < end_s);
    return played;
}

MeasureRehearsal *measure_rehearse(const ModelScenario *scenario, const ModelCollection *collection,
                                   double length_s)
{
    measure_keep_memory();
    Stage stages[MEASURE_STAGES];
    for (MeasureStage i = 0; i < MEASURE_STAGES; i++)
        stages[i] = stage_new(scenario, collection, castings[i]);
    /* The first pass derives the partitions' lists, which a real searcher has ready. */
    start_results(stages);
    size_t ready =
        play(stages, engine_query_log_count(collection->queries), measure_thread_s() + length_s);
    start_results(stages);
    double end_s = measure_thread_s() + length_s;
    do
        play(stages, ready, end_s);
    while (measure_thread_s() < end_s);
    MeasureRehearsal *rehearsal = g_new(MeasureRehearsal, 1);
    for (MeasureStage i = 0; i < MEASURE_STAGES; i++) {
        rehearsal->of[i] = stages[i].result;
        engine_shards_free(stages[i].shards);
    }
    return rehearsal;
}

void measure_rehearsal_free(MeasureRehearsal *rehearsal)
{
    for (MeasureStage i = 0; i < MEASURE_STAGES; i++)
        measure_result_free(rehearsal->of[i]);
    g_free(rehearsal);
}
