#include "models/cluster/explorable.h"

#include "models/cluster/facts.h"
#include "models/cluster/nets.h"

struct ModelExplorable {
    ModelFactsOptions facts;
    PetriNet *net;
};

static bool refuse_timed(const ModelScenario *scenario, const char *key, const char *wanted,
                         GError **error)
{
    const ModelInput *input = model_scenario_input(scenario, key);
    return base_error_at(error, input->at, "%s is %s, and a timed graph needs %s", key, input->text,
                         wanted);
}

static bool check(const ModelScenario *scenario, bool timed, GError **error)
{
    if (scenario->is_workflow)
        return !timed || !model_workflow_is_random(&scenario->workflow) ||
               base_error_at(error, (BasePosition){.source = scenario->sources->pdata[0]},
                             "a timed graph needs constants for the times under workflow.job");
    if (!scenario->run.queries)
        return base_error_at(error, (BasePosition){scenario->sources->pdata[0], 0, 0},
                             "the queries have no end, and so have the states; give a few, as in "
                             "--set run.queries=2");
    if (scenario->machine.cold > 0)
        return model_scenario_refuse(scenario, "machine.cold", error,
                                     "a machine's warmth has endless states; give 0");
    if (scenario->machine.drift.spread > 0)
        return model_scenario_refuse(scenario, "machine.drift.spread", error,
                                     "a drifting speed has endless states; give 0");
    const SimFamily *service = scenario->work.service.family;
    if (timed && scenario->load.rate > 0 && !scenario->load.replay.file)
        return refuse_timed(scenario, "load.rate",
                            "users in its place, since Poisson arrivals are continuous", error);
    if (timed && service && service != sim_family_find("constant"))
        return refuse_timed(scenario, "work.service", "a constant", error);
    if (timed && scenario->costs.spread > 0)
        return refuse_timed(scenario, "costs.spread", "0", error);
    for (size_t i = 0; timed && i < scenario->load.classes.count; i++) {
        const ModelClass *kind = &scenario->load.classes.each[i];
        g_autofree char *key = g_strdup_printf("load.classes.%s.service", kind->name);
        if (kind->service.family && kind->service.family != sim_family_find("constant"))
            return refuse_timed(scenario, key, "a constant", error);
    }
    return !timed || scenario->load.think.mean == 0 ||
           refuse_timed(scenario, "load.think",
                        "0, since users start at a random point of their thinking", error);
}

ModelExplorable *model_explorable_new(const ModelScenario *scenario,
                                      const ModelCollection *collection,
                                      const char *const *settings, const PetriCondition *conditions,
                                      bool timed, GError **error)
{
    if (!check(scenario, timed, error))
        return NULL;
    g_autoptr(ModelExplorable) explorable = g_new0(ModelExplorable, 1);
    explorable->facts.scenario = scenario;
    explorable->facts.class_logs = collection->class_logs;
    if (collection->index) {
        explorable->facts.work = model_collection_work(collection, scenario, error);
        explorable->facts.log_length = engine_query_log_count(collection->queries);
        if (!explorable->facts.work)
            return NULL;
    }
    g_autoptr(GPtrArray) all = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    if (scenario->load.indexing.rate > 0)
        g_ptr_array_add(all, (char *)"most_batches=2");
    if (scenario->is_workflow)
        g_ptr_array_add(all, (char *)"audited=true");
    for (; settings && *settings; settings++)
        g_ptr_array_add(all, (char *)*settings);
    explorable->net = model_net_load_with(scenario, scenario->run.queries,
                                          (const char *const *)all->pdata, conditions, error);
    return explorable->net ? g_steal_pointer(&explorable) : NULL;
}

void model_explorable_free(ModelExplorable *explorable)
{
    g_clear_pointer(&explorable->net, petri_net_free);
    g_clear_pointer(&explorable->facts.work, model_work_free);
    g_free(explorable);
}

const PetriNet *model_explorable_net(const ModelExplorable *explorable)
{
    return explorable->net;
}

void *model_explorable_new_context(const ModelExplorable *explorable)
{
    return model_facts_new(explorable->facts);
}

void model_explorable_free_context(void *context)
{
    model_facts_free(context);
}
