/* The system's C compiler. `command` is its name and any options, quoted as for a shell. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A digest of the source, the program's version and the compiler, which is not run for it. NULL
 * if there is no such compiler. The caller frees it. */
char *petri_toolchain_key(const char *command, const char *source, GError **error);

/* Writes a shared library to `path`. */
bool petri_toolchain_build(const char *command, const char *source, const char *path,
                           GError **error);
