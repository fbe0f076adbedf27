#include "measure/mose/node.h"

#include "measure/mose/keys.h"
#include "measure/mose/mose.h"

/* Only in case a signal comes just before the rank falls asleep. */
static const double longest_sleep_s = 1;

void measure_read_hits(const MeasureMessage *message, EngineHits *hits)
{
    g_array_append_vals(g_array_set_size(hits, 0), message->body,
                        (unsigned)(message->size_bytes / sizeof(EngineHit)));
}

MeasureDraft measure_draft_hits(MeasureSaying says, uint64_t query, const EngineHits *hits)
{
    return (MeasureDraft){says, .query = query, .body = hits->data,
                          .size_bytes = hits->len * sizeof(EngineHit)};
}

void measure_node_send(MeasureNode *node, int to, MeasureDraft draft)
{
    if (node->supersteps) {
        measure_supersteps_send(node->supersteps, (uint32_t)(to - node->brokers_rank), draft);
        return;
    }
    measure_wire_send(node->wire, to, draft, false);
    node->account->messages++;
}

static void send_account(MeasureNode *node)
{
    MeasureDraft draft = {MEASURE_SAY_ACCOUNT, .body = node->account,
                          .size_bytes = measure_account_close(node->account, node->wire)};
    measure_wire_send(node->wire, 0, draft, false);
    measure_account_reset(node->account, node->wire);
}

/* A rank that is told to end stays for as long as rank 0 needs it for the results so far. */
bool measure_node_attend(MeasureNode *node)
{
    if (!node->has_complained && node->is_signalled()) {
        measure_wire_send_text(node->wire, 0, MEASURE_SAY_TROUBLE, "a signal told it to end");
        node->has_complained = true;
    }
    while (!node->has_ended) {
        g_autoptr(MeasureMessage) message = measure_wire_receive(node->wire);
        if (!message)
            return true;
        if (message->says == MEASURE_SAY_END) {
            node->has_ended = true;
            node->wire->is_broken = !message->count;
        } else if (message->says == MEASURE_SAY_COUNT) {
            send_account(node);
        } else if (message->says == MEASURE_SAY_BALLAST) {
            continue;
        } else if (!node->supersteps || !measure_supersteps_hear(node->supersteps, message)) {
            g_queue_push_tail(&node->inbox, g_steal_pointer(&message));
        }
    }
    return false;
}

static void work(MeasureNode *node, const MeasureTrade *trade, void *state)
{
    while (measure_node_attend(node)) {
        bool may_work =
            !node->supersteps || measure_supersteps_work(node->supersteps, &node->inbox);
        if (may_work && node->inbox.length > 0)
            trade->read(state, g_queue_pop_head(&node->inbox));
        else if (may_work && node->supersteps)
            node->account->messages += measure_supersteps_finish(node->supersteps);
        else
            measure_wire_wait(node->wire, longest_sleep_s);
    }
}

void measure_mose_serve(MeasureWire *wire, const MeasureMose *mose)
{
    const ModelScenario *scenario = mose->scenario;
    measure_keep_memory();
    int rank = wire->place.rank, nodes = (int)scenario->cluster.p + 1;
    g_autofree MeasureAccount *account = measure_account_new(wire, scenario->run.seed);
    MeasureNode node = {scenario,
                        mose->collection,
                        .wire = wire,
                        .account = account,
                        .brokers_rank =
                            measure_brokers_rank(scenario, measure_replica_of(scenario, rank)),
                        .may_reach_all = mose->warm_up_s > 0 || mose->duration_s > 0,
                        .is_signalled = mose->is_signalled};
    if (mose->collection->index)
        node.options = model_scenario_search_options(scenario);
    if (scenario->cluster.mode == MODEL_SYNC)
        node.supersteps = measure_supersteps_new(wire, node.brokers_rank, (uint32_t)nodes);
    const MeasureTrade *trade =
        rank == node.brokers_rank ? &measure_brokers_trade : &measure_searcher_trade;
    void *state = trade->open(&node);
    wire->link->post->listen(wire->post, node.brokers_rank, nodes);
    wire->link->post->listen(wire->post, 0, rank == node.brokers_rank);
    g_autofree char *digest = measure_digest(scenario, mose->collection);
    measure_wire_send_text(wire, 0, MEASURE_SAY_READY, digest);
    work(&node, trade, state);
    trade->close(state);
    g_queue_clear_full(&node.inbox, g_free);
    g_clear_pointer(&node.supersteps, measure_supersteps_free);
}

void measure_mose_decline(MeasureWire *wire, const GError *reason)
{
    measure_wire_send_text(wire, 0, MEASURE_SAY_TROUBLE, reason->message);
    for (;;) {
        g_autoptr(MeasureMessage) message = measure_wire_receive(wire);
        if (!message) {
            measure_wire_wait(wire, longest_sleep_s);
        } else if (message->says == MEASURE_SAY_END) {
            wire->is_broken = !message->count;
            return;
        }
    }
}
