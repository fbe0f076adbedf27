/* The files of this process's one command, and its standard output.
 *
 * A command claims each file before its work, in any order, so that no output replaces an input or
 * another output. cli/model.h claims the files of a model. For the main thread only. */
#pragma once

#include "base/file.h"
#include "cli/command.h"

/* A path may be NULL, and need not exist. */
bool cli_claim_input(const char *path, GError **error);
bool cli_claim_inputs(const GPtrArray *paths, GError **error);

/* Also refuses a path that cannot be written, and removes what killed writers left beside it.
 * The option `flag` may be claimed again, for the same file or another. */
bool cli_claim_output(const char *flag, const char *path, GError **error);

/* Writes a whole file, after what has been printed, since the two may be one. */
bool cli_save(const char *path, const void *bytes, size_t size_bytes, GError **error);

/* Appends to a long file. False if it takes no more, for the cause that its commit gives. */
bool cli_append(BaseFile *file, const GString *text);

/* With any that it is in. */
bool cli_make_folder(const char *path, GError **error);

/* Flushes standard output. If any of it was lost, says why, once, and returns another status than
 * CLI_ANSWERED. */
CliStatus cli_finish_printing(void);
