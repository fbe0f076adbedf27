/* One cluster that a plan could buy, and what is known of it. */
#pragma once

#include "plan/target.h"

/* A row of the catalogue and a point of the grid. */
typedef struct {
    uint32_t machine, point;
} PlanChoice;

/* What a judgement rests on. */
typedef enum {
    PLAN_UNTRIED, /* nothing, since a cheaper one will do or the search was interrupted */
    PLAN_VIABLE,  /* no bound rules it out, and it has not been simulated */

    /* These fail without a simulation: */
    PLAN_IMPOSSIBLE, /* its keys contradict each other */
    PLAN_WASTEFUL,   /* it has idle machines, and the same cluster without them is a candidate */
    PLAN_FRAGILE,    /* the machines that are down leave no way to answer */
    PLAN_TOO_LARGE,  /* the index does not fit the disks */
    PLAN_TOO_BUSY,   /* the cores, or the searchers' threads, have too much to do */
    PLAN_TOO_FEW_BROKERS,
    PLAN_TOO_SLOW, /* even when it is idle */

    PLAN_UNRUNNABLE, /* its simulation failed, so nothing can be said */
    PLAN_SIMULATED,
    PLAN_GROUNDS,
} PlanGround;

typedef struct {
    PlanGround ground;
    PlanJudgement judgement; /* PLAN_CLOSE until there is a reason for another */
    char *message;           /* if it is impossible or unrunnable */

    /* What is furthest past its limit, or else nearest to it: the measure, or PLAN_MEASURES if it
     * is none of those, and its value over that limit. An overload is the load over the capacity,
     * and a bound gives the least that the value can be. */
    PlanMeasure measure;
    double value, excess;

    /* Of its last run: */
    PlanMeasures measures;
    ModelResource bottleneck;
    unsigned level; /* each is four times as long as the one before */
    uint64_t queries, firings;
    bool is_fresh;      /* it was on seeds that played no part in the search */
    bool is_all_up;     /* it had no machine down, though the plan has */
    bool is_other_loss; /* it had the kind of loss that seemed the less harmful */
    bool is_final;      /* a longer one is not worth its time */
} PlanFinding;

typedef struct {
    PlanChoice choice;
    guint64 n, k, p; /* all zero if it is impossible */
    ModelMode mode;
    uint32_t machines;
    double price; /* in all, over the plan's years */
    PlanFinding finding;
} PlanCandidate;

/* They may still differ in how the machines are used. */
static inline bool plan_is_same_purchase(const PlanCandidate *one, const PlanCandidate *other)
{
    return one->choice.machine == other->choice.machine && one->machines == other->machines;
}

static inline bool plan_is_ruled_out(const PlanFinding *finding)
{
    return finding->ground >= PLAN_IMPOSSIBLE && finding->ground <= PLAN_TOO_SLOW;
}
