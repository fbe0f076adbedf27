#include "petri/compile/toolchain.h"

#include "base/error.h"
#include "base/process.h"
#include "config.h"

#include <glib/gstdio.h>
#include <stdint.h>

enum { LIMIT_S = 300 };

/* Nothing may change a result, whatever options the command has: there is no loose arithmetic and
 * no fused multiply-add. Nor are there options for one processor, since several machines may share
 * a home folder. */
static const char options[] = "-std=gnu11 -O2 -w -fno-fast-math -ffp-contract=off -fno-math-errno "
                              "-fPIC -fvisibility=hidden -shared -pipe -x c - -lm -o";

static GStrv split(const char *command, GError **error)
{
    g_autofree char *whole = g_strjoin(" ", command, options, NULL);
    GStrv words = NULL;
    if (!g_shell_parse_argv(whole, NULL, &words, NULL))
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "the compiler \"%s\" is badly quoted",
                    command);
    return words;
}

/* A program is known by its path, its size and its time. Any word may name one, as in
 * "ccache gcc". */
static bool describe_program(const char *word, GString *identity)
{
    g_autofree char *path = g_find_program_in_path(word);
    GStatBuf status;
    g_string_append_printf(identity, "%s\n", word);
    if (!path || g_stat(path, &status) != 0)
        return false;
    g_string_append_printf(identity, "%s %jd %jd\n", path, (intmax_t)status.st_size,
                           (intmax_t)status.st_mtime);
    return true;
}

char *petri_toolchain_key(const char *command, const char *source, GError **error)
{
    g_auto(GStrv) words = split(command, error);
    if (!words)
        return NULL;
    g_autoptr(GString) identity = g_string_new(PACKAGE_STRING "\n");
    if (!describe_program(words[0], identity)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "the C compiler \"%s\" was not found",
                    words[0]);
        return NULL;
    }
    for (char **word = words + 1; *word; word++)
        describe_program(*word, identity);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, g_string_append(identity, source)->str,
                                         -1);
}

bool petri_toolchain_build(const char *command, const char *source, const char *path,
                           GError **error)
{
    g_auto(GStrv) words = split(command, error);
    if (!words)
        return false;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)words);
    g_strv_builder_add(builder, path);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(GBytes) output = base_process_run(
        (BaseProcess){(const char *const *)arguments, "gcc", source, LIMIT_S}, error);
    return output != NULL;
}
