/* A replica's brokers: `broadcast` and `gather` of merge.tcpn, and `hand_over` and `receive` of
 * ranker.tcpn. The load generator sees to it that they hold no more than k queries. */
#include "engine/search/merge/merge.h"
#include "measure/mose/node.h"

typedef struct {
    uint64_t query;
    double due_s;
    uint32_t lacking; /* replies */
    EngineHits *best;
} Held;

typedef struct {
    MeasureNode *node;
    GHashTable *held; /* by query */
    uint32_t rota;
    EngineQuery *any; /* merging needs only the options. NULL without an index */
    EngineHits *reply;
} Brokers;

static void free_held(void *held)
{
    g_array_unref(((Held *)held)->best);
    g_free(held);
}

static void *open_brokers(MeasureNode *node)
{
    const ModelCollection *collection = node->collection;
    Brokers brokers = {node, g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_held),
                       .reply = engine_hits_new()};
    if (collection->index)
        brokers.any = engine_query_new(collection->index, &node->options,
                                       engine_query_log_at(collection->queries, 0).text);
    return g_memdup2(&brokers, sizeof brokers);
}

static void close_brokers(void *state)
{
    Brokers *brokers = state;
    g_hash_table_unref(brokers->held);
    g_clear_pointer(&brokers->any, engine_query_free);
    g_array_unref(brokers->reply);
    g_free(brokers);
}

static void admit(Brokers *brokers, const MeasureMessage *query)
{
    MeasureNode *node = brokers->node;
    uint32_t p = (uint32_t)node->scenario->cluster.p;
    Held *held = g_new(Held, 1);
    *held = (Held){query->query, query->value, p, engine_hits_new()};
    g_hash_table_insert(brokers->held, &held->query, held);
    MeasureDraft draft = {MEASURE_SAY_SEARCH, .query = query->query, .body = query->body,
                          .size_bytes = query->size_bytes};
    if (node->scenario->cluster.protocol == ENGINE_PROTOCOL_MERGE) {
        for (uint32_t partition = 0; partition < p; partition++)
            measure_node_send(node, measure_node_searcher(node, partition), draft);
        return;
    }
    draft.says = MEASURE_SAY_LEAD;
    measure_node_send(node, measure_node_searcher(node, brokers->rota), draft);
    brokers->rota = (brokers->rota + 1) % p;
}

static void merge(Brokers *brokers, Held *held, const MeasureMessage *results)
{
    double since_s = measure_thread_s();
    measure_read_hits(results, brokers->reply);
    if (brokers->any)
        engine_merge_take(brokers->any, held->best, brokers->reply);
    if (--held->lacking == 0 && held->best->len > 0)
        engine_top_sort(held->best);
    measure_account_task(brokers->node->account, MEASURE_MERGE, (EngineWork){0}, since_s);
}

static void gather(Brokers *brokers, const MeasureMessage *reply)
{
    Held *held = g_hash_table_lookup(brokers->held, &reply->query);
    if (reply->says == MEASURE_SAY_RESULTS) {
        merge(brokers, held, reply);
    } else {
        measure_read_hits(reply, held->best);
        held->lacking = 0;
    }
    if (held->lacking > 0)
        return;
    MeasureDraft answer = measure_draft_hits(MEASURE_SAY_ANSWER, held->query, held->best);
    answer.value = held->due_s;
    measure_wire_send(brokers->node->wire, 0, answer, false);
    g_hash_table_remove(brokers->held, &reply->query);
}

static void read_message(void *brokers, MeasureMessage *message)
{
    (message->says == MEASURE_SAY_QUERY ? admit : gather)(brokers, message);
    g_free(message);
}

const MeasureTrade measure_brokers_trade = {open_brokers, read_message, close_brokers};
