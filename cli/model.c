#include "cli/model.h"

#include "cli/command.h"
#include "cli/output.h"
#include "cli/ranking.h"
#include "models/cluster/facts.h"
#include "models/cluster/nets.h"
#include "models/request.h"
#include "petri/load.h"

#include <string.h>

/* The comment lets a profile replace the value. */
static const char built_in_scenario[] = "cluster: {protocol: ranker, p: 8}\n"
                                        "costs: {l: 20 us}  # assumed\n"
                                        "run: {queries: 10000, replications: 2}\n";

typedef struct {
    const char *flag, *key, *value;
} ShortForm;

typedef struct {
    ShortForm each[7];
} ShortForms;

static ShortForms short_forms(const CliModelOptions *options)
{
    return (ShortForms){{
        {"-n", "cluster.n", options->n},
        {"-k", "cluster.k", options->k},
        {"-p", "cluster.p", options->p},
        {"--mode", "cluster.mode", options->mode},
        {"--protocol", "cluster.protocol", options->protocol},
        {"--net", "cluster.net", options->net},
        {"--seed", "run.seed", options->seed},
    }};
}

void cli_model_options_clear(CliModelOptions *options)
{
    ShortForms forms = short_forms(options);
    for (size_t i = 0; i < G_N_ELEMENTS(forms.each); i++)
        g_free((char *)forms.each[i].value);
    g_strfreev(options->set);
}

bool cli_model_kind(const char *path, CliModelKind *kind, GError **error)
{
    bool is_net = false;
    bool is_model = !path || model_path_is_net(path, &is_net, error);
    *kind = is_net ? CLI_NET : CLI_SCENARIO;
    return is_model;
}

/* What is no assignment is left to the scenario, which says so. */
static bool is_for_the_net(const char *setting)
{
    return strchr(setting, '=') && model_setting_is_for_net(setting);
}

GStrv cli_net_settings(const CliModelOptions *options)
{
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    for (char **each = options->set; each && *each; each++) {
        if (is_for_the_net(*each))
            g_strv_builder_add(settings, *each);
    }
    return g_strv_builder_end(settings);
}

bool cli_model_sets(const CliModelOptions *options, const char *prefix)
{
    ShortForms forms = short_forms(options);
    bool sets = false;
    for (size_t i = 0; i < G_N_ELEMENTS(forms.each); i++)
        sets |= forms.each[i].value && g_str_has_prefix(forms.each[i].key, prefix);
    for (char **each = options->set; each && *each; each++)
        sets |= g_str_has_prefix(*each, prefix);
    return sets;
}

static void clear_override(void *override)
{
    g_free((char *)((ModelOverride *) override)->assignment);
    g_free((char *)((ModelOverride *) override)->flag);
}

/* Takes the texts. */
static void add_override(GArray *overrides, const char *assignment, const char *flag)
{
    g_array_append_vals(overrides, &(ModelOverride){assignment, .flag = flag}, 1);
}

GArray *cli_model_overrides(const CliModelOptions *options, bool undotted_too)
{
    GArray *overrides = g_array_new(FALSE, FALSE, sizeof(ModelOverride));
    g_array_set_clear_func(overrides, clear_override);
    for (char **each = options->set; each && *each; each++) {
        if (undotted_too || !is_for_the_net(*each))
            add_override(overrides, g_strdup(*each), NULL);
    }
    ShortForms forms = short_forms(options);
    for (size_t i = 0; i < G_N_ELEMENTS(forms.each); i++) {
        ShortForm form = forms.each[i];
        if (form.value)
            add_override(overrides, g_strconcat(form.key, "=", form.value, NULL),
                         g_strconcat(form.flag, " ", form.value, NULL));
    }
    return overrides;
}

static ModelScenario *read_with(const char *path, const CliModelOptions *options,
                                const char *variant, bool undotted_too, GError **error)
{
    g_autoptr(GArray) overrides = cli_model_overrides(options, undotted_too);
    const ModelOverride *list = (const void *)overrides->data;
    if (path)
        return model_scenario_read(path, list, overrides->len, error);
    g_autofree char *text = g_strconcat(built_in_scenario, variant ? variant : CLI_LOW_LOAD, NULL);
    return model_scenario_read_built_in("the built-in scenario", text, list, overrides->len, error);
}

/* Only loading a net shows what it includes. If that fails, the command soon says why. A pipe
 * can be read only once. */
static bool claim_own_net(const ModelScenario *scenario, GStrv settings, GError **error)
{
    if (!g_file_test(scenario->cluster.net, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autoptr(PetriNet) net = model_net_load(scenario, 1, (const char *const *)settings, NULL);
    return !net || cli_claim_inputs(net->files, error);
}

ModelScenario *cli_read_scenario(const char *path, const CliModelOptions *options,
                                 const char *variant, GError **error)
{
    g_autoptr(ModelScenario) scenario = read_with(path, options, variant, false, error);
    g_auto(GStrv) for_the_net = cli_net_settings(options);
    if (!scenario || !cli_claim_input(path, error) || !cli_claim_inputs(scenario->files, error))
        return NULL;
    if (scenario->cluster.net && !claim_own_net(scenario, for_the_net, error))
        return NULL;
    if (scenario->cluster.net || !for_the_net[0])
        return g_steal_pointer(&scenario);
    /* The built-in net takes everything from the scenario, which can say what key was meant. */
    return read_with(path, options, variant, true, error);
}

ModelCollection *cli_open_collection(const ModelScenario *scenario, GError **error)
{
    cli_warn_of_all(scenario->warnings);
    ModelCollection *collection = model_collection_open(scenario, error);
    if (collection)
        cli_warn_of_encoding(scenario->work.queries, collection->misencoded_line);
    if (collection && collection->queries && scenario->work.queries &&
        scenario->work.match == ENGINE_MATCH_BOOLEAN)
        cli_warn_of_boolean_log(scenario->work.queries, collection->queries);
    return collection;
}

bool cli_options_suit_net(const CliModelOptions *options, GError **error)
{
    ShortForms forms = short_forms(options);
    for (size_t i = 0; i < G_N_ELEMENTS(forms.each); i++) {
        if (forms.each[i].value && g_str_has_prefix(forms.each[i].key, "cluster.")) {
            cli_misuse(error, "%s is for a scenario; a net's parameters are set with --set NAME=%s",
                       forms.each[i].flag, forms.each[i].value);
            return false;
        }
    }
    return true;
}

PetriNet *cli_read_net_with(const char *path, const CliModelOptions *options,
                            const PetriCondition *conditions, GError **error)
{
    if (!cli_options_suit_net(options, error))
        return NULL;
    PetriLoadOptions load = {(const char *const *)options->set, model_externs, NULL, conditions};
    g_autoptr(PetriNet) net = petri_net_load(path, &load, error);
    return net && cli_claim_inputs(net->files, error) ? g_steal_pointer(&net) : NULL;
}

PetriNet *cli_read_net(const char *path, const CliModelOptions *options, GError **error)
{
    return cli_read_net_with(path, options, NULL, error);
}

bool cli_net_stands_alone(const PetriNet *net, GError **error)
{
    if (net->externs->len > 0)
        g_set_error(
            error, BASE_ERROR, BASE_ERROR_INPUT,
            "%s calls the cluster's functions, so it runs with a scenario: %s SCENARIO --net %s",
            net->path, g_get_prgname(), net->path);
    return net->externs->len == 0;
}
