/* Finding keys among the tables, and helping with a name that is in none. */
#include "models/parts/part.h"

#include <string.h>

static const ModelKey *end_of(const ModelKey *key)
{
    while (key->name)
        key++;
    return key;
}

const ModelKey *model_key_after(const ModelKey *key)
{
    if ((++key)->name)
        return key;
    const ModelPart *const *part = model_parts;
    for (const ModelKey *table = model_basic_keys; end_of(table) != key;)
        table = (*part++)->keys;
    return *part ? (*part)->keys : NULL;
}

size_t model_key_number(const ModelKey *key)
{
    size_t number = 0;
    for (const ModelKey *each = model_basic_keys; each != key; each = model_key_after(each))
        number++;
    return number;
}

const ModelKey *model_key_find(const char *name)
{
    for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key))
        if (strcmp(key->name, name) == 0 ||
            (key->is_family && g_str_has_prefix(name, key->name) && name[strlen(key->name)] == '.'))
            return key;
    return NULL;
}

/* The next part of each name under `section`, once each. */
static GStrv names_under(const char *section)
{
    g_autofree char *prefix = g_strconcat(section, *section ? "." : "", NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key)) {
        if (!g_str_has_prefix(key->name, prefix))
            continue;
        const char *rest = key->name + strlen(prefix);
        g_autofree char *name = g_strndup(rest, strcspn(rest, "."));
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, false);
}

bool model_key_is_section(const char *name)
{
    g_auto(GStrv) names = names_under(name);
    return names[0] != NULL;
}

char *model_key_list(const char *section)
{
    g_auto(GStrv) names = names_under(section);
    return g_strjoinv(", ", names);
}

/* For a name that is spelt right but stands in the wrong section. */
static const ModelKey *find_by_last_part(const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *ending = g_strconcat(".", dot ? dot + 1 : name, NULL);
    for (const ModelKey *key = model_basic_keys; key; key = model_key_after(key))
        if (g_str_has_suffix(key->name, ending))
            return key;
    return NULL;
}

/* The longest start of `name` that is a section. */
static char *find_section(const char *name)
{
    char *section = g_strdup(name);
    while (!model_key_is_section(section)) {
        char *dot = strrchr(section, '.');
        *(dot ? dot : section) = '\0';
    }
    return section;
}

char *model_key_suggest(const char *name)
{
    const ModelKey *elsewhere = find_by_last_part(name);
    if (elsewhere)
        return g_strdup_printf("; did you mean \"%s\"?", elsewhere->name);
    g_autofree char *section = find_section(name);
    const char *rest = name + strlen(section);
    rest += *rest == '.';
    g_autofree char *typed = g_strndup(rest, strcspn(rest, "."));
    g_auto(GStrv) names = names_under(section);
    g_autofree char *near = base_did_you_mean(typed, (const char *const *)names);
    if (*near)
        return g_steal_pointer(&near);
    g_autofree char *list = g_strjoinv(", ", names);
    return g_strdup_printf("; %s has %s", *section ? section : "a scenario", list);
}
