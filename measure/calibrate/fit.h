/* Finds what each unit of work costs, from the times of tasks whose amounts of work are known:
 *
 *     time = (cost[0] x amount[0] + cost[1] x amount[1] + ...) x a factor whose mean is 1
 *
 * No cost is negative. The fitted times add up to the observed ones, since capacity depends on that
 * sum alone. */
#pragma once

#include "sim/estimate.h"

#include <glib.h>

enum { MEASURE_MOST_COSTS = 4 };

typedef struct {
    double amounts[MEASURE_MOST_COSTS]; /* not negative, and zero where a cost plays no part */
    double time_s;
} MeasureTiming;

typedef enum {
    MEASURE_FITTED,
    MEASURE_UNSEEN,   /* no task has any of it */
    MEASURE_TANGLED,  /* its amount follows from those of earlier costs, which take its time */
    MEASURE_NEGATIVE, /* the best fit had it below zero, so it is zero */
} MeasureStanding;

typedef struct {
    SimEstimate costs[MEASURE_MOST_COSTS]; /* zero unless fitted; no interval from too few tasks */
    MeasureStanding standings[MEASURE_MOST_COSTS];
    size_t tasks;
    double explained; /* the share of the times' variance, or NAN if they have none */
    /* The factor's deviation, in which long tasks count for most, as they do in a queue. */
    double spread;
} MeasureFit;

/* `tasks` holds MeasureTiming. */
MeasureFit measure_fit(const GArray *tasks);
