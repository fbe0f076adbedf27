/* The files that a sweep reads: what each holds, and whether it has changed since. Any thread may
 * call these. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* XXH3's 128 bits in hexadecimal. It guards against accidents, not against forgery. */
typedef struct {
    char text[33];
} PlanDigest;

PlanDigest plan_digest_of(const void *bytes, size_t size_bytes);
/* Returns 0 or an errno. */
int plan_digest_file(const char *path, PlanDigest *digest);

typedef struct PlanInputs PlanInputs;

PlanInputs *plan_inputs_new(void);
void plan_inputs_free(PlanInputs *inputs);

/* Reads the file the first time only. From then on it fails if the file has been touched. One that
 * does not exist has an empty digest. */
bool plan_inputs_digest(PlanInputs *inputs, const char *path, PlanDigest *digest, GError **error);

/* Adds a file that no output may replace, but whose bytes do not matter. */
void plan_inputs_spare(PlanInputs *inputs, const char *path);
/* Whether `path` leads to any file of either kind. */
bool plan_inputs_have(PlanInputs *inputs, const char *path);
