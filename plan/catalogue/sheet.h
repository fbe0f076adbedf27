/* A CSV file as rows of cells, each of which knows its place. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *text; /* on one line, and without spaces of any kind at its ends */
    BasePosition at;
    bool is_quoted;
} PlanCell;

/* The rows that have a filled cell, each a GArray of PlanCell, with their texts in `texts`.
 * At a wrong quote or too many rows it sets `error`, and returns those that it has read. */
GPtrArray *plan_sheet_read(const BaseSource *source, char separator, GStringChunk *texts,
                           GError **error);

/* Past the end of the row this is an empty cell, at the place of the last one. */
PlanCell plan_sheet_cell(const GArray *row, size_t column);
