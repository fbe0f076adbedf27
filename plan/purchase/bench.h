/* The threads and the progress of a plan. */
#pragma once

#include "models/cluster/simulate.h"
#include "plan/purchase/brief.h"
#include "plan/purchase/demand.h"

#include <stdatomic.h>

typedef struct {
    const char *stage;
    size_t done, total; /* of what the stage goes through */
    uint64_t runs;      /* so far, in all stages */
    bool has_answer;    /* so that an interruption would lose only the studies of it */
} PlanProgress;

typedef struct {
    unsigned threads;            /* 0 for one per processor; it changes no result */
    const char *const *settings; /* as for model_net_load */
    /* May be NULL. Any thread may call it. False interrupts the plan. */
    bool (*progress)(PlanProgress progress, void *data);
    void *data;
} PlanOptions;

/* What all of a plan's trials share. */
typedef struct {
    const PlanBrief *brief;
    PlanOptions options;
    PlanDemands *demands;
    const char *_Atomic stage;
    _Atomic size_t done, total;
    _Atomic uint64_t runs;
    _Atomic bool has_answer, is_interrupted;
} PlanBench;

/* Reports progress, and returns false once the plan is interrupted. */
bool plan_bench_goes_on(PlanBench *bench);
void plan_bench_begin(PlanBench *bench, const char *stage, size_t total);

/* Calls `job` with each of `items` and `data`, on the bench's threads. */
void plan_bench_share(PlanBench *bench, GFunc job, const GPtrArray *items, void *data);

/* For a run whose progress is to be the bench's. */
ModelRunOptions plan_bench_run_options(PlanBench *bench);
