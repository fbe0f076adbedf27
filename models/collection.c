#include "models/collection.h"

#include "base/quantity.h"
#include "engine/log/query_file.h"
#include "models/cache/storage.h"
#include "models/limits.h"
#include "models/sample.h"
#include "models/scale/steps.h"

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
    if (model_classes_all_have_logs(scenario->load.classes)) {
        collection->queries = engine_query_log_new();
        return true;
    }
    collection->queries = path ? engine_query_log_read_for(path, scenario->work.match,
                                                           &collection->misencoded_line, &cause)
                               : model_sample_queries(sample_of(scenario));
    return collection->queries || model_scenario_blame(scenario, "work.queries", cause, error);
}

ModelCollection *model_collection_open(const ModelScenario *scenario, GError **error)
{
    g_autoptr(ModelCollection) collection = g_new0(ModelCollection, 1);
    if (!scenario->work.service.family && !scenario->is_workflow &&
        (!open_index(collection, scenario, error) || !open_queries(collection, scenario, error) ||
         !model_classes_add_logs(scenario, collection->queries, collection->class_logs, error)))
        return NULL;
    double documents;
    if (collection->index && !model_collection_scale(collection, scenario, &documents, error))
        return NULL;
    return g_steal_pointer(&collection);
}

void model_collection_free(ModelCollection *collection)
{
    g_clear_pointer(&collection->index, engine_index_free);
    g_clear_pointer(&collection->queries, engine_query_log_free);
    g_free(collection);
}

/* A query's table has a row for each piece, and a list can be as long as the collection. */
static bool check_pieces(const ModelScenario *scenario, double documents, GError **error)
{
    EngineSearchOptions options = model_scenario_search_options(scenario);
    double most = (double)model_first_piece(&options) * MODEL_MAX_SCALED_PIECES;
    if (options.protocol != ENGINE_PROTOCOL_RANKER || !options.fixed_pieces || documents <= most)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "with fixed pieces a query could take over %s requests; raise work.K, or use "
                "work.pieces: doubling",
                base_format_count(MODEL_MAX_SCALED_PIECES).text);
    return false;
}

bool model_collection_scale(const ModelCollection *collection, const ModelScenario *scenario,
                            double *documents, GError **error)
{
    g_autoptr(GError) cause = NULL;
    const EngineSummary *sample = engine_index_summary(collection->index);
    return (model_target_documents(scenario->work.scale_to, sample, documents, &cause) &&
            check_pieces(scenario, *documents, &cause)) ||
           model_scenario_blame(scenario, "work.scale_to", cause, error);
}

ModelWork *model_collection_any_work(const ModelCollection *collection,
                                     const ModelScenario *scenario, GError **error)
{
    ModelWorkOptions options = {.search = model_scenario_search_options(scenario),
                                .lists_pages = scenario->machine.ram > 0};
    if (!model_collection_scale(collection, scenario, &options.documents, error))
        return NULL;
    return model_work_new(collection->index, collection->queries, options, error);
}

bool model_work_fits(ModelWork *work, const ModelScenario *scenario, GError **error)
{
    return scenario->machine.disk.size == 0 ||
           model_storage_check(scenario, model_work_partition_size(work), error);
}

ModelWork *model_collection_work(const ModelCollection *collection, const ModelScenario *scenario,
                                 GError **error)
{
    g_autoptr(ModelWork) work = model_collection_any_work(collection, scenario, error);
    return work && model_work_fits(work, scenario, error) ? g_steal_pointer(&work) : NULL;
}
