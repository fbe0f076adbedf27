/* The pages of one list that one request touches. Every page that is charged for is counted here,
 * once, and numbered as if the list started on a page of its own. */
#pragma once

#include <stdint.h>

enum { ENGINE_PAGE_BYTES = 4096 };

/* Start from zeros. */
typedef struct {
    uint64_t pages;
    uint64_t next_page; /* the one after the last that was touched */
} EngineFootprint;

/* Notes the list's bytes from `start` up to, and without, `end`. They follow all that were noted
 * before. */
static inline void engine_footprint_touch(EngineFootprint *footprint, uint64_t start, uint64_t end)
{
    if (start >= end)
        return;
    uint64_t first_page = start / ENGINE_PAGE_BYTES;
    if (first_page < footprint->next_page)
        first_page = footprint->next_page;
    footprint->next_page = (end - 1) / ENGINE_PAGE_BYTES + 1;
    footprint->pages += footprint->next_page - first_page;
}
