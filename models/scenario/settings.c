#include "models/scenario/settings.h"

#include "models/limits.h"

#include <string.h>

struct ModelSettings {
    GPtrArray *trees;    /* the file's, then one for each override */
    ModelSetting *rows;  /* by the number of their key */
    GHashTable *members; /* of all families, by name */
};

static ModelSetting *row(const ModelSettings *settings, const ModelKey *key)
{
    return &settings->rows[model_key_number(key)];
}

const ModelSetting *model_settings_get(const ModelSettings *settings, const ModelKey *key)
{
    return row(settings, key);
}

void model_settings_put(ModelSettings *settings, const ModelKey *key, ModelSetting setting)
{
    *row(settings, key) = setting;
}

void model_settings_keep(ModelSettings *settings, ModelNode *tree)
{
    g_ptr_array_add(settings->trees, tree);
}

/* The key's row or, in a family, the member of that name. */
static ModelSetting *find_or_add(const ModelSettings *settings, const ModelKey *key,
                                 const char *name)
{
    ModelSetting *setting = row(settings, key);
    if (!key->is_family)
        return setting;
    if (!setting->members)
        setting->members = g_ptr_array_new_with_free_func(g_free);
    ModelMember *member = g_hash_table_lookup(settings->members, name);
    if (!member) {
        member = g_malloc0(sizeof *member + strlen(name) + 1);
        memcpy(member->name, name, strlen(name) + 1);
        g_ptr_array_add(setting->members, member);
        g_hash_table_insert(settings->members, member->name, member);
    }
    return &member->setting;
}

static bool refuse_unknown(const char *name, BasePosition at, GError **error)
{
    g_autofree char *hint =
        strchr(name, ':') ? g_strdup("; put a space after the colon") : model_key_suggest(name);
    return base_error_at(error, at, "unknown key \"%s\"%s", name, hint);
}

static bool refuse_section(const char *section, BasePosition at, GError **error)
{
    g_autofree char *list = model_key_list(section);
    return base_error_at(error, at, "%s holds keys, not a value: %s",
                         *section ? section : "a scenario", list);
}

static bool gather_section(ModelSettings *settings, const char *section, const ModelNode *node,
                           GError **error);

static bool gather_entry(ModelSettings *settings, const char *name, const ModelNode *entry,
                         GError **error)
{
    const ModelKey *key = model_key_find(name);
    if (key ? key->is_family && entry->kind == MODEL_NODE_MAPPING
            : *name && model_key_is_section(name))
        return gather_section(settings, name, entry, error);
    if (!key)
        return refuse_unknown(name, entry->key->at, error);
    if (key->is_family && g_hash_table_size(settings->members) == MODEL_MAX_MEMBERS)
        return base_error_at(error, entry->key->at, "%s: the limit is %d keys of your own naming",
                             key->name, MODEL_MAX_MEMBERS);
    /* `cluster.p: 2` and `cluster: {p: 2}` are different keys to YAML. */
    ModelSetting *setting = find_or_add(settings, key, name);
    if (setting->node)
        return base_error_at(error, entry->key->at, "\"%s\" is repeated; it is already on line %u",
                             name, setting->node->key->at.line);
    setting->node = entry;
    setting->is_written = true;
    return true;
}

static bool gather_section(ModelSettings *settings, const char *section, const ModelNode *node,
                           GError **error)
{
    if (node->text && node->length == 0)
        return true;
    if (node->text && strchr(node->text, ':'))
        return base_error_at(error, node->at, "put a space after the colon");
    if (node->kind != MODEL_NODE_MAPPING)
        return refuse_section(section, node->at, error);
    for (unsigned i = 0; i < node->children->len; i++) {
        const ModelNode *entry = node->children->pdata[i];
        g_autofree char *name = g_strconcat(section, *section ? "." : "", entry->key->text, NULL);
        if (!gather_entry(settings, name, entry, error))
            return false;
    }
    return true;
}

static bool apply_override(ModelSettings *settings, ModelOverride override, GPtrArray *sources,
                           GError **error)
{
    g_auto(GStrv) parts = g_strsplit(override.assignment, "=", 2);
    bool is_assignment = g_strv_length(parts) == 2 && *g_strstrip(parts[0]);
    const ModelKey *key = is_assignment ? model_key_find(parts[0]) : NULL;
    /* The value of a key that is not ours may be a secret. */
    g_autofree char *usual =
        g_strconcat("--set ", is_assignment && !key ? parts[0] : override.assignment, NULL);
    BaseSource *source = base_source_new(override.flag ? override.flag : usual, "");
    g_ptr_array_add(sources, source);
    BasePosition at = override.at.source ? override.at : (BasePosition){.source = source};

    if (!is_assignment)
        return base_error_at(error, at, "give KEY=VALUE, such as cluster.p=8");
    if (!key && model_key_is_section(parts[0]))
        return refuse_section(parts[0], at, error);
    if (!key)
        return refuse_unknown(parts[0], at, error);
    ModelNode *node = model_node_new_text(g_strstrip(parts[1]), at);
    g_ptr_array_add(settings->trees, node);
    ModelSetting *setting = find_or_add(settings, key, parts[0]);
    *setting = (ModelSetting){node, .overridden = true, .is_flag = !override.at.source,
                              .is_written = setting->is_written};
    return true;
}

static bool is_met(const ModelSettings *settings, const ModelNeed *need)
{
    const ModelNode *other = row(settings, model_key_find(need->key))->node;
    if (need->text)
        return other && other->text && strcmp(other->text, need->text) == 0;
    return need->absent ? !other : other != NULL;
}

const ModelNeed *model_settings_unmet_need(const ModelSettings *settings, const ModelKey *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(key->needs) && key->needs[i]; i++)
        if (!is_met(settings, key->needs[i]))
            return key->needs[i];
    return NULL;
}

/* Dropping one key can leave another without meaning: work.index drops work.service, and with it
 * work.rounds. */
static void drop_superseded(ModelSettings *settings)
{
    for (bool dropped = true; dropped;) {
        dropped = false;
        for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key)) {
            ModelSetting *setting = row(settings, key);
            const ModelNeed *unmet = model_settings_unmet_need(settings, key);
            if (setting->node && !setting->overridden && unmet &&
                row(settings, model_key_find(unmet->key))->overridden) {
                *setting = (ModelSetting){.overridden = true, .is_written = setting->is_written};
                dropped = true;
            }
        }
    }
}

static ModelSettings *new_settings(ModelNode *root)
{
    ModelSettings *settings = g_new(ModelSettings, 1);
    settings->members = g_hash_table_new(g_str_hash, g_str_equal);
    settings->rows = g_new0(ModelSetting, model_key_number(NULL));
    settings->trees = g_ptr_array_new_with_free_func((GDestroyNotify)model_node_free);
    g_ptr_array_add(settings->trees, root);
    return settings;
}

ModelSettings *model_settings_read(const BaseSource *source, const ModelOverride *overrides,
                                   size_t count, GPtrArray *sources, GError **error)
{
    ModelNode *root = model_yaml_read(source, error);
    if (!root)
        return NULL;
    g_autoptr(ModelSettings) settings = new_settings(root);
    if (!gather_section(settings, "", root, error))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (!apply_override(settings, overrides[i], sources, error)) {
            if (!overrides[i].at.source)
                base_error_blame_usage(error);
            return NULL;
        }
    }
    drop_superseded(settings);
    return g_steal_pointer(&settings);
}

void model_settings_free(ModelSettings *settings)
{
    for (size_t i = 0, count = model_key_number(NULL); i < count; i++)
        g_clear_pointer(&settings->rows[i].members, g_ptr_array_unref);
    g_hash_table_unref(settings->members);
    g_ptr_array_unref(settings->trees);
    g_free(settings->rows);
    g_free(settings);
}

bool model_setting_is_marked(const ModelSetting *setting, const char *remark)
{
    const char *line = setting->node->at.source->text;
    for (unsigned number = 1; number < setting->node->at.line && strchr(line, '\n'); number++)
        line = strchr(line, '\n') + 1;
    g_autofree char *text = g_strchomp(g_strndup(line, strcspn(line, "\n")));
    return g_str_has_suffix(text, remark);
}
