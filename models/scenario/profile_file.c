/* A profile's file. JSON is YAML too, and that reader knows where each value stands. */
#include "base/quantity.h"
#include "models/scenario/profiles.h"

#include <string.h>

static bool refuse_kind(const BaseSource *source, GError **error)
{
    return base_error_at(error, (BasePosition){.source = source},
                         "this is not a profile; `wpse import` and `wpse calibrate` make one");
}

static bool is_quoted(const ModelNode *node)
{
    const char *at = node->at.source->text;
    for (unsigned line = 1; line < node->at.line && strchr(at, '\n'); line++)
        at = strchr(at, '\n') + 1;
    for (unsigned column = 1; column < node->at.column && *at; column++)
        at = g_utf8_next_char(at);
    return *at == '"' || *at == '\'';
}

static bool check_head(const BaseSource *source, const ModelNode *root, GError **error)
{
    const ModelNode *format = model_node_member(root, "format"),
                    *version = model_node_member(root, "version");
    if (!format || !format->text || strcmp(format->text, MODEL_PROFILE_FORMAT) != 0)
        return refuse_kind(source, error);
    guint64 number = 0;
    if (!version || !version->text || is_quoted(version) ||
        !base_parse_whole(version->text, 1, G_MAXUINT64, &number, NULL))
        return base_error_at(error, version ? version->at : root->at,
                             "a profile needs a whole number for \"version\"");
    return number <= MODEL_PROFILE_VERSION ||
           base_error_at(error, version->at,
                         "this profile has version %s, and this wpse reads version %d; use a newer "
                         "wpse, or make the profile again",
                         version->text, MODEL_PROFILE_VERSION);
}

static bool check_keys(const ModelNode *keys, GError **error)
{
    if (keys->kind != MODEL_NODE_MAPPING)
        return base_error_at(error, keys->at, "\"keys\" must be an object of scenario keys");
    for (unsigned i = 0; i < keys->children->len; i++) {
        const ModelNode *entry = keys->children->pdata[i];
        const char *name = entry->key->text;
        const ModelKey *key = model_key_find(name);
        if (!key) {
            g_autofree char *hint = model_key_suggest(name);
            return base_error_at(error, entry->key->at, "unknown key \"%s\"%s", name, hint);
        }
        if (key->is_family || strcmp(name, "profile") == 0)
            return base_error_at(error, entry->key->at, "%s belongs in the scenario", name);
    }
    return true;
}

static bool check_notes(const ModelNode *notes, GError **error)
{
    bool are_texts = notes->kind == MODEL_NODE_LIST;
    for (unsigned i = 0; are_texts && i < notes->children->len; i++)
        are_texts = ((const ModelNode *)notes->children->pdata[i])->text;
    return are_texts || base_error_at(error, notes->at, "\"notes\" must be a list of sentences");
}

ModelNode *model_profile_file_parse(const BaseSource *source, GError **error)
{
    if (!strstr(source->text, "\"" MODEL_PROFILE_FORMAT "\"")) {
        refuse_kind(source, error);
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(ModelNode) root = model_yaml_read(source, &cause);
    if (!root) {
        g_autoptr(GString) message = g_string_new(cause->message);
        g_string_replace(message, "not valid YAML", "not valid JSON", 1);
        g_set_error_literal(error, BASE_ERROR, BASE_ERROR_INPUT, message->str);
        return NULL;
    }
    const ModelNode *keys = model_node_member(root, "keys"),
                    *notes = model_node_member(root, "notes");
    if (!check_head(source, root, error) || (keys && !check_keys(keys, error)) ||
        (notes && !check_notes(notes, error)))
        return NULL;
    return g_steal_pointer(&root);
}
