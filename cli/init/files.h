/* Paths as `wpse init` writes them, and files that it must not replace. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The way to the existing file `path` from the existing `folder`. The caller frees it. */
char *cli_init_relative_path(const char *folder, const char *path);

/* `path` as one word for a shell, which wpse will not take for an option. The caller frees it. */
char *cli_init_shell_word(const char *path);

/* Whether anything has that name, even a link that leads nowhere. */
bool cli_init_exists(const char *path);

/* Fails if the name is taken, and writes all of it or nothing. */
bool cli_init_create(const char *path, const char *text, GError **error);
