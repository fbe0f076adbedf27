/* A measurement: what one run of a real system came to. docs/measuring.md gives its format.
 * A number that is unknown or does not apply is NAN. */
#pragma once

#include "measure/machine.h"
#include "models/scenario.h"
#include "sim/estimate.h"
#include "sim/verdict.h"

#define MEASURE_FORMAT "wpse-measurement"
#define MEASURE_WINDOW_S 0.1
enum {
    MEASURE_VERSION = 1,
    MEASURE_MOST_LATENCIES = 1000,
    MEASURE_MOST_TASKS = 4000,
    MEASURE_MOST_WINDOWS = 3000,
};

typedef enum { MEASURE_MOSE, MEASURE_SERVER } MeasureSystem;

/* How an arrival ends. The first two are answers, and only they have a latency. */
typedef enum {
    MEASURE_ANSWERED,
    MEASURE_PARTIAL,
    MEASURE_REFUSED,
    MEASURE_TIMED_OUT,
    MEASURE_ERROR,
    MEASURE_ENDINGS
} MeasureEnding;

typedef enum {
    MEASURE_GENERATOR,
    MEASURE_BROKERS,
    MEASURE_SEARCHERS,
    MEASURE_THE_SERVER,
    MEASURE_ROLES
} MeasureRole;

/* An engine step of MOSE. */
typedef enum {
    MEASURE_SEARCH, /* a searcher ranks its partition */
    MEASURE_MERGE,  /* a broker takes in one reply */
    MEASURE_LEAD,   /* a searcher becomes a query's ranker */
    MEASURE_FETCH,  /* a searcher fetches a round's pieces */
    MEASURE_RANK,   /* a ranker ranks a round */
    MEASURE_KINDS
} MeasureKind;

typedef struct {
    MeasureKind kind;
    uint64_t fetched, ranked;
    double processor_s;
} MeasureTask;

/* The sum of all tasks of one kind. */
typedef struct {
    uint64_t count, fetched, ranked;
    double processor_s;
} MeasureTasks;

static inline void measure_tasks_add(MeasureTasks *sum, MeasureTasks more)
{
    *sum = (MeasureTasks){sum->count + more.count, sum->fetched + more.fetched,
                          sum->ranked + more.ranked, sum->processor_s + more.processor_s};
}

/* Totals over the ranks of one role of MOSE. */
typedef struct {
    uint64_t ranks;
    double processor_s, engine_s; /* the second is part of the first */
    uint64_t sent, received;      /* messages, or in sync bundles, of any purpose */
    uint64_t sent_bytes;
    uint64_t sleeps;     /* times that a rank had nothing to do and gave up its processor */
    uint64_t supersteps; /* that a rank took part in */
} MeasureSteps;

typedef struct {
    char *key, *value;
    ModelOrigin origin;
} MeasureInput;

typedef struct {
    /* The record fills these in. */
    MeasureSystem system;
    SimVerdict verdict;
    uint64_t arrivals, queries; /* the queries are those that were answered, wholly or in part */
    uint64_t endings[MEASURE_ENDINGS];
    SimEstimate shares[MEASURE_ENDINGS]; /* of the arrivals that ended */
    SimEstimate throughput;
    SimEstimate capacity; /* means something only if overloaded */
    SimLatency latency;   /* and these only if not */
    GArray *latencies;    /* doubles that are equally likely, rising */
    GArray *timeline;     /* doubles: the answers in each window while queries came */
    struct {
        double mean_s, worst_s;
    } lateness;
    double duration_s;      /* from the start to the last ending */
    MeasureMachine machine; /* meanwhile. With a total of 0, what was stolen is unknown. */

    /* Whoever drives the system fills in those of the rest that apply. */
    bool interrupted;
    char *failure;                     /* why the run ended early, or NULL */
    double processor_s[MEASURE_ROLES]; /* for each query */
    GArray *inputs;                    /* of MeasureInput */
    GPtrArray *warnings;               /* texts, which it owns */

    /* MOSE only: */
    struct {
        double fetched, ranked, messages;
    } ledger;
    const char *bottleneck; /* static text, or NULL */
    struct {
        double searchers, brokers, cores;
    } utilisation;
    unsigned machines;
    double byte_s; /* the processor time of both ends for a byte of a long message */
    GArray *tasks; /* a sample, of MeasureTask */
    MeasureTasks kinds[MEASURE_KINDS];
    MeasureSteps steps[MEASURE_ROLES];
} MeasureResult;

/* Nothing is known in it. */
MeasureResult *measure_result_new(MeasureSystem system);
void measure_result_free(MeasureResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureResult, measure_result_free)

/* Copies the texts, and replaces an earlier value of the key. */
void measure_result_set_input(MeasureResult *result, const char *key, const char *value,
                              ModelOrigin origin);
/* NULL if the key has no value. */
const char *measure_result_input(const MeasureResult *result, const char *key);

/* For each query, over the roles that are known. */
double measure_result_processor_s(const MeasureResult *result);

/* The share of the machine's processor time that went to anything but those roles. */
double measure_result_stolen(const MeasureResult *result);

/* As in JSON. */
const char *measure_system_name(MeasureSystem system);
const char *measure_ending_name(MeasureEnding ending);
const char *measure_role_name(MeasureRole role);
const char *measure_kind_name(MeasureKind kind);
