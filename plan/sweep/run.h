/* Simulating a sweep's points. Rank 0 hands the next point to whichever thread of whichever rank is
 * free, its own among them, and alone keeps the rows. */
#pragma once

#include "plan/sweep/journal.h"
#include "plan/sweep/ranks.h"

typedef struct {
    PlanRanks *ranks;
    unsigned threads;     /* of this rank; 0 for its share of the machine */
    PlanJournal *journal; /* may be NULL */
    PlanWatch watch;      /* its goal is the points that had no row */
} PlanSweepMeans;

/* For rank 0: gives each point its row, and lets the other ranks go. It refuses a rank whose sweep
 * is not the same. Being stopped is no failure, and leaves some rows NULL. */
bool plan_sweep_lead(PlanSweep *sweep, PlanSweepMeans means, GError **error);

/* For any other rank: works until rank 0 lets it go. */
void plan_sweep_serve(const PlanSweep *sweep, PlanRanks *ranks, unsigned threads);
/* In place of that, if it has no sweep. */
void plan_sweep_decline(PlanRanks *ranks, const GError *cause);
