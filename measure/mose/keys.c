#include "measure/mose/keys.h"

#include "config.h"

/* One that ends with a dot stands for all under it. */
static const char *const honoured[] = {"cluster.mode",
                                       "cluster.protocol",
                                       "cluster.n",
                                       "cluster.k",
                                       "cluster.p",
                                       "cluster.queue",
                                       "work.index",
                                       "work.queries",
                                       "work.generate.",
                                       "work.top",
                                       "work.match",
                                       "work.algorithm",
                                       "work.ranking",
                                       "work.filter.",
                                       "work.K",
                                       "work.pieces",
                                       "work.service",
                                       "work.service_draw",
                                       "work.service_partitions",
                                       "work.rounds",
                                       "load.rate",
                                       "load.users",
                                       "load.think",
                                       "run.queries",
                                       "run.seed",
                                       NULL};

/* These describe the model or a simulation of it, and not the system. */
static const char *const ignored[] = {"costs.",
                                      "machine.",
                                      "plan.",
                                      "profile",
                                      "cluster.machines",
                                      "cluster.placement",
                                      "cluster.broker_placement",
                                      "cluster.threads",
                                      "run.",
                                      NULL};

static bool is_among(const char *key, const char *const *names)
{
    for (; *names; names++) {
        if (g_str_has_suffix(*names, ".") ? g_str_has_prefix(key, *names)
                                          : g_str_equal(key, *names))
            return true;
    }
    return false;
}

static bool check_units(const ModelScenario *scenario, GError **error)
{
    static const char *const keys[] = {"load.rate", "work.service", "load.think"};
    const bool has_time[] = {scenario->load.rate > 0, scenario->work.service.mean > 0,
                             scenario->load.think.mean > 0};
    for (size_t i = 0; scenario->units != MODEL_SECONDS && i < G_N_ELEMENTS(keys); i++) {
        if (has_time[i])
            return model_scenario_refuse(scenario, keys[i], error,
                                         "is in cost units, and a real cluster runs in seconds; "
                                         "give units, as in 200/s or 5 ms");
    }
    return true;
}

bool measure_check_keys(const ModelScenario *scenario, GError **error)
{
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        if (input->origin == MODEL_ASSUMED)
            continue;
        if (g_str_equal(input->key, "cluster.threads") && scenario->cluster.threads != 1)
            return model_scenario_refuse(scenario, input->key, error,
                                         "cannot be measured: a real searcher has one thread");
        if (!is_among(input->key, honoured) && !is_among(input->key, ignored))
            return model_scenario_refuse(scenario, input->key, error,
                                         "cannot be measured: the real cluster has no such thing; "
                                         "leave it out, or use wpse simulate");
    }
    return check_units(scenario, error);
}

void measure_list_inputs(const ModelScenario *scenario, MeasureResult *result)
{
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        const char *path = g_str_equal(input->key, "work.index")     ? scenario->work.index
                           : g_str_equal(input->key, "work.queries") ? scenario->work.queries
                                                                     : NULL;
        g_autofree char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;
        if (is_among(input->key, honoured))
            measure_result_set_input(result, input->key, path ? absolute : input->text,
                                     input->origin);
    }
}

char *measure_digest(const ModelScenario *scenario, const ModelCollection *collection)
{
    g_autoptr(GString) text = g_string_new(PACKAGE_STRING "\n");
    model_scenario_append_inputs(scenario, honoured, text);
    if (collection->index) {
        const EngineSummary *index = engine_index_summary(collection->index);
        g_string_append_printf(
            text, "%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
            (guint64)index->documents, (guint64)index->terms, (guint64)index->postings);
        for (size_t i = 0; i < engine_query_log_count(collection->queries); i++)
            g_string_append(text, engine_query_log_at(collection->queries, i).text);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

MeasureRole measure_role_of(const ModelScenario *scenario, int rank)
{
    if (rank == 0)
        return MEASURE_GENERATOR;
    return rank == measure_brokers_rank(scenario, measure_replica_of(scenario, rank))
               ? MEASURE_BROKERS
               : MEASURE_SEARCHERS;
}

char *measure_describe_rank(const ModelScenario *scenario, int rank)
{
    uint32_t replica = measure_replica_of(scenario, rank);
    int searcher = rank - measure_brokers_rank(scenario, replica);
    return searcher == 0 ? g_strdup_printf("rank %d (the brokers of replica %u)", rank, replica + 1)
                         : g_strdup_printf("rank %d (searcher %d of replica %u)", rank, searcher,
                                           replica + 1);
}
