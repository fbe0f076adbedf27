#include "models/scenario/profiles.h"

#include "models/limits.h"
#include "models/scenario/values.h"

#include <string.h>

/* Which keys apply */

/* A profile describes what the scenario has, and adds no part to it. The first row that starts a
 * key's name decides. */
typedef struct {
    const char *start;
    bool absent;        /* the scenario must have none of `own`; otherwise it must have one */
    const char *own[8]; /* the scenario's own keys, or sections with their dot */
    const char *reason;
} Scope;

static const Scope scopes[] = {
    {"machine.disk.",
     false,
     {"machine.disk.", "machine.ram"},
     "is for a scenario with disks; give machine.ram or a key of machine.disk"},
    {"machine.ram",
     false,
     {"machine.disk.", "machine.reserved"},
     "is for a scenario with disks; give a key of machine.disk"},
    {"machine.",
     false,
     {"machine.", "cluster.machines", "cluster.placement", "cluster.threads",
      "cluster.broker_placement", "faults.", "load.indexing."},
     "is for a scenario with machines; give cluster.machines"},
    {"work.service_", true, {"work.service"}, "describes the profile's own work.service"},
    {"load.",
     true,
     {"load.rate", "load.users", "load.replay."},
     "gives way to the scenario's own load"},
};

static bool is_own(const ModelSettings *settings, const ModelKey *key)
{
    const ModelSetting *setting = model_settings_get(settings, key);
    return setting->node && !setting->profile;
}

/* Whether the scenario's text has the value, on a line that ends with "# assumed". */
static bool is_guess(const ModelSettings *settings, const ModelKey *key)
{
    const ModelSetting *setting = model_settings_get(settings, key);
    return is_own(settings, key) && !setting->overridden &&
           model_setting_is_marked(setting, "# assumed");
}

static bool is_given(const ModelSettings *settings, const ModelKey *key)
{
    return is_own(settings, key) && !is_guess(settings, key);
}

/* A guess shows that the scenario has a part, even once it is replaced, but keeps no key out.
 * A plan or a search for the capacity overrides the rate, and must keep the profile's curve. */
static bool counts(const ModelSettings *settings, const Scope *scope, const ModelKey *key)
{
    const ModelSetting *setting = model_settings_get(settings, key);
    bool is_load = g_str_has_prefix(key->name, "load.");
    if (!scope->absent)
        return is_own(settings, key) || (setting->is_written && (setting->profile || is_load));
    if (strcmp(key->name, "load.rate") == 0)
        return setting->is_written;
    return is_given(settings, key) || (setting->is_written && is_load);
}

/* A load that the text only guesses counts as unwritten, whatever has overridden it since. */
static void discount_guessed_load(ModelSettings *settings, ModelScenario *scenario)
{
    g_autoptr(ModelSettings) written =
        model_settings_read(scenario->sources->pdata[0], NULL, 0, scenario->sources, NULL);
    for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key)) {
        if (g_str_has_prefix(key->name, "load.") && is_guess(written, key)) {
            ModelSetting setting = *model_settings_get(settings, key);
            setting.is_written = false;
            model_settings_put(settings, key, setting);
        }
    }
}

static bool is_under(const char *name, const char *own)
{
    return g_str_has_suffix(own, ".") ? g_str_has_prefix(name, own) : strcmp(name, own) == 0;
}

static bool has_own(const ModelSettings *settings, const Scope *scope)
{
    for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key))
        for (size_t i = 0; i < G_N_ELEMENTS(scope->own) && scope->own[i]; i++)
            if (is_under(key->name, scope->own[i]) && counts(settings, scope, key))
                return true;
    return false;
}

/* Whether `key` is refused beside `other`, if `absent`, or else without it. */
static bool insists(const ModelKey *key, const ModelKey *other, bool absent)
{
    for (size_t i = 0; i < G_N_ELEMENTS(key->needs) && key->needs[i]; i++) {
        const ModelNeed *need = key->needs[i];
        if (need->absent == absent && !need->lenient && strcmp(need->key, other->name) == 0)
            return true;
    }
    return false;
}

/* A given key that would be refused beside `key`, or without a guess that would be. Or NULL. */
static const ModelKey *excluder(const ModelSettings *settings, const ModelKey *key)
{
    for (const ModelKey *own = model_basic_keys; own; own = model_key_after(own)) {
        if (!is_own(settings, own) || !insists(own, key, true))
            continue;
        if (!is_guess(settings, own))
            return own;
        for (const ModelKey *needy = model_basic_keys; needy; needy = model_key_after(needy)) {
            if (insists(needy, own, false) && is_given(settings, needy))
                return needy;
        }
    }
    return NULL;
}

/* The first guess that would be refused beside `key`, or NULL. */
static const ModelKey *rival_guess(const ModelSettings *settings, const ModelKey *key)
{
    for (const ModelKey *own = model_basic_keys; own; own = model_key_after(own)) {
        if (insists(own, key, true) && is_guess(settings, own))
            return own;
    }
    return NULL;
}

/* A measured work.service stands in for guessed documents, and for what described them. */
static void drop_rival_guesses(ModelSettings *settings, const ModelKey *key)
{
    for (const ModelKey *rival = NULL; (rival = rival_guess(settings, key));) {
        for (const ModelKey *each = model_basic_keys; each; each = model_key_after(each)) {
            if (each == rival || (insists(each, rival, false) && is_guess(settings, each)))
                model_settings_put(settings, each, (ModelSetting){0});
        }
    }
}

/* Why the scenario's own keys leave no room for `key`, or NULL. */
static const char *objection(const ModelSettings *settings, const ModelKey *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scopes); i++) {
        if (!g_str_has_prefix(key->name, scopes[i].start))
            continue;
        if (has_own(settings, &scopes[i]) == scopes[i].absent)
            return scopes[i].reason;
        break;
    }
    return excluder(settings, key) ? "does not go with the scenario's own keys" : NULL;
}

/* An entry may have a value for each protocol, and then none for this one. */
static const ModelNode *value_of(const ModelSettings *settings, const ModelNode *entry)
{
    if (entry->kind != MODEL_NODE_MAPPING)
        return entry;
    const ModelNode *protocol =
        model_settings_get(settings, model_key_find("cluster.protocol"))->node;
    return model_node_member(entry, protocol && protocol->text ? protocol->text : "merge");
}

/* What an earlier profile said about its service time does not hold for a later one's. */
static void forget_service(ModelSettings *settings)
{
    for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key)) {
        if (g_str_has_prefix(key->name, "work.service_") && !is_own(settings, key))
            model_settings_put(settings, key, (ModelSetting){0});
    }
}

static void offer(ModelSettings *settings, const ModelNode *root, const char *folder)
{
    const ModelNode *keys = model_node_member(root, "keys");
    if (keys && model_node_member(keys, "work.service"))
        forget_service(settings);
    for (unsigned i = 0; keys && i < keys->children->len; i++) {
        const ModelNode *entry = keys->children->pdata[i];
        const ModelKey *key = model_key_find(entry->key->text);
        const ModelNode *value = value_of(settings, entry);
        if (!value || is_given(settings, key) || objection(settings, key))
            continue;
        bool is_written = model_settings_get(settings, key)->is_written;
        model_settings_put(settings, key,
                           (ModelSetting){value, .is_written = is_written, .profile = folder});
        drop_rival_guesses(settings, key);
    }
}

/* Dropping one key can leave another without meaning. */
static void drop_needy(ModelSettings *settings)
{
    for (bool dropped = true; dropped;) {
        dropped = false;
        for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key)) {
            if (model_settings_get(settings, key)->profile &&
                model_settings_unmet_need(settings, key)) {
                model_settings_put(settings, key, (ModelSetting){0});
                dropped = true;
            }
        }
    }
}

/* What the user is told */

/* A note that starts with "KEY: " concerns that key. */
static void pass_on_notes(const ModelNode *root, const ModelNode *entry, ModelScenario *scenario)
{
    const ModelNode *notes = model_node_member(root, "notes");
    g_autofree char *start = g_strconcat(entry->key->text, ": ", NULL);
    for (unsigned i = 0; notes && i < notes->children->len; i++) {
        const ModelNode *note = notes->children->pdata[i];
        if (g_str_has_prefix(note->text, start))
            model_scenario_warn(scenario, (BasePosition){.source = note->at.source}, "%s",
                                note->text);
    }
}

static void warn_of_no_use(const ModelSettings *settings, const ModelNode *root,
                           ModelScenario *scenario)
{
    const ModelNode *keys = model_node_member(root, "keys");
    BasePosition whole = {.source = root->at.source};
    if (!keys || keys->children->len == 0) {
        model_scenario_warn(scenario, whole, "this profile sets no keys");
        return;
    }
    const ModelNode *first = keys->children->pdata[0];
    const ModelKey *key = model_key_find(first->key->text);
    const ModelNeed *unmet = model_settings_unmet_need(settings, key);
    model_scenario_warn(scenario, whole, "nothing in this profile applies: %s %s", key->name,
                        unmet ? unmet->reason : objection(settings, key));
}

static void warn_of_kept_guess(const ModelSettings *settings, const ModelNode *entry,
                               ModelScenario *scenario)
{
    const ModelKey *key = model_key_find(entry->key->text);
    const ModelKey *guess = rival_guess(settings, key);
    const ModelKey *given = guess ? excluder(settings, key) : NULL;
    if (given)
        model_scenario_warn(scenario, (BasePosition){.source = entry->at.source},
                            "%s is unused and %s stays assumed, because the scenario gives %s",
                            key->name, guess->name, given->name);
}

static void report(const ModelSettings *settings, const ModelNode *root, bool is_whole,
                   ModelScenario *scenario)
{
    const ModelNode *keys = model_node_member(root, "keys");
    bool applies = false;
    for (unsigned i = 0; keys && i < keys->children->len; i++) {
        const ModelNode *entry = keys->children->pdata[i];
        const ModelKey *key = model_key_find(entry->key->text);
        const ModelNode *used = model_settings_get(settings, key)->node;
        /* To override a value is no surprise. */
        applies |= used || !(model_settings_unmet_need(settings, key) || objection(settings, key));
        if (used && used == value_of(settings, entry))
            pass_on_notes(root, entry, scenario);
        if (!used && is_whole)
            warn_of_kept_guess(settings, entry, scenario);
    }
    if (!applies && is_whole)
        warn_of_no_use(settings, root, scenario);
}

/* Reading them */

/* A flag gives a list as the text "[a, b]". What is not text is refused when the key is read. */
static GStrv list_names(const ModelNode *node)
{
    if (node->text && *node->text == '[' && g_str_has_suffix(node->text, "]")) {
        g_autofree char *inside = g_strndup(node->text + 1, node->length - 2);
        return g_strsplit(g_strstrip(inside), ",", -1);
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    if (node->text && node->length > 0)
        g_strv_builder_add(names, node->text);
    for (unsigned i = 0; node->kind == MODEL_NODE_LIST && i < node->children->len; i++) {
        const ModelNode *item = node->children->pdata[i];
        if (item->text)
            g_strv_builder_add(names, item->text);
    }
    return g_strv_builder_end(names);
}

static const ModelNode *read_one(ModelSettings *settings, const ModelValue *name, GError **error)
{
    const char *path = NULL;
    model_read_path(name, (void *)&path, error);
    g_autoptr(GError) cause = NULL;
    BaseSource *source = base_source_read(path, MODEL_MAX_PROFILE_BYTES, &cause);
    if (!source) {
        model_value_refuse(name, error, "%s", cause->message);
        return NULL;
    }
    g_ptr_array_add(name->scenario->sources, source);
    ModelNode *root = model_profile_file_parse(source, error);
    if (!root)
        return NULL;
    model_settings_keep(settings, root);
    offer(settings, root, model_scenario_keep(name->scenario, g_path_get_dirname(path)));
    return root;
}

bool model_profiles_apply(ModelSettings *settings, const char *folder, bool is_whole,
                          ModelScenario *scenario, GError **error)
{
    const ModelKey *key = model_key_find("profile");
    const ModelSetting *setting = model_settings_get(settings, key);
    if (!setting->node)
        return true;
    g_auto(GStrv) names = list_names(setting->node);
    ModelValue name = {key,
                       {key->name, .at = setting->node->at},
                       setting->is_flag ? NULL : folder,
                       .scenario = scenario};
    if (g_strv_length(names) > MODEL_MAX_PROFILES)
        return model_value_refuse(&name, error, "the limit is %d files", MODEL_MAX_PROFILES);
    discount_guessed_load(settings, scenario);
    const ModelNode *roots[MODEL_MAX_PROFILES] = {0};
    for (size_t i = 0; names[i]; i++) {
        name.input.text = g_strstrip(names[i]);
        roots[i] = read_one(settings, &name, error);
        if (!roots[i])
            return false;
    }
    drop_needy(settings);
    for (size_t i = 0; i < MODEL_MAX_PROFILES && roots[i]; i++)
        report(settings, roots[i], is_whole, scenario);
    return true;
}
