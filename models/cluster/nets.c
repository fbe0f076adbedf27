#include "models/cluster/nets.h"

#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/workflow/settings.h"

#include <string.h>

static GPtrArray *scenario_settings(const ModelScenario *scenario, uint64_t queries)
{
    GPtrArray *settings = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    if (scenario->is_workflow) {
        model_workflow_set_parameters(&scenario->workflow, settings);
        return settings;
    }
    bool merges = scenario->cluster.protocol == ENGINE_PROTOCOL_MERGE;
    model_set_text(settings, "mode", scenario->cluster.mode == MODEL_SYNC ? "sync" : "async");
    model_set_text(settings, "protocol", merges ? "merge" : "ranker");
    model_set_whole(settings, "n", (int64_t)scenario->cluster.n);
    model_set_whole(settings, "k", (int64_t)scenario->cluster.k);
    model_set_whole(settings, "p", (int64_t)scenario->cluster.p);
    model_set_real(settings, "F", scenario->costs.F);
    model_set_real(settings, "R", scenario->costs.R);
    model_set_real(settings, "l", scenario->costs.l);
    model_set_real(settings, "barrier", scenario->costs.barrier);
    model_set_real(settings, "rate", scenario->load.users ? 1 : scenario->load.rate);
    model_set_whole(settings, "users", (int64_t)scenario->load.users);
    model_set_whole(settings, "queries", (int64_t)queries);
    model_set_bool(settings, "indexed", !scenario->work.service.family);
    model_set_whole(settings, "rounds", (int64_t)MAX(scenario->work.rounds, 1));
    for (const ModelPart *const *part = model_parts; *part; part++) {
        if ((*part)->set_parameters)
            (*part)->set_parameters(scenario, settings);
    }
    return settings;
}

static void append_externs(GArray *all, const PetriExtern *externs)
{
    for (; externs && externs->name; externs++)
        g_array_append_val(all, *externs);
}

static PetriExtern *gather_externs(void)
{
    GArray *all = g_array_new(TRUE, TRUE, sizeof(PetriExtern));
    append_externs(all, model_externs);
    for (const ModelPart *const *part = model_parts; *part; part++)
        append_externs(all, (*part)->externs);
    return (PetriExtern *)(void *)g_array_free(all, FALSE);
}

/* The engine and the report read the scenario, so the net must not be told anything else. */
static bool add_own_setting(GPtrArray *settings, unsigned from_scenario, const char *setting,
                            GError **error)
{
    int length = (int)strcspn(setting, "= ");
    for (unsigned i = 0; i < from_scenario; i++) {
        const char *taken = settings->pdata[i];
        if (strncmp(taken, setting, (size_t)length) == 0 && taken[length] == '=') {
            g_set_error(error, BASE_ERROR, BASE_ERROR_USAGE,
                        "--set %s: the scenario sets \"%.*s\"; give its whole key, as in cluster.p",
                        setting, length, setting);
            return false;
        }
    }
    g_ptr_array_add(settings, g_strdup(setting));
    return true;
}

static bool is_observed(const PetriNet *net, unsigned monitor)
{
    g_autoptr(GPtrArray) found = petri_net_observations(net, monitor);
    return found->len > 0;
}

static bool has_monitor(const PetriNet *net, const char *name, GError **error)
{
    int number = petri_net_find_monitor(net, name);
    if (number >= 0 && is_observed(net, (unsigned)number))
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: a cluster's net must observe \"%s\"",
                net->path, name);
    return false;
}

PetriNet *model_net_load_with(const ModelScenario *scenario, uint64_t queries,
                              const char *const *settings, const PetriCondition *conditions,
                              GError **error)
{
    g_autoptr(GPtrArray) all = scenario_settings(scenario, queries);
    for (unsigned from_scenario = all->len; settings && *settings; settings++) {
        if (!add_own_setting(all, from_scenario, *settings, error))
            return NULL;
    }
    const char *own = scenario->cluster.net;
    g_autofree PetriExtern *externs = gather_externs();
    PetriLoadOptions options = {(const char *const *)all->pdata, externs, own ? NULL : model_nets,
                                conditions};
    const char *built_in = scenario->is_workflow ? MODEL_WORKFLOW_NET : MODEL_MAIN_NET;
    g_autoptr(PetriNet) net = petri_net_load(own ? own : built_in, &options, error);
    if (!net || (!scenario->is_workflow &&
                 (!has_monitor(net, "latency", error) || !has_monitor(net, "backlog", error))))
        return NULL;
    petri_arena_own(net->arena, g_steal_pointer(&externs), g_free);
    return g_steal_pointer(&net);
}

PetriNet *model_net_load(const ModelScenario *scenario, uint64_t queries,
                         const char *const *settings, GError **error)
{
    return model_net_load_with(scenario, queries, settings, NULL, error);
}
