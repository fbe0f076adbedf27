#include "models/collection.h"

#include "engine/log/query_file.h"
#include "models/sample.h"

static ModelSampleOptions sample_of(const ModelScenario *scenario)
{
    return scenario->work.generate.documents ? scenario->work.generate : MODEL_SAMPLE_DEFAULTS;
}

static bool open_index(ModelCollection *collection, const ModelScenario *scenario, GError **error)
{
    g_autoptr(GError) cause = NULL;
    collection->index = scenario->work.index ? engine_index_open(scenario->work.index, &cause)
                                             : model_sample_index(sample_of(scenario), &cause);
    const char *key = scenario->work.index ? "work.index" : "work.generate.documents";
    return collection->index || model_scenario_blame(scenario, key, cause, error);
}

static bool open_queries(ModelCollection *collection, const ModelScenario *scenario, GError **error)
{
    g_autoptr(GError) cause = NULL;
    const char *path = scenario->work.queries;
    collection->queries = path ? engine_query_log_read_for(path, scenario->work.match,
                                                           &collection->misencoded_line, &cause)
                               : model_sample_queries(sample_of(scenario));
    return collection->queries || model_scenario_blame(scenario, "work.queries", cause, error);
}

ModelCollection *model_collection_open(const ModelScenario *scenario, GError **error)
{
    g_autoptr(ModelCollection) collection = g_new0(ModelCollection, 1);
    if (!scenario->work.service.family &&
        (!open_index(collection, scenario, error) || !open_queries(collection, scenario, error)))
        return NULL;
    return g_steal_pointer(&collection);
}

void model_collection_free(ModelCollection *collection)
{
    g_clear_pointer(&collection->index, engine_index_free);
    g_clear_pointer(&collection->queries, engine_query_log_free);
    g_free(collection);
}
