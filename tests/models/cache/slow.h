/* The obvious cache: a row of single pages, the oldest first. */
#pragma once

#include "models/cache/lru.h"

typedef struct {
    GArray *pages;
    uint64_t capacity;
    int64_t period;
} SlowLru;

SlowLru slow_lru(uint64_t capacity, int64_t period);
void slow_lru_clear(SlowLru *lru);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlowLru, slow_lru_clear)

bool slow_lru_holds(const SlowLru *lru, ModelSpan span);
ModelTouch slow_lru_touch(SlowLru *lru, ModelSpan span, int64_t turn);
