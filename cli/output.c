#include "cli/output.h"

#include "base/file.h"
#include "cli/command.h"

#include <stdlib.h>

/* A file that does not exist is known by its folder, to which links may lead, and its name. */
static char *place_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real = realpath(folder, NULL);
    return real ? g_build_filename(real, name, NULL) : g_canonicalize_filename(path, NULL);
}

static bool are_one(const char *output, const char *other)
{
    /* A device, such as /dev/null, may have two uses. */
    if (g_file_test(output, G_FILE_TEST_EXISTS))
        return base_is_same_file(output, other);
    g_autofree char *first = place_of(output), *second = place_of(other);
    return g_str_equal(first, second);
}

bool cli_output_spares(const char *flag, const char *output, const char *other, GError **error)
{
    return !output || !other || !are_one(output, other) ||
           cli_misuse(error, "%s: this command also uses %s; choose another name", flag, output);
}

bool cli_output_spares_scenario(const char *flag, const char *output, const ModelScenario *scenario,
                                GError **error)
{
    for (unsigned i = 0; i < scenario->files->len; i++) {
        if (!cli_output_spares(flag, output, scenario->files->pdata[i], error))
            return false;
    }
    return true;
}
