/* What the checks of an index's sections share. Each runs once, on a file that has just been
 * mapped, and proves what the readers take on trust. */
#pragma once

#include "base/file.h"
#include "engine/index/codes.h"

/* Whether a varint of at most 63 bits lies from `*at` and before `end`. If so, this takes it. */
static inline bool engine_try_varint(const uint8_t **at, const uint8_t *end, uint64_t *value)
{
    for (ptrdiff_t i = 0; i < MIN(end - *at, 9); i++) {
        if ((*at)[i] < 0x80) {
            *value = engine_take_varint(at);
            return true;
        }
    }
    return false;
}

/* Gives back the memory from `*held` up to `at` once there is enough of it, so that a check holds
 * little of a large file. */
static inline void engine_release_behind(const uint8_t **held, const uint8_t *at)
{
    enum { HELD_BYTES = 1 << 19 };
    if (at - *held < HELD_BYTES)
        return;
    base_release_mapped(*held, (size_t)(at - *held));
    *held = at;
}
