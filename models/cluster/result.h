/* What a cluster's replications come to. docs/cluster.md says how each figure is found. */
#pragma once

#include "models/cluster/replication.h"
#include "models/profile.h"
#include "sim/estimate.h"
#include "sim/outline.h"
#include "sim/verdict.h"

typedef enum {
    MODEL_SEARCHERS, /* the busiest */
    MODEL_BROKERS,   /* the share of the k that hold a query */
    MODEL_SENDING,   /* in sync, the brokers' one link */
    MODEL_BARRIERS,
    MODEL_RESOURCES,
} ModelResource;

/* Time, in all or for one query. */
typedef struct {
    double fetching, ranking, messages, service, barriers;
} ModelCost;

typedef struct {
    SimOutcome outcome;
    char *limit; /* what stopped it, if the outcome is SIM_RUN_LIMITED */
    uint32_t replications;
    uint64_t queries, firings;
    uint64_t dropped; /* queries that a net left unanswered when it ended */

    SimVerdict verdict;
    SimEstimate throughput;
    SimEstimate capacity; /* only if overloaded */
    struct {
        SimEstimate mean, p50, p95, p99;
    } latency; /* only if not */

    struct {
        double fetched, ranked, messages;
    } ledger;
    ModelCost cost;                      /* of the mean query, summed over all processors */
    double utilisation[MODEL_RESOURCES]; /* NAN for what the cluster does not have */
    double mean_searcher_utilisation;
    ModelResource bottleneck;

    ModelProfile profile; /* all zero with work.service */

    GString *answers;       /* the run file, if it was asked for */
    size_t answers_missing; /* queries of the log that the run did not reach */

    /* Only if outlines were asked for. The course and the queues are the first replication's. */
    SimOutline *latency_outline;
    PetriCensus *queues; /* by ModelQueue; NULL if it never started */
    double last_arrival;
} ModelResult;

/* The verdict and the estimates, which need only the records' series. */
void model_result_estimate(ModelResult *result, const ModelScenario *scenario,
                           const ModelRecord *records, uint32_t count);
/* The rest, from their totals. A record that is all zero is one that never started. */
void model_result_account(ModelResult *result, const ModelScenario *scenario,
                          const ModelRecord *records, uint32_t count);

/* The outlines. It takes the first record's census. */
void model_result_outline(ModelResult *result, ModelRecord *records, uint32_t count);

void model_result_free(ModelResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelResult, model_result_free)

const char *model_resource_name(ModelResource resource);
