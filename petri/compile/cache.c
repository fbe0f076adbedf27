/* The file KEY.so is a shared library, followed by the 64 hexadecimal digits of an HMAC-SHA256 of
 * that library under KEY. The loader ignores them, but would crash on a library that is cut short.
 */
#include "petri/compile/cache.h"

#include "base/error.h"
#include "base/file.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

enum { SEAL_BYTES = 64, MOST_BYTES = 64 << 20 };

static char *path_of(const char *folder, const char *key)
{
    return g_strconcat(folder, "/", key, ".so", NULL);
}

static char *seal_of(const char *key, const void *bytes, size_t size_bytes)
{
    return g_compute_hmac_for_data(G_CHECKSUM_SHA256, (const unsigned char *)key, strlen(key),
                                   bytes, size_bytes);
}

static bool is_private(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

static bool is_sealed(const char *path, const char *key)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (base_file_read(path, MOST_BYTES, bytes) != 0 || bytes->len < SEAL_BYTES)
        return false;
    g_autofree char *seal = seal_of(key, bytes->str, bytes->len - SEAL_BYTES);
    return strcmp(seal, bytes->str + bytes->len - SEAL_BYTES) == 0;
}

void *petri_cache_open(const char *folder, const char *key, GError **error)
{
    g_autofree char *path = path_of(folder, key);
    if (!is_private(folder) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    if (!is_sealed(path, key)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s is damaged%s", path,
                    g_remove(path) == 0 ? ", and has been removed" : "");
        return NULL;
    }
    g_utime(path, NULL);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        g_set_error_literal(error, BASE_ERROR, BASE_ERROR_INPUT, dlerror());
    return library;
}

char *petri_cache_draft(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, S_IRWXU) != 0) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot make the folder %s: %s", folder,
                    g_strerror(errno));
        return NULL;
    }
    if (!is_private(folder)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "others can write to the folder %s",
                    folder);
        return NULL;
    }
    g_autofree char *draft = path_of(folder, "draft-XXXXXX");
    int descriptor = g_mkstemp(draft);
    if (descriptor < 0) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot write to the folder %s: %s",
                    folder, g_strerror(errno));
        return NULL;
    }
    close(descriptor);
    return g_steal_pointer(&draft);
}

/* Each library that is saved removes at most one, which may be the draft of a run that was killed.
 */
static void trim(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *oldest = NULL;
    time_t oldest_time = 0;
    unsigned count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (!g_str_has_suffix(name, ".so") || g_stat(path, &status) != 0)
            continue;
        if (count++ == 0 || status.st_mtime < oldest_time) {
            oldest_time = status.st_mtime;
            g_free(oldest);
            oldest = g_steal_pointer(&path);
        }
    }
    if (count >= PETRI_MOST_CACHED)
        g_remove(oldest);
}

bool petri_cache_save(const char *folder, const char *key, const char *draft, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    int failure = base_file_read(draft, MOST_BYTES, bytes);
    g_remove(draft);
    if (failure || bytes->len == 0) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "the compiler wrote no library");
        return false;
    }
    g_autofree char *path = path_of(folder, key), *seal = seal_of(key, bytes->str, bytes->len);
    g_string_append(bytes, seal);
    trim(folder);
    return base_file_save(path, bytes->str, bytes->len, error);
}
