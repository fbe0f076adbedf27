/* Simulating a net on its own. */
#include "api/parts.h"

#include "petri/load.h"

static bool has_one_end(const wpse_model *model, const PetriNet *net, PetriExperiment run,
                        GError **error)
{
    const char *other = run.firings     ? "the option firings"
                        : run.until > 0 ? "the option until"
                        : net->final    ? "the net's \"final\""
                                        : NULL;
    if (!other || !g_tree_lookup(model->options, "precision"))
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "the option precision and %s both say when to stop; keep one", other);
    return false;
}

wpse_result *api_simulate_net(const wpse_model *model, GError **error)
{
    PetriExperiment run;
    if (!api_read_options(model, true, &run, error))
        return NULL;
    PetriLoadOptions options = {.settings = (const char *const *)model->settings->pdata,
                                .externs = (const void *)model->externs->data};
    g_autoptr(PetriNet) net = petri_net_load(model->path, &options, error);
    if (!net || !has_one_end(model, net, run, error))
        return NULL;
    run.new_context = model->new_state;
    run.free_context = model->free_state;
    run.context_data = model->state_data;
    g_autoptr(PetriResult) result = petri_experiment_run(net, run, error);
    return result ? api_result_new(plan_row_of_net(net, result), result->outcome) : NULL;
}
