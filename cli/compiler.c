#include "cli/compiler.h"

#include "cli/command.h"
#include "cli/interrupt.h"

/* Ctrl-C ends the compiler too, which is no failure of its. */
static void warn(const char *cause, void *data G_GNUC_UNUSED)
{
    if (!cli_interrupted())
        cli_warn("nets are interpreted, which is slower but gives the same results: %s", cause);
}

/* A variable that is empty counts as unset. */
static const char *variable(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

PetriCompiler *cli_compiler_new(GError **error)
{
    enum { AUTO, ALWAYS, NEVER };
    unsigned when = AUTO;
    if (!cli_parse_choice("WPSE_COMPILE", variable("WPSE_COMPILE"),
                          (const char *[]){"auto", "always", "never", NULL}, &when, error) ||
        when == NEVER)
        return NULL;
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "wpse", NULL);
    PetriCompiler *compiler = petri_compiler_new((PetriCompilerOptions){
        variable("CC") ? variable("CC") : "cc", folder, when == ALWAYS, warn, NULL});
    petri_compiler_set_default(compiler);
    return compiler;
}
