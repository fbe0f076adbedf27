/* A set of numbers that may outgrow the memory, to be read back in rising order. */
#pragma once

#include "base/spool.h"

typedef struct EngineKeys EngineKeys;

/* Borrows `scratch`. */
EngineKeys *engine_keys_new(size_t memory_bytes, BaseScratch *scratch);
void engine_keys_free(EngineKeys *keys);

void engine_keys_add(EngineKeys *keys, uint64_t key);

/* The next distinct key, or false at the end. None may be added after the first call. */
bool engine_keys_next(EngineKeys *keys, uint64_t *key);
