/* What an import has gathered so far. */
#pragma once

#include "measure/import/durations.h"
#include "measure/import/hardware.h"
#include "measure/import/traffic.h"

typedef struct {
    guint64 succeeded, failed;
    MeasureDurations durations;  /* of those that succeeded */
    const MeasureFormat *format; /* of the first */
    const MeasureFormat *other;  /* a second format that gave some, or NULL */
    bool has_threshold;
} MeasureRequests;

struct MeasureImport {
    const MeasureImportOptions *options;
    GPtrArray *logs;
    BaseScratch scratch;

    MeasureRequests tallies[MEASURE_REQUEST_KINDS];
    MeasureTraffic *arrivals; /* of queries that have lines of their own */
    MeasureTraffic *inferred; /* of queries that are known by their shard requests */
    GHashTable *shard_counts; /* how many requests name each number of shards */
    GHashTable *shard_names;
    guint64 bare_numbers;

    GArray *disk_runs, *network_runs;
};

/* Adds a request that `format` gave. */
void measure_findings_add(MeasureImport *import, const MeasureFormat *format,
                          const MeasureRequest *request);

/* Puts the requests into the profile, and writes the files that the options name. */
bool measure_findings_describe(MeasureImport *import, MeasureProfile *profile, GError **error);
