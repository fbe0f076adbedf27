/* Finding keys among the tables, and helping with a name that is in none. */
#include "models/parts/part.h"

#include <string.h>

/* All the tables as one. A plan reads thousands of scenarios, and each looks up every key. */
typedef struct {
    GPtrArray *keys;
    GHashTable *numbers; /* by name, from 1 */
} Directory;

static void add_table(Directory *directory, const ModelKey *key)
{
    for (; key->name; key++) {
        g_ptr_array_add(directory->keys, (void *)key);
        g_hash_table_insert(directory->numbers, (void *)key->name,
                            GUINT_TO_POINTER(directory->keys->len));
    }
}

static void *make_directory(void *unused G_GNUC_UNUSED)
{
    Directory *directory = g_new(Directory, 1);
    *directory = (Directory){g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal)};
    add_table(directory, model_basic_keys);
    for (const ModelPart *const *part = model_parts; *part; part++)
        add_table(directory, (*part)->keys);
    return directory;
}

static const Directory *directory(void)
{
    static GOnce made = G_ONCE_INIT;
    return g_once(&made, make_directory, NULL);
}

/* From 1, or 0 if there is no such key. */
static size_t place_of(const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(directory()->numbers, name));
}

const ModelKey *model_key_after(const ModelKey *key)
{
    size_t next = place_of(key->name);
    return next < directory()->keys->len ? directory()->keys->pdata[next] : NULL;
}

size_t model_key_number(const ModelKey *key)
{
    return key ? place_of(key->name) - 1 : directory()->keys->len;
}

const ModelKey *model_key_find(const char *name)
{
    const GPtrArray *keys = directory()->keys;
    size_t place = place_of(name);
    if (place > 0)
        return keys->pdata[place - 1];
    for (unsigned i = 0; i < keys->len; i++) {
        const ModelKey *key = keys->pdata[i];
        if (key->is_family && g_str_has_prefix(name, key->name) && name[strlen(key->name)] == '.')
            return key;
    }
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
    g_autofree char *section = find_section(name);
    const char *rest = name + strlen(section);
    rest += *rest == '.';
    g_autofree char *typed = g_strndup(rest, strcspn(rest, "."));
    g_auto(GStrv) names = names_under(section);
    g_autofree char *near = base_did_you_mean(typed, (const char *const *)names);
    const ModelKey *elsewhere = find_by_last_part(name);
    if (elsewhere && !(*section && *near))
        return g_strdup_printf("; did you mean \"%s\"?", elsewhere->name);
    if (*near)
        return g_steal_pointer(&near);
    g_autofree char *list = g_strjoinv(", ", names);
    return g_strdup_printf("; %s has %s", *section ? section : "a scenario", list);
}
