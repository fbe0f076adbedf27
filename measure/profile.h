/* Writing a profile, which docs/profiles.md describes, and reading its evidence back.
 * A scenario reads the keys, through models/scenario/profiles.h. */
#pragma once

#include "base/file.h"
#include "measure/json.h"

typedef struct MeasureProfile MeasureProfile;

/* `made_by` is the command: "import" or "calibrate". */
MeasureProfile *measure_profile_new(const char *made_by);
void measure_profile_free(MeasureProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureProfile, measure_profile_free)

/* Sets a key of a scenario, or replaces it. The value is written as a scenario would have it. */
void measure_profile_set(MeasureProfile *profile, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void measure_profile_set_time(MeasureProfile *profile, const char *key, double time_s);
/* As empirical(...). `count` is at least 1. */
void measure_profile_set_times(MeasureProfile *profile, const char *key, const double *times_s,
                               size_t count);

/* Keys that are set from now on hold only for this cluster.protocol, or with NULL for any. One key
 * is never set both ways. */
void measure_profile_narrow(MeasureProfile *profile, const char *protocol);

/* A sentence that a scenario repeats as a warning when it uses `key`. With a NULL key it is only
 * for whoever reads the profile. */
void measure_profile_note(MeasureProfile *profile, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Open inside the object "observed". Add members, and close whatever you open. */
JsonBuilder *measure_profile_observed(MeasureProfile *profile);

/* Closes "observed" and lends the whole. Keys and notes may still be added. */
JsonObject *measure_profile_root(MeasureProfile *profile);

/* Closes "observed" too, and gives the file's bytes. The caller frees them. */
char *measure_profile_text(MeasureProfile *profile);

/* Commits that text to a file that was created before the work began. */
bool measure_profile_write(MeasureProfile *profile, BaseFile *file, GError **error);

/* The "observed" of the profile at `path`, which may be empty. Its members may be of any type. */
JsonObject *measure_profile_read_observed(const char *path, GError **error);
