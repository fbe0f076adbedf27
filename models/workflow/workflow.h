/* A scenario that indexes a web archive. docs/workflows.md has the keys, and
 * models/nets/workflow.tcpn the behaviour. */
#pragma once

#include "models/scenario/delay.h"

#include <glib.h>
#include <stdbool.h>

enum { MODEL_YES, MODEL_NO };

/* Sizes are in bytes, and speeds in bytes per second. A speed or a space of 0 has no limit. */
typedef struct {
    double size, file;
    guint64 drives, builders, fat_nodes, search_nodes;
    double drive_size, shard, storage, scratch, scratch_factor;
    double arrival, parse, build; /* of archive bytes */
    double network;               /* of text */
    double optimise, ship;        /* of index bytes */
    double text_share, index_share;
    double rescan;
    struct {
        ModelDelay wait, failure, repair;
        double limit, poll;
    } job;
    struct {
        double operation;
        unsigned cache, tracks; /* MODEL_YES or MODEL_NO */
    } database;
} ModelWorkflow;

/* As the net counts: in files that are all alike, and in the index of one. 0 is no limit. */
typedef struct {
    guint64 files;
    double file_bytes, index_bytes;
    guint64 shard, storage, scratch;
} ModelWorkflowCounts;

ModelWorkflowCounts model_workflow_counts(const ModelWorkflow *workflow);

/* The time of `bytes` at one of its speeds. */
static inline double model_time_at(double speed, double bytes)
{
    return speed > 0 ? bytes / speed : 0;
}

/* Whether two runs can differ. */
bool model_workflow_is_random(const ModelWorkflow *workflow);

/* The same with fewer and larger files, as far as that changes no time by much more than 1%. It
 * keeps at least `files` of them. */
ModelWorkflow model_workflow_coarsen(const ModelWorkflow *workflow, guint64 files);
