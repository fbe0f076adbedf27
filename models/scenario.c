/* Reading goes text -> tree (yaml.c) -> a setting per key (settings.c) -> fields (values.c), led by
 * the table in keys.c, and ends with the rules between keys (rules.c). */
#include "models/scenario.h"

#include "base/file.h"
#include "models/limits.h"
#include "models/scenario/profiles.h"
#include "models/scenario/rules.h"
#include "models/scenario/settings.h"
#include "models/scenario/values.h"

#include <string.h>

typedef struct {
    ModelScenario *scenario;
    const BaseSource *source;
    const char *folder;
    ModelOrigin origin; /* of the values in the source */
    const ModelSettings *settings;
    ModelUnitsSeen units;
} Reader;

static bool read_value(Reader *reader, const ModelKey *key, ModelInput input, const char *folder,
                       GError **error)
{
    ModelScenario *scenario = reader->scenario;
    input.text = model_scenario_keep(scenario, g_strdup(input.text));
    g_array_append_val(scenario->inputs, input);
    ModelValue value = {key, input, folder, scenario, &reader->units};
    return key->read(&value, (char *)scenario + key->offset, error);
}

/* The value must be right in itself, but leaves no mark on the scenario or its units. */
static bool read_unused(Reader *reader, const ModelKey *key, ModelInput input, const char *reason,
                        GError **error)
{
    ModelScenario scratch = *reader->scenario;
    ModelUnitsSeen units = {0};
    ModelValue value = {key, input, NULL, &scratch, &units};
    model_scenario_warn(reader->scenario, input.at, "%s %s", key->name, reason);
    return key->read(&value, (char *)&scratch + key->offset, error);
}

const char *model_origin_name(ModelOrigin origin)
{
    static const char *const names[] = {
        [MODEL_GIVEN] = "given", [MODEL_ASSUMED] = "assumed", [MODEL_MEASURED] = "measured"};
    return names[origin];
}

/* A line may end with the comment "# assumed" or "# measured". */
static ModelOrigin origin_of(const Reader *reader, const ModelSetting *setting)
{
    if (setting->profile)
        return MODEL_MEASURED;
    if (setting->overridden)
        return MODEL_GIVEN;
    if (model_setting_is_marked(setting, "# measured"))
        return MODEL_MEASURED;
    return model_setting_is_marked(setting, "# assumed") ? MODEL_ASSUMED : reader->origin;
}

static bool read_text(Reader *reader, const ModelKey *key, const ModelSetting *setting,
                      const char *text, GError **error)
{
    ModelInput input = {key->name, text, origin_of(reader, setting), setting->node->at};
    const ModelNeed *unmet = model_settings_unmet_need(reader->settings, key);
    if (unmet && unmet->lenient)
        return read_unused(reader, key, input, unmet->reason, error);
    const char *folder = setting->profile ? setting->profile : reader->folder;
    return read_value(reader, key, input, setting->is_flag ? NULL : folder, error);
}

/* Whether only a comma stands between them, as in 1,200. */
static bool are_close(const ModelNode *first, const ModelNode *second)
{
    return first->at.line == second->at.line &&
           first->at.column + first->length + 1 == second->at.column;
}

/* NULL unless it is a list of texts. */
static char *list_text(const ModelNode *node)
{
    if (node->kind != MODEL_NODE_LIST)
        return NULL;
    g_autoptr(GString) text = g_string_new("[");
    for (unsigned i = 0; i < node->children->len; i++) {
        const ModelNode *item = node->children->pdata[i];
        if (!item->text)
            return NULL;
        if (i > 0)
            g_string_append(text, are_close(node->children->pdata[i - 1], item) ? "," : ", ");
        g_string_append(text, item->text);
    }
    return g_strconcat(text->str, "]", NULL);
}

static bool read_setting(Reader *reader, const ModelKey *key, const ModelSetting *setting,
                         GError **error)
{
    const ModelNode *node = setting->node;
    if (!node)
        return true;
    g_autofree char *list = key->takes_list ? list_text(node) : NULL;
    if (list)
        return read_text(reader, key, setting, list, error);
    if (!node->text && key->takes_list) {
        base_error_at(error, node->at, "%s takes one value or a plain list, such as [1, 2]",
                      key->name);
    } else if (!node->text) {
        base_error_at(error, node->at, "%s takes one value, not a %s", key->name,
                      node->kind == MODEL_NODE_LIST ? "list" : "mapping");
    } else if (node->length == 0) {
        base_error_at(error, node->key ? node->key->at : node->at, "%s has no value", key->name);
    } else if (read_text(reader, key, setting, node->text, error)) {
        return true;
    }
    if (setting->is_flag)
        base_error_blame_usage(error);
    return false;
}

static bool is_of_a_workflow(const ModelKey *key)
{
    return g_str_has_prefix(key->name, "workflow.");
}

static bool describes_a_workflow(const ModelSettings *settings)
{
    for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key)) {
        if (is_of_a_workflow(key) && model_settings_get(settings, key)->node)
            return true;
    }
    return false;
}

/* A scenario is a cluster or a workflow, and few keys are for both. */
static bool suits(const ModelScenario *scenario, const ModelKey *key)
{
    static const char *const for_both[] = {
        "cluster.net", "plan.target", "plan.vary", "profile", "run.replications", "run.seed", NULL};
    return g_strv_contains(for_both, key->name) ||
           (is_of_a_workflow(key) || g_str_has_prefix(key->name, "plan.price.")) ==
               scenario->is_workflow;
}

static bool read_given(Reader *reader, const ModelKey *key, GError **error)
{
    const ModelSetting *setting = model_settings_get(reader->settings, key);
    if (!suits(reader->scenario, key)) {
        const ModelSetting *first = setting->members ? setting->members->pdata[0] : setting;
        return !first->node || first->profile ||
               base_error_at(error, first->node->at, "%s is for a %s, and this scenario is a %s",
                             key->name, reader->scenario->is_workflow ? "cluster" : "workflow",
                             reader->scenario->is_workflow ? "workflow" : "cluster");
    }
    for (unsigned i = 0; setting->members && i < setting->members->len; i++) {
        const ModelMember *member = setting->members->pdata[i];
        ModelKey own = *key;
        own.name = model_scenario_keep(reader->scenario, g_strdup(member->name));
        if (!read_setting(reader, &own, &member->setting, error))
            return false;
    }
    return read_setting(reader, key, setting, error);
}

static bool check_needs(Reader *reader, const ModelKey *key, GError **error)
{
    const ModelNode *node = model_settings_get(reader->settings, key)->node;
    const ModelNeed *unmet = model_settings_unmet_need(reader->settings, key);
    if (!node || !unmet || unmet->lenient || !suits(reader->scenario, key))
        return true;
    const ModelInput *other = model_scenario_input(reader->scenario, unmet->key);
    if (!other)
        return base_error_at(error, node->at, "%s %s", key->name, unmet->reason);
    g_autofree char *place = base_position_text(other->at);
    return base_error_at(error, node->at, "%s %s (see %s)", key->name, unmet->reason, place);
}

static bool read_assumed(Reader *reader, const ModelKey *key, GError **error)
{
    if (model_settings_get(reader->settings, key)->node || !suits(reader->scenario, key) ||
        model_settings_unmet_need(reader->settings, key) ||
        (key->is_assumed && !key->is_assumed(reader->scenario)))
        return true;
    g_autofree char *text = key->assume ? key->assume(reader->scenario) : g_strdup(key->fallback);
    ModelInput input = {key->name, text, MODEL_ASSUMED, {.source = reader->source}};
    return !text || read_value(reader, key, input, NULL, error);
}

static bool for_each_key(Reader *reader, bool (*step)(Reader *, const ModelKey *, GError **),
                         GError **error)
{
    for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key))
        if (!step(reader, key, error))
            return false;
    return true;
}

static int compare_inputs(const void *one, const void *other)
{
    return (int)model_key_number(model_key_find(((const ModelInput *)one)->key)) -
           (int)model_key_number(model_key_find(((const ModelInput *)other)->key));
}

/* Takes `source`. */
static ModelScenario *new_scenario(BaseSource *source)
{
    ModelScenario *scenario = g_new0(ModelScenario, 1);
    scenario->inputs = g_array_new(false, false, sizeof(ModelInput));
    scenario->warnings = g_ptr_array_new_with_free_func(g_free);
    scenario->sources = g_ptr_array_new_with_free_func((GDestroyNotify)base_source_free);
    scenario->files = g_ptr_array_new();
    scenario->blocks = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(scenario->sources, source);
    return scenario;
}

/* Text copied from a web page has no-break spaces, which look like spaces but not to YAML. */
static void make_spaces_plain(BaseSource *source)
{
    g_auto(GStrv) parts = g_strsplit(source->text, "\u00a0", -1);
    g_free(source->text);
    source->text = g_strjoinv(" ", parts);
}

typedef enum { WHOLE_FILE, BUILT_IN, VALUES_ONLY } Reading;

/* Takes `source`. */
static ModelScenario *read_source(BaseSource *source, Reading reading,
                                  const ModelOverride *overrides, size_t count, GError **error)
{
    bool built_in = reading == BUILT_IN;
    make_spaces_plain(source);
    g_autoptr(ModelScenario) scenario = new_scenario(source);
    g_autoptr(ModelSettings) settings =
        model_settings_read(source, overrides, count, scenario->sources, error);
    g_autofree char *folder =
        built_in || !strchr(source->path, '/') ? NULL : g_path_get_dirname(source->path);
    Reader reader = {scenario, source, folder, built_in ? MODEL_ASSUMED : MODEL_GIVEN,
                     .settings = settings};
    scenario->is_workflow = settings && describes_a_workflow(settings);
    if (!settings ||
        !model_profiles_apply(settings, folder, reading != VALUES_ONLY, scenario, error) ||
        !for_each_key(&reader, read_given, error))
        return NULL;
    if (reading != VALUES_ONLY && (!for_each_key(&reader, check_needs, error) ||
                                   !for_each_key(&reader, read_assumed, error) ||
                                   !model_check_rules(scenario, source, built_in, error)))
        return NULL;
    g_array_sort(scenario->inputs, compare_inputs);
    return g_steal_pointer(&scenario);
}

ModelScenario *model_scenario_read(const char *path, const ModelOverride *overrides, size_t count,
                                   GError **error)
{
    BaseSource *source = base_source_read(path, MODEL_MAX_SCENARIO_BYTES, error);
    return source ? read_source(source, WHOLE_FILE, overrides, count, error) : NULL;
}

ModelScenario *model_scenario_read_source(const BaseSource *source, const ModelOverride *overrides,
                                          size_t count, GError **error)
{
    return read_source(base_source_new(source->path, source->text), WHOLE_FILE, overrides, count,
                       error);
}

ModelScenario *model_scenario_read_values(const BaseSource *source, const ModelOverride *overrides,
                                          size_t count, GError **error)
{
    return read_source(base_source_new(source->path, source->text), VALUES_ONLY, overrides, count,
                       error);
}

ModelScenario *model_scenario_read_built_in(const char *name, const char *text,
                                            const ModelOverride *overrides, size_t count,
                                            GError **error)
{
    return read_source(base_source_new(name, text), BUILT_IN, overrides, count, error);
}

void model_scenario_free(ModelScenario *scenario)
{
    g_array_unref(scenario->inputs);
    g_ptr_array_unref(scenario->warnings);
    g_ptr_array_unref(scenario->sources);
    g_ptr_array_unref(scenario->files);
    g_ptr_array_unref(scenario->blocks);
    g_free(scenario);
}

EngineSearchOptions model_scenario_search_options(const ModelScenario *scenario)
{
    return (EngineSearchOptions){
        .protocol = scenario->cluster.protocol,
        .p = (uint32_t)scenario->cluster.p,
        .top = (uint32_t)scenario->work.top,
        .ranking = scenario->work.ranking,
        .match = scenario->work.match,
        .algorithm = scenario->work.algorithm,
        .K = (uint32_t)scenario->work.K,
        .fixed_pieces = scenario->work.pieces == MODEL_FIXED,
        .filter = scenario->work.filter,
    };
}
