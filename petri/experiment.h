/* Simulates a net on its own, in replications, and sums up its monitors and counters.
 *
 * With no bound given, a net that declares `final` runs once, to its end, and any other runs until
 * the mean of every monitor is precise, or one is seen to grow without end. */
#pragma once

#include "petri/follower.h"
#include "sim/estimate.h"
#include "sim/outline.h"
#include "sim/run.h"

/* A net that is not precise by then stops there. */
#define PETRI_MOST_UNASKED_FIRINGS UINT64_C(400000000)

typedef struct {
    uint64_t seed;
    uint64_t firings;      /* over all replications; 0 for no bound */
    double until;          /* the time at which each replication stops; 0 for no bound */
    double precision;      /* a share */
    uint32_t replications; /* 0 to leave it open */
    unsigned threads;      /* 0 for one per processor; it changes no result */
    /* May be NULL. Called on the caller's thread; false stops the run with the results so far.
     * The goal is 0 if the end is not known. */
    bool (*progress)(SimProgress progress, void *data);
    void *data;
    bool outlines;                 /* whether to keep each monitor's; it changes no result */
    const PetriFollower *follower; /* of the first replication, or NULL */
    /* Both or neither. They make and free a replication's context for externs, on any thread. */
    void *(*new_context)(uint32_t replication, void *data);
    void (*free_context)(void *context, void *data);
    void *context_data;
} PetriExperiment;

typedef struct {
    uint64_t count; /* of observations, warm-up included */
    SimEstimate mean, p50, p95, p99;
    bool growing;        /* steadily, until the run was cut off, so the figures mean little */
    SimOutline *outline; /* with the first replication, if asked for */
} PetriMonitorResult;

typedef struct {
    SimOutcome outcome;
    uint32_t replications;
    double time; /* summed over them */
    uint64_t firings;
    bool warmed_up; /* whether a warm-up was removed; a net that comes to an end has none */

    bool ended;         /* a replication reached the net's `final`, and none was cut off */
    uint32_t cut_off;   /* replications that were still going when the run stopped */
    char *dead_marking; /* of the first that died otherwise, or NULL */
    double dead_time;
    char *limit; /* the message of the first that ran out of memory, or NULL */

    uint64_t *fired; /* by transition */
    PetriMonitorResult *monitors;
    unsigned monitor_count;
    double *counters;
} PetriResult;

PetriResult *petri_experiment_run(const PetriNet *net, PetriExperiment experiment, GError **error);
/* A warning if only some replications came to an end, for the caller to free; or NULL. */
char *petri_result_doubt(const PetriResult *result);
void petri_result_free(PetriResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriResult, petri_result_free)
