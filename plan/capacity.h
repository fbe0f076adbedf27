/* Finds the highest rate of arrivals that meets a target, from noisy runs. It knows nothing of what
 * a run simulates, and assumes that a higher rate never does better.
 *
 * Short runs first find a rate that meets the target and one that fails. Further runs aim just to
 * either side of where the points so far cross it, and grow longer only when one is too close to
 * call. */
#pragma once

#include "plan/target.h"

typedef struct {
    double rate;
    uint64_t queries; /* that are asked for */

    uint64_t arrivals; /* which may be more, as for a whole day */
    PlanMeasures measures;
    double utilisation; /* of the bottleneck */
    ModelResource bottleneck;
    double saturation; /* if it is overloaded, the `rate` at which it would just be */
    bool is_costly;    /* a longer run is not to be asked for */

    PlanJudgement judgement;
} PlanPoint;

typedef struct {
    PlanTarget target;
    double first_rate;
    double precision;           /* the interval's width, as a share of its lower end */
    uint64_t shortest, longest; /* runs, in queries */
    bool fills;                 /* adds points over the lighter loads, for a chart */
    /* Fills in the middle of `point`. False without an error interrupts the search. */
    bool (*run)(PlanPoint *point, void *data, GError **error);
    void *data;
} PlanCapacitySearch;

typedef enum {
    PLAN_FOUND,
    PLAN_NO_RATE,    /* the lightest load fails, though its queries hardly meet */
    PLAN_UNDECIDED,  /* the lightest load is too close to call, with the longest run */
    PLAN_ANY_RATE,   /* no load was seen to fail */
    PLAN_SEARCH_CUT, /* it was interrupted */
} PlanCapacityOutcome;

typedef struct {
    PlanCapacityOutcome outcome;
    /* The ends are the highest rate that was seen to meet the target and the lowest that was seen
     * to fail, or NAN. The value is interpolated, and NAN unless both were seen. */
    SimEstimate rate;
    bool is_precise;
    PlanPoint meets, fails; /* at those ends; all zero where there is none */
    GArray *points;         /* of PlanPoint, by rising rate */
} PlanCapacity;

PlanCapacity *plan_capacity_find(const PlanCapacitySearch *search, GError **error);
void plan_capacity_free(PlanCapacity *capacity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanCapacity, plan_capacity_free)

static inline const PlanPoint *plan_capacity_point(const PlanCapacity *capacity, unsigned number)
{
    return &g_array_index(capacity->points, PlanPoint, number);
}
