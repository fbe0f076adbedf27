/* A rank of a replica: its brokers, or one of its searchers. It does one thing at a time, in the
 * order in which the messages came. The node decides how messages travel, as the mode does in the
 * net, and its trade decides who sends what to whom, as the protocol does. */
#pragma once

#include "measure/mose/account.h"
#include "measure/mose/supersteps.h"
#include "models/collection.h"

typedef struct {
    const ModelScenario *scenario;
    const ModelCollection *collection;
    EngineSearchOptions options; /* if there is an index */
    MeasureWire *wire;
    MeasureAccount *account;
    int brokers_rank;
    bool may_reach_all; /* of the log, whatever run.queries says */
    bool (*is_signalled)(void);
    /* For node.c: */
    MeasureSupersteps *supersteps; /* NULL in async */
    GQueue inbox;
    bool has_ended, has_complained;
} MeasureNode;

typedef struct {
    /* Gets ready, before the clock starts. */
    void *(*open)(MeasureNode *node);
    /* Takes the message. */
    void (*read)(void *state, MeasureMessage *message);
    void (*close)(void *state);
} MeasureTrade;

extern const MeasureTrade measure_brokers_trade, measure_searcher_trade;

/* Sends one of the protocol's messages to a rank of the same replica. */
void measure_node_send(MeasureNode *node, int to, MeasureDraft draft);

static inline int measure_node_searcher(const MeasureNode *node, uint32_t partition)
{
    return node->brokers_rank + 1 + (int)partition;
}

/* Takes in what has come. Returns false once the run has ended, so that long work can stop. */
bool measure_node_attend(MeasureNode *node);

/* Replaces `hits` with those in the message's body. */
void measure_read_hits(const MeasureMessage *message, EngineHits *hits);
MeasureDraft measure_draft_hits(MeasureSaying says, uint64_t query, const EngineHits *hits);
