#include "models/workflow/course.h"

#include <math.h>

static ModelMilestone last_of(const ModelCourse *course)
{
    return g_array_index(course->milestones, ModelMilestone, course->milestones->len - 1);
}

static void add(const ModelCourse *course, double time_s, double indexed, double searchable)
{
    double files = (double)course->counts.files;
    ModelMilestone last = last_of(course);
    ModelMilestone next = {time_s, fmax(indexed / files, last.indexed), searchable / files,
                           fmax(indexed - searchable, 0) * course->counts.index_bytes};
    if (next.time_s > last.time_s || next.indexed > last.indexed ||
        next.searchable > last.searchable)
        g_array_append_val(course->milestones, next);
}

/* What was stored just before it left includes the files that were then being built. */
static void add_shard(ModelCourse *course, ModelCounters counters)
{
    size_t shard = course->shards++;
    double before = course->shards_files;
    course->shards_files += model_counter_at(counters, "shard_size", shard);
    double rise = course->shards_files / (double)course->counts.files - last_of(course).searchable;
    if (shard > 0 && rise < 1.0 / MODEL_MILESTONES)
        return;
    double time_s = model_counter_at(counters, "searchable_at", shard);
    double indexed = fmin(before + model_counter_at(counters, "stored_before", shard),
                          model_counter(counters, "indexed"));
    add(course, time_s, indexed, before);
    add(course, time_s, indexed, course->shards_files);
}

void model_course_catch_up(ModelCourse *course, ModelCounters counters)
{
    while (course->shards < model_counter_keys(counters, "shard_size"))
        add_shard(course, counters);
    double indexed = model_counter(counters, "indexed"), files = (double)course->counts.files;
    if (indexed / files > last_of(course).indexed ||
        course->shards_files / files > last_of(course).searchable)
        add(course, petri_simulation_now(counters.simulation), indexed, course->shards_files);
}

void model_course_end(const ModelCourse *course)
{
    double whole = fmax(last_of(course).indexed, 1);
    for (unsigned i = 0; i < course->milestones->len; i++) {
        g_array_index(course->milestones, ModelMilestone, i).indexed /= whole;
        g_array_index(course->milestones, ModelMilestone, i).searchable /= whole;
    }
}
