/* The threads of one process, each simulating a point at a time from one stock of work. */
#pragma once

#include "plan/sweep/sweep.h"

typedef struct PlanCrew PlanCrew;

typedef struct {
    size_t point;
    unsigned threads;
    PlanRow *row; /* once it is done, this or the error */
    GError *error;
} PlanTask;

void plan_task_free(PlanTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanTask, plan_task_free)

/* Borrows `sweep`, and leaves its rows alone. */
PlanCrew *plan_crew_new(const PlanSweep *sweep, unsigned threads);
/* Stops the points that are under way, and drops them. */
void plan_crew_free(PlanCrew *crew);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanCrew, plan_crew_free)

/* Starts a point, whose replications may take so many threads. */
void plan_crew_give(PlanCrew *crew, size_t point, unsigned threads);
/* A task that is done, or NULL if none is within the time. */
PlanTask *plan_crew_take(PlanCrew *crew, gulong wait_us);
