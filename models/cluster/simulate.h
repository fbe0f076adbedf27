/* Simulates a scenario: for run.queries, or else until its estimates are precise. */
#pragma once

#include "models/cluster/result.h"
#include "models/collection.h"

/* Without run.queries, a run that is not precise by then stops there. */
#define MODEL_MOST_UNASKED_QUERIES UINT64_C(100000000)

typedef struct {
    unsigned threads;            /* 0 for one per processor; it changes no result */
    bool answers;                /* whether to make a run file; needs an index, not scaled */
    const char *const *settings; /* as for model_net_load */
    /* May be NULL. Called on the caller's thread; false stops the run with the results so far. */
    bool (*progress)(SimProgress progress, void *data);
    void *data;
    bool outlines;                 /* whether to keep what charts need; it changes no result */
    const PetriFollower *follower; /* of the first replication, or NULL */
    ModelExplaining explains;      /* it changes no other result */
    uint64_t log_start;            /* the position in the log from which it replays */
    bool is_brief;                 /* leaves out all of the profile but its partition */
    ModelWork *work; /* NULL, or what model_collection_work gave, for several runs to share */
} ModelRunOptions;

ModelResult *model_simulate(const ModelScenario *scenario, const ModelCollection *collection,
                            ModelRunOptions options, GError **error);
