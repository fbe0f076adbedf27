/* Classes of queries, each with its share of the arrivals and perhaps its own work. */
#pragma once

#include "engine/log/query_log.h"
#include "models/parts/traffic/load.h"

/* The stretch of a collection's log that a class replays. */
typedef struct {
    size_t start, length;
} ModelLogPart;

/* The class of the query with this number. It depends on nothing but the arguments. */
size_t model_class_of(ModelClasses classes, const SimRandom *stream, uint64_t number);

/* Whether there are classes, and none of them takes its queries from work.queries. */
bool model_classes_all_have_logs(ModelClasses classes);

/* Appends the classes' own logs to `log`, which holds work.queries, and says where each class's
 * queries are. */
bool model_classes_add_logs(const ModelScenario *scenario, EngineQueryLog *log,
                            ModelLogPart parts[static MODEL_MAX_CLASSES], GError **error);
