#include "models/request.h"

#include "base/quantity.h"
#include "models/limits.h"
#include "models/scenario/keys.h"
#include "petri/pnml/translate.h"

#include <string.h>

bool model_path_is_net(const char *path, bool *is_net, GError **error)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    *is_net = g_str_has_suffix(name, ".tcpn") || petri_pnml_is_path(name);
    if (*is_net || g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".yml"))
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%s: a model is a scenario (.yaml) or a net (.tcpn, .pnml or .xml)", path);
    return false;
}

bool model_setting_is_for_net(const char *setting)
{
    g_autofree char *name = g_strstrip(g_strndup(setting, strcspn(setting, "=")));
    return !strchr(name, '.') && !model_key_find(name);
}

const char *const model_option_names[] = {"seed",      "threads",      "firings", "until",
                                          "precision", "replications", NULL};

PetriExperiment model_default_experiment(void)
{
    return (PetriExperiment){.seed = 1, .precision = MODEL_NET_PRECISION};
}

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

static bool read_precision(const char *text, double *precision, GError **error)
{
    if (!read_amount(text, BASE_SHARE | BASE_NUMBER, precision, error))
        return false;
    if (*precision >= MODEL_MIN_PRECISION && *precision <= MODEL_MAX_PRECISION)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "give from %g%% to %g%%",
                100 * MODEL_MIN_PRECISION, 100 * MODEL_MAX_PRECISION);
    return false;
}

static bool read_count(const char *text, unsigned most, unsigned *count, GError **error)
{
    guint64 whole = 0;
    bool is_read = base_parse_whole(text, 1, most, &whole, error);
    *count = (unsigned)whole;
    return is_read;
}

bool model_option_read(ModelOption option, const char *text, PetriExperiment *run, GError **error)
{
    switch (option) {
    case MODEL_OPTION_SEED:
        return base_parse_whole(text, 0, MODEL_MAX_SEED, &run->seed, error);
    case MODEL_OPTION_THREADS:
        return read_count(text, MODEL_MAX_THREADS, &run->threads, error);
    case MODEL_OPTION_FIRINGS:
        return base_parse_whole(text, 1, G_MAXINT64, &run->firings, error);
    case MODEL_OPTION_UNTIL:
        return read_amount(text, BASE_TIME | BASE_NUMBER, &run->until, error);
    case MODEL_OPTION_PRECISION:
        return read_precision(text, &run->precision, error);
    default:
        return read_count(text, MODEL_MAX_REPLICATIONS, &run->replications, error);
    }
}
