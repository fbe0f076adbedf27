/* The options of a run, from their texts. */
#include "api/parts.h"

#include "base/quantity.h"
#include "models/request.h"

static bool read_option(const char *name, const char *text, bool is_net, PetriExperiment *run,
                        GError **error)
{
    unsigned option;
    if (!base_parse_choice(name, model_option_names, &option, error))
        return false;
    if (!is_net && option > MODEL_OPTION_THREADS) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "it is for a net; a scenario has the keys run.queries, run.precision and "
                    "run.replications");
        return false;
    }
    return model_option_read(option, text, run, error);
}

static bool pass_progress(SimProgress progress, void *data)
{
    const wpse_model *model = data;
    return !model->goes_on || model->goes_on(progress.done, model->watch_data);
}

bool api_read_options(const wpse_model *model, bool is_net, PetriExperiment *run, GError **error)
{
    *run = model_default_experiment();
    run->progress = pass_progress;
    run->data = (void *)model;
    for (GTreeNode *each = g_tree_node_first(model->options); each; each = g_tree_node_next(each)) {
        const char *name = g_tree_node_key(each);
        if (!read_option(name, g_tree_node_value(each), is_net, run, error)) {
            g_prefix_error(error, "the option %s: ", name);
            return false;
        }
    }
    return true;
}
