/* Writing a file so that a failure leaves the old one whole.
 *
 * The bytes go to a temporary file beside the target, which takes the target's name and
 * permissions on commit. A symbolic link stays, and the file it names is replaced. What cannot be
 * replaced (a device, a pipe, the program's own standard output) is written directly. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct BaseFile BaseFile;

/* Fails at once if `path` cannot be written, so call it before a long computation. */
BaseFile *base_file_create(const char *path, GError **error);

/* Buffered. The first failure, such as a full disk, is kept for base_file_commit to report. */
void base_file_append(BaseFile *file, const void *bytes, size_t size_bytes);
void base_file_printf(BaseFile *file, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts the file in place, on the disk. Whatever the outcome, it can then only be freed. */
bool base_file_commit(BaseFile *file, GError **error);

/* Discards what was not committed. */
void base_file_free(BaseFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BaseFile, base_file_free)

/* The folder in which the bytes of `path` come to lie, once its links are followed. */
char *base_file_folder(const char *path);

/* Removes from that folder the temporary files of writers that were killed, and of no others.
 * Creating a file does so too. */
void base_file_clear_litter(const char *path);

/* Creates, appends and commits. */
bool base_file_save(const char *path, const void *bytes, size_t size_bytes, GError **error);

/* Whether both paths lead to one regular file, so that writing one would lose the other. */
bool base_is_same_file(const char *first, const char *second);

/* Takes the pages that hold these bytes of a mapped file out of the process's memory. They come
 * back when they are read. */
void base_release_mapped(const void *bytes, size_t size_bytes);

/* Appends the file to `bytes`, but stops just past `max_bytes`, so that a pipe or a device cannot
 * fill the memory. Returns 0 or an errno. */
int base_file_read(const char *path, size_t max_bytes, GString *bytes);
