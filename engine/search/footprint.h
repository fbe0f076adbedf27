/* The pages of one list that one request touches. Every page that is charged for is counted here,
 * once, and numbered as if the list started on a page of its own. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum { ENGINE_PAGE_BYTES = 4096 };

/* Adjacent pages of one of a partition's lists. */
typedef struct {
    uint64_t list; /* its term's number */
    uint64_t first_page, pages;
    /* 0, unless they are predicted and stand for pages that are scattered over the list: then the
     * mean length of a run of those. */
    double run_pages;
} EngineExtent;

/* Start from zeros, but for `extents` and `list` if the pages are to be listed. */
typedef struct {
    GArray *extents; /* of EngineExtent, which other lists' footprints may share */
    uint64_t list;
    uint64_t pages;
    uint64_t next_page;   /* the one after the last that was touched */
    unsigned last_extent; /* of its own among them */
} EngineFootprint;

static inline void engine_footprint_list(EngineFootprint *footprint, uint64_t first_page,
                                         uint64_t pages)
{
    if (footprint->pages > 0 && first_page == footprint->next_page) {
        g_array_index(footprint->extents, EngineExtent, footprint->last_extent).pages += pages;
        return;
    }
    EngineExtent extent = {.list = footprint->list, .first_page = first_page, .pages = pages};
    footprint->last_extent = footprint->extents->len;
    g_array_append_val(footprint->extents, extent);
}

/* Notes the list's bytes from `start` up to, and without, `end`. They follow all that were noted
 * before. */
static inline void engine_footprint_touch(EngineFootprint *footprint, uint64_t start, uint64_t end)
{
    uint64_t first_page = MAX(start / ENGINE_PAGE_BYTES, footprint->next_page);
    uint64_t next_page = (end + ENGINE_PAGE_BYTES - 1) / ENGINE_PAGE_BYTES;
    if (start >= end || first_page >= next_page)
        return;
    if (footprint->extents)
        engine_footprint_list(footprint, first_page, next_page - first_page);
    footprint->next_page = next_page;
    footprint->pages += next_page - first_page;
}
