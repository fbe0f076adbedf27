#include "tests/models/clusters.h"
#include "models/sample.h"

const char *const test_variants[] = {
    "cluster.mode=async;cluster.protocol=merge",
    "cluster.mode=async;cluster.protocol=ranker",
    "cluster.mode=sync;cluster.protocol=merge",
    "cluster.mode=sync;cluster.protocol=ranker",
    NULL,
};

ModelResult *test_cluster_with(const ModelCollection *collection, ModelRunOptions options,
                               const char *text, const char *sets)
{
    const ModelCollection none = {0};
    g_autoptr(ModelScenario) scenario = test_scenario(text, sets);
    g_autoptr(GError) error = NULL;
    ModelResult *result =
        model_simulate(scenario, collection ? collection : &none, options, &error);
    ASSERT_NO_ERROR(error);
    return result;
}

ModelResult *test_cluster(const char *text, const char *sets)
{
    return test_cluster_with(NULL, (ModelRunOptions){0}, text, sets);
}

ModelCollection *test_sample_collection(unsigned documents, unsigned queries)
{
    ModelSampleOptions sample = MODEL_SAMPLE_DEFAULTS;
    sample.documents = documents;
    sample.document_words = 20;
    sample.queries = queries;
    ModelCollection *collection = g_new0(ModelCollection, 1);
    collection->index = model_sample_index(sample, NULL);
    collection->queries = model_sample_queries(sample);
    return collection;
}

bool test_agrees(SimEstimate estimate, double exact, double share)
{
    return test_near(estimate.high - estimate.low, 0, share * exact) &&
           test_near(estimate.value, exact, estimate.high - estimate.low);
}

/* From the recurrence for his B. */
double test_erlang_c(int servers, double rate)
{
    double blocked = 1;
    for (int i = 1; i <= servers; i++)
        blocked = rate * blocked / (i + rate * blocked);
    return blocked / (1 - rate / servers * (1 - blocked));
}

double test_mmc_response(int servers, double rate)
{
    return 1 + test_erlang_c(servers, rate) / (servers - rate);
}
