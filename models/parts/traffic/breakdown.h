/* A run's results by period and by class. */
#pragma once

#include "models/cluster/result.h"

typedef enum {
    MODEL_KEEPS_UP,
    MODEL_UNDECIDED,
    MODEL_FALLS_BEHIND, /* its backlog grows */
    MODEL_CATCHES_UP,   /* it works on that of earlier periods */
    MODEL_CLEARS,       /* and comes to its end */
} ModelPeriodState;

/* The results of some of the queries. What is unknown is NAN. */
typedef struct {
    uint64_t arrivals;
    double rate; /* of those */
    SimEstimate throughput, mean, p50, p95, p99, partial, refused, timed_out;

    /* Only of a period */
    double start; /* from midnight or from the file's first time, in the day's or the file's time */
    ModelPeriodState state;
    double backlog; /* at its end, in a day of the true length */
} ModelSlice;

/* One block of memory. */
typedef struct ModelBreakdown {
    uint32_t period_count, class_count;
    uint32_t peak, first; /* the period with the highest rate, and the one that starts a day */
    double length;        /* of each period but the last, in the time of `start` */
    double end;           /* of the last */
    double cycles, scale; /* the days or plays of all replications, and as in ModelPeriods */
    ModelSlice whole;     /* only if there are periods */
    ModelSlice *periods, *classes;
    ModelSlice slices[];
} ModelBreakdown;

/* Sets the result's breakdown, if the runs have tallies. With periods it replaces the verdict and
 * the estimates, which took the run for a steady state. */
void model_result_break_down(ModelResult *result, const ModelScenario *scenario, ModelRuns all);

/* Whether a run with periods need be no longer. */
bool model_periods_are_settled(const ModelResult *result, const ModelScenario *scenario);

/* Whether each class's mean latency is within `precision`, for a load with a steady state. */
bool model_classes_are_precise(const ModelScenario *scenario, ModelRuns runs, double precision);

/* "stable", "undecided", "overloaded", "catching up" or "clearing". */
const char *model_period_state_name(ModelPeriodState state);

/* judge.c. Sets each period's state and backlog, given its other figures, and returns the verdict
 * on them all. Every run has a tally. `capacity` is NAN, or a rate that cannot be served. */
SimVerdict model_judge_periods(ModelBreakdown *breakdown, const ModelScenario *scenario,
                               ModelRuns runs, double capacity);
