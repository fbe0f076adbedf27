/* When queries arrived, and what they asked. Requests may come in any order. */
#pragma once

#include "base/spool.h"
#include "measure/import/format.h"

typedef struct MeasureArrivals MeasureArrivals;

/* Borrows both. */
MeasureArrivals *measure_arrivals_new(const MeasureImportOptions *options, BaseScratch *scratch);
void measure_arrivals_free(MeasureArrivals *arrivals);

/* Counts `share` of a query. */
void measure_arrivals_add(MeasureArrivals *arrivals, MeasureTime start, double share);
double measure_arrivals_count(const MeasureArrivals *arrivals);

/* Keeps a query for the files that the options name. `text` may be NULL. */
void measure_arrivals_list(MeasureArrivals *arrivals, MeasureTime start, const char *text);

/* Adds "arrivals" and the keys of the load. `caveat`, unless it is NULL, is a note on the rate. */
void measure_arrivals_describe(const MeasureArrivals *arrivals, const char *caveat,
                               MeasureProfile *profile);

/* Appends to the files that the options name, and fails if one would stay empty. */
bool measure_arrivals_write(const MeasureArrivals *arrivals, MeasureProfile *profile,
                            GError **error);
