/* A searcher: `search` of merge.tcpn, and the three tasks of ranker.tcpn. It parses the query's
 * text for each request and keeps no results, so every query is really run. */
#include "engine/search/ranker/ranker.h"
#include "measure/errand.h"
#include "measure/mose/node.h"
#include "models/cluster/facts.h"

/* A query of which this searcher is the ranker. */
typedef struct {
    uint64_t number;
    MeasureMessage *lead; /* has the text */
    EngineQuery *query;   /* these two are NULL without an index */
    EngineRanker *ranker;
    uint32_t round, lacking;
    GPtrArray *pieces; /* the round's messages */
} Led;

typedef struct {
    MeasureNode *node;
    uint32_t partition;
    EngineShards *shards; /* or else: */
    ModelFacts *facts;
    GHashTable *led; /* by number */
    EngineHits *hits;
    EnginePieces pieces;
    GArray *asked; /* partitions */
} Searcher;

static void free_led(void *data)
{
    Led *led = data;
    g_clear_pointer(&led->ranker, engine_ranker_free);
    g_clear_pointer(&led->query, engine_query_free);
    g_ptr_array_unref(led->pieces);
    g_free(led->lead);
    g_free(led);
}

static EngineQuery *parse(const Searcher *searcher, const char *text)
{
    return engine_query_new(searcher->node->collection->index, &searcher->node->options, text);
}

/* A real shard would have its lists encoded and in memory. The shards keep each list that they
 * derive; where the index is itself the one shard, its pages have to be read. */
static void prepare_lists(Searcher *searcher)
{
    enum { PAGE_BYTES = 4096 };
    MeasureNode *node = searcher->node;
    size_t count = engine_query_log_count(node->collection->queries);
    if (node->scenario->run.queries && !node->may_reach_all)
        count = MIN(count, node->scenario->run.queries);
    for (size_t i = 0; i < count && measure_node_attend(node); i++) {
        g_autoptr(EngineQuery) query =
            parse(searcher, engine_query_log_at(node->collection->queries, i).text);
        g_autoptr(EngineSearcher) hold = engine_searcher_new(searcher->shards, query);
        const EngineList *lists = engine_searcher_lists(hold, searcher->partition);
        for (uint32_t term = 0; lists && term < query->count; term++) {
            for (size_t at = 0; at < lists[term].size_bytes; at += PAGE_BYTES)
                (void)((const volatile uint8_t *)lists[term].bytes)[at];
        }
    }
}

static void *open_searcher(MeasureNode *node)
{
    Searcher *searcher = g_new(Searcher, 1);
    *searcher =
        (Searcher){node, (uint32_t)(node->wire->place.rank - measure_node_searcher(node, 0)),
                   .led = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_led),
                   .hits = engine_hits_new(), .asked = g_array_new(false, false, sizeof(uint32_t))};
    if (node->collection->index) {
        searcher->shards = engine_shards_new(node->collection->index, &node->options, G_MAXSSIZE);
        prepare_lists(searcher);
    } else {
        searcher->facts = model_facts_new((ModelFactsOptions){.scenario = node->scenario});
    }
    /* Or the first searcher that a broker wakes could keep it from sending to the rest. */
    node->wire->link->post->give_way();
    return searcher;
}

static void close_searcher(void *state)
{
    Searcher *searcher = state;
    g_hash_table_unref(searcher->led);
    g_clear_pointer(&searcher->shards, engine_shards_free);
    g_clear_pointer(&searcher->facts, model_facts_free);
    engine_pieces_clear(&searcher->pieces);
    g_array_unref(searcher->hits);
    g_array_unref(searcher->asked);
    g_free(searcher);
}

/* Uses up the processor time that a simulation with the same seed draws for the request. */
static void burn(Searcher *searcher, const MeasureMessage *request, double since_s)
{
    static const double attend_every_s = 0.05;
    double end_s = since_s + model_facts_service(searcher->facts, (int64_t)request->query,
                                                 searcher->partition, request->count);
    double now_s = since_s;
    while (now_s < end_s) {
        /* The wall clock is read without a system call, and never runs slower. */
        double until_s = measure_now_s() + MIN(end_s - now_s, attend_every_s);
        while (measure_now_s() < until_s)
            continue;
        if (end_s - now_s > attend_every_s && !measure_node_attend(searcher->node))
            return;
        now_s = measure_thread_s();
    }
}

static EngineWork run_request(Searcher *searcher, const MeasureMessage *request)
{
    const MeasureNode *node = searcher->node;
    MeasureErrand errand = {request->body,
                            searcher->partition,
                            {request->count, request->value},
                            &searcher->pieces,
                            searcher->hits};
    return measure_errand_run(errand, node->collection->index, &node->options, searcher->shards);
}

static void serve(Searcher *searcher, const MeasureMessage *request)
{
    bool fetches = request->says == MEASURE_SAY_FETCH;
    double since_s = measure_thread_s();
    EngineWork work = {0};
    if (searcher->shards)
        work = run_request(searcher, request);
    else
        burn(searcher, request, since_s);
    measure_account_task(searcher->node->account, fetches ? MEASURE_FETCH : MEASURE_SEARCH, work,
                         since_s);
    const EnginePieces *pieces = &searcher->pieces;
    MeasureDraft reply =
        fetches ? (MeasureDraft){MEASURE_SAY_PIECES, searcher->partition,
                                 request->query,     pieces->next_partial,
                                 pieces->postings,   pieces->count * sizeof *pieces->postings}
                : measure_draft_hits(MEASURE_SAY_RESULTS, request->query, searcher->hits);
    measure_node_send(searcher->node, (int)request->from, reply);
}

static void choose_all(Searcher *searcher)
{
    g_array_set_size(searcher->asked, (unsigned)searcher->node->scenario->cluster.p);
    for (uint32_t partition = 0; partition < searcher->asked->len; partition++)
        g_array_index(searcher->asked, uint32_t, partition) = partition;
}

static void ask(Searcher *searcher, Led *led)
{
    MeasureDraft draft = {
        MEASURE_SAY_FETCH, led->round,
        led->number,       led->ranker ? engine_ranker_request(led->ranker).least_partial : 0,
        led->lead->body,   led->lead->size_bytes};
    led->lacking = searcher->asked->len;
    for (unsigned i = 0; i < searcher->asked->len; i++) {
        uint32_t partition = g_array_index(searcher->asked, uint32_t, i);
        measure_node_send(searcher->node, measure_node_searcher(searcher->node, partition), draft);
    }
}

static void lead(Searcher *searcher, MeasureMessage *message)
{
    double since_s = measure_thread_s();
    Led *led = g_new(Led, 1);
    *led = (Led){message->query, message, .pieces = g_ptr_array_new_with_free_func(g_free)};
    if (searcher->shards) {
        led->query = parse(searcher, message->body);
        led->ranker = engine_ranker_new(led->query);
    }
    g_hash_table_insert(searcher->led, &led->number, led);
    choose_all(searcher);
    measure_account_task(searcher->node->account, MEASURE_LEAD, (EngineWork){0}, since_s);
    ask(searcher, led);
}

static int by_partition(const void *first, const void *second)
{
    const MeasureMessage *const *a = first, *const *b = second;
    return ((*a)->count > (*b)->count) - ((*a)->count < (*b)->count);
}

/* Returns the postings ranked, and chooses whom to ask next. */
static uint64_t rank_pieces(Searcher *searcher, Led *led)
{
    uint64_t ranked = 0;
    g_ptr_array_sort(led->pieces, by_partition);
    for (unsigned i = 0; i < led->pieces->len; i++) {
        MeasureMessage *message = led->pieces->pdata[i];
        EnginePieces pieces = {message->count, message->value, (void *)message->body,
                               .count = message->size_bytes / sizeof(EngineFetched)};
        ranked += engine_ranker_rank(led->ranker, &pieces);
    }
    engine_ranker_end_round(led->ranker, searcher->asked);
    return ranked;
}

static void rank(Searcher *searcher, Led *led)
{
    MeasureNode *node = searcher->node;
    double since_s = measure_thread_s();
    EngineWork work = {0};
    led->round++;
    if (led->ranker)
        work.ranked = rank_pieces(searcher, led);
    else if (led->round < node->scenario->work.rounds)
        choose_all(searcher);
    else
        g_array_set_size(searcher->asked, 0);
    g_ptr_array_set_size(led->pieces, 0);
    if (searcher->asked->len > 0) {
        measure_account_task(node->account, MEASURE_RANK, work, since_s);
        ask(searcher, led);
        return;
    }
    uint64_t number = led->number;
    g_autoptr(EngineHits) answer =
        led->ranker ? engine_ranker_answer(led->ranker) : engine_hits_new();
    g_hash_table_remove(searcher->led, &number);
    measure_account_task(node->account, MEASURE_RANK, work, since_s);
    measure_node_send(node, node->brokers_rank,
                      measure_draft_hits(MEASURE_SAY_RANKED, number, answer));
}

/* A round is ranked in the turn of its last piece. */
static void gather(Searcher *searcher, MeasureMessage *pieces)
{
    Led *led = g_hash_table_lookup(searcher->led, &pieces->query);
    g_ptr_array_add(led->pieces, pieces);
    if (--led->lacking == 0)
        rank(searcher, led);
}

static void read_message(void *searcher, MeasureMessage *message)
{
    if (message->says == MEASURE_SAY_LEAD) {
        lead(searcher, message);
    } else if (message->says == MEASURE_SAY_PIECES) {
        gather(searcher, message);
    } else {
        serve(searcher, message);
        g_free(message);
    }
}

const MeasureTrade measure_searcher_trade = {open_searcher, read_message, close_searcher};
