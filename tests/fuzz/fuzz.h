/* What the harnesses of scripts/fuzz share. Each defines the first function, and returns 0. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes);

/* Puts the bytes in a file of that name, in a folder of this process, and returns its path. */
const char *fuzz_file(const char *name, const uint8_t *bytes, size_t size_bytes);

/* Aborts unless there is either a result or a message. */
void fuzz_check_outcome(bool succeeded, const GError *error);
