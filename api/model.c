/* What the caller says of a model. */
#include "api/parts.h"

#include <string.h>

/* The caller's functions are given to nets as they are. */
G_STATIC_ASSERT(sizeof(wpse_value) == sizeof(PetriWord));

static int compare_names(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

static void clear_extern(void *data)
{
    const PetriExtern *function = data;
    g_free((char *)function->name);
    g_free((char *)function->signature);
}

wpse_model *wpse_model_new(const char *path)
{
    wpse_model *model = g_new0(wpse_model, 1);
    model->path = g_strdup(path);
    model->options = g_tree_new_full(compare_names, NULL, g_free, g_free);
    model->settings = g_ptr_array_new_null_terminated(1, g_free, true);
    model->externs = g_array_sized_new(true, false, sizeof(PetriExtern), 1);
    g_array_set_clear_func(model->externs, clear_extern);
    return model;
}

void wpse_model_free(wpse_model *model)
{
    if (!model)
        return;
    g_free(model->path);
    g_tree_unref(model->options);
    g_ptr_array_unref(model->settings);
    g_array_unref(model->externs);
    g_free(model);
}

void wpse_model_set(wpse_model *model, const char *name, const char *value)
{
    g_autofree char *start = g_strconcat(name, "=", NULL);
    for (unsigned i = model->settings->len; i-- > 0;) {
        if (g_str_has_prefix(model->settings->pdata[i], start))
            g_ptr_array_remove_index(model->settings, i);
    }
    g_ptr_array_add(model->settings, g_strconcat(start, value, NULL));
}

void wpse_model_set_option(wpse_model *model, const char *name, const char *value)
{
    if (value)
        g_tree_replace(model->options, g_strdup(name), g_strdup(value));
    else
        g_tree_remove(model->options, name);
}

void wpse_model_add_extern(wpse_model *model, const char *name, const char *signature,
                           wpse_purity purity, wpse_function function)
{
    for (unsigned i = model->externs->len; i-- > 0;) {
        if (g_str_equal(g_array_index(model->externs, PetriExtern, i).name, name))
            g_array_remove_index(model->externs, i);
    }
    PetriExtern added = {g_strdup(name), g_strdup(signature), purity == WPSE_STATEFUL,
                         (PetriCall)function};
    g_array_append_val(model->externs, added);
}

void wpse_model_keep_state(wpse_model *model, void *(*new_state)(uint32_t replication, void *data),
                           void (*free_state)(void *state, void *data), void *data)
{
    model->new_state = new_state;
    model->free_state = free_state;
    model->state_data = data;
}

void wpse_model_watch(wpse_model *model, bool (*goes_on)(uint64_t done, void *data), void *data)
{
    model->goes_on = goes_on;
    model->watch_data = data;
}
