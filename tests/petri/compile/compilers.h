/* Compilers for tests, each with a cache in the tests' folder. */
#pragma once

#include "petri/compiler.h"
#include "tests/petri/nets.h"

static inline void note_warning(const char *cause, void *warnings)
{
    g_string_append_printf(warnings, "%s\n", cause);
}

/* Each warning becomes a line of `warnings`. */
static inline PetriCompiler *test_compiler(const char *command, const char *folder, bool eager,
                                           GString *warnings)
{
    return petri_compiler_new(
        (PetriCompilerOptions){command, test_path(folder), eager, note_warning, warnings});
}
