/* The documents and queries that a scenario runs on. */
#pragma once

#include "engine/index/index.h"
#include "engine/log/query_log.h"
#include "models/parts/traffic/classes.h"
#include "models/scenario.h"
#include "models/work.h"

/* Both are NULL with work.service. */
typedef struct {
    EngineIndex *index;
    EngineQueryLog *queries;
    unsigned misencoded_line; /* the first of the query file that is not UTF-8, or 0 */
    ModelLogPart
        class_logs[MODEL_MAX_CLASSES]; /* within `queries`; one without length is all of it */
} ModelCollection;

/* Opens or generates what the scenario names. If it names no work, generates the default sample. */
ModelCollection *model_collection_open(const ModelScenario *scenario, GError **error);
void model_collection_free(ModelCollection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelCollection, model_collection_free)

/* How many documents the scenario scales the collection to, or 0. Fails if that is past a limit. */
bool model_collection_scale(const ModelCollection *collection, const ModelScenario *scenario,
                            double *documents, GError **error);

/* The work of a collection that has an index, at the scenario's scale. Borrows the collection. */
ModelWork *model_collection_any_work(const ModelCollection *collection,
                                     const ModelScenario *scenario, GError **error);

/* Fails if the index does not fit the machines' disks. */
bool model_work_fits(ModelWork *work, const ModelScenario *scenario, GError **error);

/* Both of those. */
ModelWork *model_collection_work(const ModelCollection *collection, const ModelScenario *scenario,
                                 GError **error);
