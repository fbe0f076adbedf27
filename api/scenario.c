/* Simulating a cluster or a workflow. */
#include "api/parts.h"

#include "models/cluster/doubts.h"
#include "models/cluster/simulate.h"
#include "models/request.h"
#include "models/workflow/simulate.h"

/* Adds the settings that are no keys to `parameters`. If that is NULL, they are mistakes. */
static ModelScenario *read_scenario(const wpse_model *model, GPtrArray *parameters, GError **error)
{
    g_autoptr(GArray) overrides = g_array_new(false, false, sizeof(ModelOverride));
    for (char **each = (char **)model->settings->pdata; *each; each++) {
        if (parameters && model_setting_is_for_net(*each))
            g_ptr_array_add(parameters, *each);
        else
            g_array_append_vals(overrides, &(ModelOverride){*each, .flag = *each}, 1);
    }
    const char *seed = g_tree_lookup(model->options, "seed");
    g_autofree char *seeding = g_strconcat("run.seed=", seed, NULL);
    if (seed)
        g_array_append_vals(overrides, &(ModelOverride){seeding, .flag = seeding}, 1);
    return model_scenario_read(model->path, (const void *)overrides->data, overrides->len, error);
}

static void add_warnings(PlanRow *row, GPtrArray *warnings)
{
    for (unsigned i = 0; i < warnings->len; i++)
        g_ptr_array_add(row->warnings, g_strdup(warnings->pdata[i]));
}

static wpse_result *simulate_cluster(const ModelScenario *scenario, PetriExperiment run,
                                     const char *const *parameters, GError **error)
{
    g_autoptr(ModelCollection) collection = model_collection_open(scenario, error);
    ModelRunOptions options = {
        .threads = run.threads, .settings = parameters, .progress = run.progress, .data = run.data};
    g_autoptr(ModelResult) result =
        collection ? model_simulate(scenario, collection, options, error) : NULL;
    if (!result)
        return NULL;
    PlanRow *row = plan_row_of_cluster(scenario, result);
    add_warnings(row, scenario->warnings);
    g_auto(GStrv) doubts = model_list_doubts(scenario, result);
    for (char **doubt = doubts; *doubt; doubt++)
        g_ptr_array_add(row->warnings, g_strdup(*doubt));
    return api_result_new(row, result->outcome);
}

static wpse_result *simulate_workflow(const ModelScenario *scenario, PetriExperiment run,
                                      const char *const *parameters, GError **error)
{
    ModelWorkflowOptions options = {
        .threads = run.threads, .settings = parameters, .progress = run.progress, .data = run.data};
    g_autoptr(ModelWorkflowResult) result = model_workflow_simulate(scenario, options, error);
    if (!result)
        return NULL;
    PlanRow *row = plan_row_of_workflow(result);
    add_warnings(row, scenario->warnings);
    return api_result_new(row, result->outcome);
}

wpse_result *api_simulate_scenario(const wpse_model *model, GError **error)
{
    if (model->externs->len > 0) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s is a scenario, and externs are for a net on its own", model->path);
        return NULL;
    }
    PetriExperiment run;
    if (!api_read_options(model, false, &run, error))
        return NULL;
    g_autoptr(GPtrArray) parameters = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(ModelScenario) scenario = read_scenario(model, parameters, error);
    if (scenario && !scenario->cluster.net && parameters->len > 0) {
        /* The built-in net takes everything from the scenario, which can say what key was meant. */
        model_scenario_free(scenario);
        scenario = read_scenario(model, NULL, error);
    }
    if (!scenario)
        return NULL;
    return (scenario->is_workflow ? simulate_workflow : simulate_cluster)(
        scenario, run, (const char *const *)parameters->pdata, error);
}
