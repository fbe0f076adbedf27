/* A folder of compiled nets. Any number of processes may use it at once.
 *
 * What it holds is run, so a folder that anyone else could write to is never used. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { PETRI_MOST_CACHED = 256 }; /* beyond which those unused for longest are removed */

/* Returns dlopen's handle. NULL without an error means that there is none. A damaged file is an
 * error, and is removed. */
void *petri_cache_open(const char *folder, const char *key, GError **error);

/* Makes the folder, and in it an empty file for the compiler to replace. Returns its path. */
char *petri_cache_draft(const char *folder, GError **error);
/* Keeps what is in the draft under `key`. Whatever the outcome, the draft is removed. */
bool petri_cache_save(const char *folder, const char *key, const char *draft, GError **error);
