#include "tests/fuzz/fuzz.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static char *folder; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): for atexit

static void remove_folder(void)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

const char *fuzz_file(const char *name, const uint8_t *bytes, size_t size_bytes)
{
    if (!folder) {
        folder = g_dir_make_tmp("wpse-fuzz-XXXXXX", NULL);
        g_assert(folder && atexit(remove_folder) == 0);
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_remove(path); /* some file systems write a file out at once if it replaces another's bytes */
    if (!g_file_set_contents_full(path, (const char *)bytes, (gssize)size_bytes,
                                  G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        g_error("%s cannot be written", path);
    return g_intern_string(path);
}

void fuzz_check_outcome(bool succeeded, const GError *error)
{
    g_assert(succeeded ? !error : error && *error->message);
}
