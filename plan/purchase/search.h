/* Finds the cheapest of some candidates that meets the target.
 *
 * It assumes nothing about how one candidate compares with another: each that is cheaper is ruled
 * out by its own bounds or its own runs. The cheapest few that are still open get a run each, again
 * and again, so the long runs go only to close calls that could win. */
#pragma once

#include "plan/purchase/trial.h"

typedef struct {
    PlanConditions conditions;
    unsigned top_level;
    /* If not 0, it gives up after so many, and any will do among those of one price. */
    unsigned most_runs;
    bool shows_progress;
} PlanSearch;

/* `candidates` rise in price, and keep what is found, from which a later search goes on. Of several
 * at one price it returns the one with most to spare. NULL if none was seen to meet the target. */
PlanCandidate *plan_search(PlanBench *bench, const GPtrArray *candidates, PlanSearch search);

/* How far it is from the target, only to order findings by. Infinite if no small change could
 * save it. */
double plan_distance(const PlanFinding *finding);
/* For sorting a GPtrArray of candidates by that. */
int plan_compare_distances(const void *one, const void *other);

/* Those that fail or are too close to call, from the one that came nearest, and at most `count`. */
GPtrArray *plan_nearest_misses(const GPtrArray *candidates, unsigned count);
