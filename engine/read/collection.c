#include "engine/read/collection.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_BYTES = 1 << 16 };

/* The first to recognise a file reads it. */
static const EngineFormat *const formats[] = {
    &engine_trec_format,
    &engine_html_format,
    &engine_text_format,
};

typedef struct {
    const EngineSink *sink;
    GHashTable *seen; /* "device:inode", which also ends any loop of links */
} Walk;

static bool skip(const Walk *walk, EngineSkipReason reason, const char *path)
{
    walk->sink->skip(reason, path, walk->sink->data);
    return true;
}

static bool read_file(const Walk *walk, const char *path, const char *name, GError **error)
{
    g_autoptr(EngineSource) source = engine_source_open(path, error);
    if (!source || !engine_source_fill(source, HEAD_BYTES, error))
        return false;
    g_autofree char *id = g_utf8_make_valid(name, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i]->recognises(engine_source_window(source), id))
            return formats[i]->read(source, id, walk->sink, error);
    }
    return skip(walk, ENGINE_SKIP_BINARY, path);
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static GPtrArray *list_folder(const char *path, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static bool visit(const Walk *walk, const char *path, const char *name, GError **error);

static bool read_folder(const Walk *walk, const char *path, const char *name, GError **error)
{
    g_autoptr(GPtrArray) entries = list_folder(path, error);
    for (unsigned i = 0; entries && i < entries->len; i++) {
        const char *entry = entries->pdata[i];
        g_autofree char *inner_path = g_build_filename(path, entry, NULL);
        g_autofree char *inner_name = g_build_filename(name, entry, NULL);
        if (*entry == '.')
            skip(walk, ENGINE_SKIP_HIDDEN, inner_path);
        else if (!visit(walk, inner_path, inner_name, error))
            return false;
    }
    return entries != NULL;
}

/* `name` is the path under the input, and so is empty for the input itself. */
static bool visit(const Walk *walk, const char *path, const char *name, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return skip(walk, ENGINE_SKIP_UNREADABLE, path);
    char *identity = g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    if (!g_hash_table_add(walk->seen, identity))
        return skip(walk, ENGINE_SKIP_REPEATED, path);
    if (S_ISDIR(status.st_mode))
        return read_folder(walk, path, name, error);
    /* Reading a pipe can wait for ever, so only one that the user named is read. */
    if (*name && !S_ISREG(status.st_mode))
        return skip(walk, ENGINE_SKIP_SPECIAL, path);
    g_autofree char *base_name = g_path_get_basename(path);
    return read_file(walk, path, *name ? name : base_name, error);
}

bool engine_collection_read(const char *const *inputs, const EngineSink *sink, GError **error)
{
    for (const char *const *input = inputs; *input; input++) {
        if (access(*input, R_OK) != 0) {
            g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", *input, g_strerror(errno));
            return false;
        }
    }
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Walk walk = {sink, seen};
    for (const char *const *input = inputs; *input; input++) {
        if (!visit(&walk, *input, "", error))
            return false;
    }
    return true;
}
