/* A workflow's progress over time. */
#pragma once

#include "models/workflow/counters.h"
#include "models/workflow/workflow.h"

enum { MODEL_MILESTONES = 500 }; /* each share is right to one part in about so many */

typedef struct {
    double time_s;
    double indexed, searchable; /* shares of the archive */
    double stored_bytes;
} ModelMilestone;

typedef struct {
    ModelWorkflowCounts counts;
    GArray *milestones;  /* in order, from that at time 0 */
    size_t shards;       /* that have been seen to become searchable */
    double shards_files; /* and their files */
} ModelCourse;

/* Adds the shards that became searchable since the last call, each at its time, and the present. */
void model_course_catch_up(ModelCourse *course, ModelCounters counters);

/* If files were indexed twice, this makes the shares those of all that was indexed. */
void model_course_end(const ModelCourse *course);
