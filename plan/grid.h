/* Every combination of some keys' values, as a sweep or a plan varies them.
 *
 *   a list       1, 2, 4    [sync, async]    exponential(5 ms), lognormal(5 ms, 2 ms)
 *   a range      1..16      100/s..1000/s by 100/s      0.5..2 ms by 0.5
 *   doublings    1..64 x2   8 GB..1 TB x2    or any other factor, as in 1..1000 x10
 *
 * A list may hold ranges. A value is text, and means what its key makes of it. */
#pragma once

#include "base/quantity.h"

enum { PLAN_MAX_POINTS = 1000000 };

/* For reading a value as a number without knowing its key. */
enum {
    PLAN_ANY_DIMENSION =
        BASE_NUMBER | BASE_TIME | BASE_RATE | BASE_SIZE | BASE_SHARE | BASE_BANDWIDTH | BASE_SIGNED
};

typedef struct {
    char *key;
    GPtrArray *values; /* texts, in the order given and each once; never empty */
} PlanAxis;

typedef struct PlanGrid PlanGrid;

/* With no axes it has one point. */
PlanGrid *plan_grid_new(void);
void plan_grid_free(PlanGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanGrid, plan_grid_free)

/* Refuses a key that it has, an empty list or range, and passing PLAN_MAX_POINTS. The error starts
 * with the key, and the caller adds where that was. */
bool plan_grid_add(PlanGrid *grid, const char *key, const char *values, GError **error);

size_t plan_grid_axes(const PlanGrid *grid);
const PlanAxis *plan_grid_axis(const PlanGrid *grid, size_t axis);
bool plan_grid_varies(const PlanGrid *grid, const char *key);

/* Points are numbered from 0, and the last axis changes fastest. */
size_t plan_grid_points(const PlanGrid *grid);
const char *plan_grid_value(const PlanGrid *grid, size_t point, size_t axis);

/* Some points: those with one value on one axis, or else all. */
typedef struct {
    size_t count;
    size_t stride, values, value; /* points between the axis's values; how many it has; and which */
} PlanSlice;

PlanSlice plan_slice_at(const PlanGrid *grid, size_t axis, size_t value);
/* The number of its point `i`. */
size_t plan_slice_point(PlanSlice slice, size_t i);
