/* The options of a run, from their texts. */
#include "api/parts.h"

#include "models/limits.h"

static bool read_amount(const char *text, unsigned dimensions, double *amount, GError **error)
{
    BaseQuantity quantity;
    if (!base_parse_quantity(text, dimensions, &quantity, error))
        return false;
    *amount = quantity.value;
    if (*amount == 0)
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "give more than zero");
    return *amount > 0;
}

static bool read_count(const char *text, unsigned most, unsigned *count, GError **error)
{
    guint64 whole = 0;
    bool is_read = base_parse_whole(text, 1, most, &whole, error);
    *count = (unsigned)whole;
    return is_read;
}

static bool read_option(const char *name, const char *text, bool is_net, PetriExperiment *run,
                        GError **error)
{
    enum { SEED, THREADS, FIRINGS, UNTIL, PRECISION, REPLICATIONS };
    static const char *const names[] = {"seed",      "threads",      "firings", "until",
                                        "precision", "replications", NULL};
    unsigned option;
    if (!base_parse_choice(name, names, &option, error))
        return false;
    if (!is_net && option > THREADS) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "it is for a net; a scenario has the keys run.queries, run.precision and "
                    "run.replications");
        return false;
    }
    switch (option) {
    case SEED:
        return base_parse_whole(text, 0, MODEL_MAX_SEED, &run->seed, error);
    case THREADS:
        return read_count(text, MODEL_MAX_THREADS, &run->threads, error);
    case FIRINGS:
        return base_parse_whole(text, 1, G_MAXINT64, &run->firings, error);
    case UNTIL:
        return read_amount(text, BASE_TIME | BASE_NUMBER, &run->until, error);
    case PRECISION:
        return read_amount(text, BASE_SHARE, &run->precision, error);
    default:
        return read_count(text, MODEL_MAX_REPLICATIONS, &run->replications, error);
    }
}

static bool pass_progress(SimProgress progress, void *data)
{
    const wpse_model *model = data;
    return !model->goes_on || model->goes_on(progress.done, model->watch_data);
}

bool api_read_options(const wpse_model *model, bool is_net, PetriExperiment *run, GError **error)
{
    *run = (PetriExperiment){.seed = 1,
                             .precision = MODEL_NET_PRECISION,
                             .progress = pass_progress,
                             .data = (void *)model};
    for (GTreeNode *each = g_tree_node_first(model->options); each; each = g_tree_node_next(each)) {
        const char *name = g_tree_node_key(each);
        if (!read_option(name, g_tree_node_value(each), is_net, run, error)) {
            g_prefix_error(error, "the option %s: ", name);
            return false;
        }
    }
    return true;
}
