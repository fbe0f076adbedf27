/* When queries arrived, and what they asked. Requests may come in any order. */
#pragma once

#include "base/spool.h"
#include "measure/import/format.h"

typedef struct MeasureTraffic MeasureTraffic;

/* Borrows both. */
MeasureTraffic *measure_traffic_new(const MeasureImportOptions *options, BaseScratch *scratch);
void measure_traffic_free(MeasureTraffic *traffic);

/* Counts `share` of a query. */
void measure_traffic_add(MeasureTraffic *traffic, MeasureTime start, double share);
double measure_traffic_count(const MeasureTraffic *traffic);

/* Keeps a query for the files that the options name. `text` may be NULL. */
void measure_traffic_list(MeasureTraffic *traffic, MeasureTime start, const char *text);

/* Adds "arrivals" and the keys of the load. `caveat`, unless it is NULL, is a note on the rate. */
void measure_traffic_describe(const MeasureTraffic *traffic, const char *caveat,
                              MeasureProfile *profile);

/* Appends to the files that the options name, and fails if one would stay empty. */
bool measure_traffic_write(const MeasureTraffic *traffic, MeasureProfile *profile, GError **error);
