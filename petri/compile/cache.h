/* A folder of compiled nets. Any number of processes may use it at once.
 *
 * What it holds is run, so a folder that anyone else could write to is never used. */
#pragma once

#include "base/file.h"

enum { PETRI_MOST_CACHED = 256 }; /* beyond which those unused for longest are removed */

/* Returns dlopen's handle. NULL without an error means that there is none. A damaged file is an
 * error, and is removed. */
void *petri_cache_open(const char *folder, const char *key, GError **error);

/* Makes the folder, and fails at once if the library could not be saved there. */
BaseFile *petri_cache_reserve(const char *folder, const char *key, GError **error);
bool petri_cache_save(BaseFile *reserved, const char *folder, const char *key, GBytes *library,
                      GError **error);
