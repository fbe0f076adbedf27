/* Where a query's latency goes. docs/explanations.md defines each part. */
#pragma once

#include "sim/estimate.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MODEL_IN_BROKER_QUEUE,
    MODEL_IN_SEARCHER_QUEUE,
    MODEL_IN_CORE_QUEUE,
    MODEL_IN_PROCESSOR,
    MODEL_IN_PAUSE,
    MODEL_IN_DISK,    /* with its queue */
    MODEL_IN_NETWORK, /* with its queues, and the cost l */
    MODEL_IN_BARRIER,
    MODEL_IN_SLOWEST, /* waiting for the slowest partition */
    MODEL_IN_HEDGE,   /* waiting to send the second copy that won */
    MODEL_IN_RETRIES, /* earlier attempts, and their back-off */
    MODEL_IN_OTHER,   /* what only an edited net does */
    MODEL_PHASES,
} ModelPhase;

typedef struct {
    double in[MODEL_PHASES];
} ModelTimes;

typedef enum { MODEL_EXPLAIN_NOTHING, MODEL_EXPLAIN_SAMPLE, MODEL_EXPLAIN_ALL } ModelExplaining;

typedef struct {
    ModelExplaining explaining; /* as it was asked for */
    uint64_t queries;           /* that it rests on; 0 if there is no explanation */
    bool is_whole;              /* they are all those of the run's estimates */
    bool is_typical;            /* or at least their mean latency is near the run's */
    bool has_slowest;
    ModelTimes mean, slowest;            /* of all queries, and of the slowest 1% */
    SimEstimate estimates[MODEL_PHASES]; /* of the mean's parts; only with MODEL_EXPLAIN_ALL */
} ModelExplanation;

double model_times_total(const ModelTimes *times);
/* In the three queues together. */
double model_times_queued(const ModelTimes *times);
/* Makes `times` its own `share` of itself and the rest of `other`. */
void model_times_blend(ModelTimes *times, double share, const ModelTimes *other);
