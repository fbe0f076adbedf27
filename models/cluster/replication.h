/* One replication of a cluster: its net, running on its own facts. */
#pragma once

#include "models/cluster/facts.h"
#include "petri/census.h"
#include "petri/follower.h"
#include "sim/run.h"

/* Sums over a whole replication, warm-up included. They add up over replications. */
typedef struct {
    double duration; /* up to the last ending, since users may think for long after it */
    uint64_t arrived, answered, ended, firings; /* a query also ends if it fails */
} ModelTotals;

/* The places of a census, in its order. */
typedef enum {
    MODEL_WAITING,   /* queries, for a broker */
    MODEL_IN_FLIGHT, /* queries */
    MODEL_REQUESTS,  /* that wait for a searcher */
    MODEL_FOR_DISKS, /* tasks that wait, if there are such machines */
    MODEL_FOR_CORES,
    MODEL_QUEUES,
} ModelQueue;

/* What is kept of a replication. */
typedef struct {
    GHashTable *series,
        *charges; /* by name: of every monitor, and doubles by key of every counter */
    SimSeries *latency, *backlog; /* two of those */
    ModelTotals totals;
    bool drained;        /* every query that arrived has ended */
    GHashTable *answers; /* as in ModelFactsOptions */
    char *limit;         /* the message of a limit that stopped it, or NULL */
    PetriCensus *queues; /* up to the last answer, or NULL */
    double last_arrival; /* infinite if the source did not stop */
    ModelTally *tally;   /* by period and class, or NULL */
    /* As `charges`, which end with the last query. Either may be NULL. */
    GHashTable *under_load; /* up to the last arrival, if clients were backing off */
    GHashTable *in_the_end; /* with the work that nobody waited for */
} ModelRecord;

void model_record_clear(ModelRecord *record);

typedef struct ModelReplication ModelReplication;

/* Its source stops after `queries`. It takes over `facts.answers`. `follower` may be NULL. */
ModelReplication *model_replication_new(ModelFactsOptions facts, uint64_t queries,
                                        const char *const *settings, const PetriFollower *follower,
                                        GError **error);

/* Has it keep a census of its queues. Call it before it runs. */
void model_replication_watch_queues(ModelReplication *replication);

/* As SimRun's `advance`, counting arrivals. After the last, it runs until all are answered. */
SimOutcome model_replication_advance(ModelReplication *replication, uint64_t target, uint64_t *done,
                                     GError **error);

/* Its series, charges and answers so far, which it still owns. */
ModelRecord model_replication_peek(const ModelReplication *replication);

/* Frees it. */
ModelRecord model_replication_finish(ModelReplication *replication);
