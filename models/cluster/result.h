/* What a cluster's replications come to. docs/cluster.md says how each figure is found. */
#pragma once

#include "base/quantity.h"
#include "models/cluster/runs.h"
#include "models/explain/explanation.h"
#include "models/profile.h"
#include "sim/estimate.h"
#include "sim/outline.h"
#include "sim/verdict.h"

typedef enum {
    MODEL_SEARCHERS, /* the busiest */
    MODEL_BROKERS,   /* the share of the k that hold a query */
    MODEL_SENDING,   /* in sync, the brokers' one link */
    MODEL_BARRIERS,
    MODEL_CORES, /* these three, of the machine where each is busiest */
    MODEL_DISKS,
    MODEL_NETWORK,
    MODEL_RESOURCES,
} ModelResource;

/* Time, in all or for one query. */
typedef struct {
    double fetching, ranking, messages, service, barriers;
    double fixed; /* of each query and each request, and of merging */
} ModelCost;

/* How an arrival ends. The first two are answers. */
typedef enum {
    MODEL_ANSWERED,
    MODEL_PARTIAL,
    MODEL_REFUSED,
    MODEL_TIMED_OUT,
    MODEL_ENDINGS
} ModelEnding;

typedef enum {
    MODEL_NUMBER,
    MODEL_COUNT,
    MODEL_SHARE,
    MODEL_TIME,
    MODEL_RATE,
    MODEL_SIZE
} ModelFigureKind;

/* Something that an optional part reports. */
typedef struct {
    const char *key;          /* in JSON */
    const char *label, *note; /* before and after it in the text */
    ModelFigureKind kind;
    bool is_estimate; /* or else it is a total with the warm-up in it, and has no interval */
    SimEstimate estimate;
} ModelFigure;

typedef struct {
    SimOutcome outcome;
    char *limit; /* what stopped it, if the outcome is SIM_RUN_LIMITED */
    uint32_t replications;
    uint64_t arrivals, queries, firings; /* the queries are those that were answered */
    uint64_t endings[MODEL_ENDINGS];
    uint64_t dropped; /* queries that a net left unanswered when it ended */

    SimVerdict verdict;
    SimEstimate throughput;
    SimEstimate capacity;                    /* only if overloaded */
    SimLatency latency;                      /* only if not */
    SimEstimate partial, refused, timed_out; /* shares of the arrivals */

    struct {
        double fetched, ranked, messages;
    } ledger;
    ModelCost cost;                      /* of the mean query, summed over all processors */
    double utilisation[MODEL_RESOURCES]; /* NAN for what the cluster does not have */
    double mean_searcher_utilisation;
    uint32_t busiest_machine[MODEL_RESOURCES];
    ModelResource bottleneck;

    ModelExplanation explanation; /* all zero unless it was asked for and there is a latency */

    GArray *figures; /* of ModelFigure */
    GPtrArray *warnings;
    GStringChunk *texts;

    struct ModelBreakdown *breakdown; /* by period and class, or NULL */

    ModelProfile profile; /* all zero with work.service */

    GString *answers;       /* the run file, if it was asked for */
    size_t answers_missing; /* queries of the log that the run did not reach */

    /* Only if outlines were asked for. The course and the queues are the first replication's. */
    SimOutline *latency_outline;
    PetriCensus *queues; /* by ModelQueue; NULL if it never started */
    double last_arrival;
} ModelResult;

ModelResult *model_result_new(void);

/* The verdict and the estimates, which need only the records' series. */
void model_result_estimate(ModelResult *result, const ModelScenario *scenario, ModelRuns runs);
/* The rest, from their totals. */
void model_result_account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs);

/* Whether the scenario lets an arrival end so. */
bool model_can_end(const ModelScenario *scenario, ModelEnding ending);

/* Whether more arrivals time out than are answered, so that the latency says little. */
bool model_result_mostly_times_out(const ModelResult *result);

/* The outlines. It takes the first record's census. */
void model_result_outline(ModelResult *result, ModelRecord *records, uint32_t count);

void model_result_free(ModelResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelResult, model_result_free)

const char *model_resource_name(ModelResource resource);

/* figures.c. The texts are copied. */

typedef BaseText (*ModelFormat)(double value);
/* For a time in seconds. */
ModelFormat model_figure_format(ModelFigureKind kind);

void model_result_add(ModelResult *result, const char *key, const char *label, ModelFigureKind kind,
                      SimEstimate estimate, const char *note);
void model_result_add_total(ModelResult *result, const char *key, const char *label,
                            ModelFigureKind kind, double value, const char *note);
/* NULL if there is none. */
const ModelFigure *model_result_figure(const ModelResult *result, const char *key);

/* Raises the resource's utilisation to that of a counter of time by machine, on each of which it
 * is shared among so many `servers`. */
void model_result_use(ModelResult *result, ModelResource resource, ModelRuns runs,
                      const char *counter, double servers);
