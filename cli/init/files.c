#include "cli/init/files.h"

#include "base/error.h"
#include "base/file.h"
#include "cli/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

/* Both are absolute, with no "." or "..". */
static char *way_between(const char *folder, const char *path)
{
    g_auto(GStrv) from = g_strsplit(folder + 1, "/", -1);
    g_auto(GStrv) to = g_strsplit(path + 1, "/", -1);
    size_t shared = 0;
    while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
        shared++;
    g_autofree char *down = g_strjoinv("/", to + shared);
    GString *way = g_string_new(down);
    for (size_t i = shared; from[i]; i++)
        g_string_prepend(way, "../");
    return g_string_free(way, false);
}

char *cli_init_relative_path(const char *folder, const char *path)
{
    g_autofree char *from = g_canonicalize_filename(folder, NULL);
    g_autofree char *to = g_canonicalize_filename(path, NULL);
    g_autofree char *way = way_between(from, to);
    g_autofree char *reached = g_build_filename(folder, way, NULL);
    if (base_is_same_file(reached, path))
        return g_steal_pointer(&way);
    /* Out of a linked folder, ".." leads somewhere other than its name suggests. */
    g_autofree char *real_from = realpath(folder, NULL);
    g_autofree char *real_to = realpath(path, NULL);
    return real_from && real_to ? way_between(real_from, real_to) : g_steal_pointer(&to);
}

char *cli_init_shell_word(const char *path)
{
    g_autofree char *word = g_strconcat(*path == '-' ? "./" : "", path, NULL);
    const char *plain = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./";
    return word[strspn(word, plain)] ? g_shell_quote(word) : g_steal_pointer(&word);
}

bool cli_init_exists(const char *path)
{
    GStatBuf status;
    return g_lstat(path, &status) == 0;
}

bool cli_init_create(const char *path, const char *text, GError **error)
{
    if (!cli_init_exists(path))
        return cli_save(path, text, strlen(text), error);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot write %s: %s", path,
                g_strerror(EEXIST));
    return false;
}
