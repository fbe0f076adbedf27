#include "engine/read/walk.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    EngineVisitor visitor;
    /* As "device:inode": the folders, and only those files that could be met again, so that
     * millions of others take no memory. */
    GHashTable *seen;
} Walk;

static bool skip(const Walk *walk, EngineSkipReason reason, const char *path)
{
    if (walk->visitor.skip)
        walk->visitor.skip(reason, path, walk->visitor.data);
    return true;
}

static char *identify(const struct stat *status)
{
    return g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

/* Whether the walk has met the file under its real name, or is about to. */
static bool is_in_seen_folder(const Walk *walk, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    if (!real || strrchr(real, '/')[1] == '.')
        return false;
    g_autofree char *folder = g_path_get_dirname(real);
    struct stat status;
    g_autofree char *identity = stat(folder, &status) == 0 ? identify(&status) : NULL;
    return identity && g_hash_table_contains(walk->seen, identity);
}

/* `is_listed` if it is neither an input nor a symbolic link. */
static bool is_repeated(const Walk *walk, const char *path, const struct stat *status,
                        bool is_listed)
{
    g_autofree char *identity = identify(status);
    if (g_hash_table_contains(walk->seen, identity) ||
        (!is_listed && S_ISREG(status->st_mode) && is_in_seen_folder(walk, path)))
        return true;
    if (!is_listed || S_ISDIR(status->st_mode) || status->st_nlink > 1)
        g_hash_table_add(walk->seen, g_steal_pointer(&identity));
    return false;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static GPtrArray *list_folder(const char *path, GStringChunk *texts, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder)
        return NULL;
    GPtrArray *names = g_ptr_array_new();
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_string_chunk_insert(texts, name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static bool visit(const Walk *walk, const char *path, const char *name, GError **error);

static bool visit_folder(const Walk *walk, const char *path, const char *name, GError **error)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 12);
    g_autoptr(GPtrArray) entries = list_folder(path, texts, error);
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
    bool is_link = lstat(path, &status) != 0 || S_ISLNK(status.st_mode);
    if ((is_link && stat(path, &status) != 0) || access(path, R_OK) != 0)
        return skip(walk, ENGINE_SKIP_UNREADABLE, path);
    if (is_repeated(walk, path, &status, *name && !is_link))
        return skip(walk, ENGINE_SKIP_REPEATED, path);
    if (S_ISDIR(status.st_mode))
        return visit_folder(walk, path, name, error);
    /* Reading a pipe can wait for ever, so only one that the user named is read. */
    bool is_regular = S_ISREG(status.st_mode);
    if (*name && !is_regular)
        return skip(walk, ENGINE_SKIP_SPECIAL, path);
    g_autofree char *base_name = g_path_get_basename(path);
    EngineFile file = {path, *name ? name : base_name, is_regular,
                       is_regular ? (uint64_t)status.st_size : 0};
    return walk->visitor.visit(&file, walk->visitor.data, error);
}

bool engine_walk(const char *const *inputs, EngineVisitor visitor, GError **error)
{
    for (const char *const *input = inputs; *input; input++) {
        if (access(*input, R_OK) != 0) {
            g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", *input, g_strerror(errno));
            return false;
        }
    }
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Walk walk = {visitor, seen};
    for (const char *const *input = inputs; *input; input++) {
        if (!visit(&walk, *input, "", error))
            return false;
    }
    return true;
}
