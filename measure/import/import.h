/* Reads servers' logs and benchmarks' results into a profile. docs/importing.md describes the
 * formats. Memory does not grow with a log, and neither the files nor their lines need an order. */
#pragma once

#include "measure/profile.h"

typedef struct {
    const char *format;         /* of every file; NULL to recognise each */
    GRegex *only;               /* what a request's URL, label, core or index must match, or NULL */
    GTimeZone *zone;            /* of times that name none; NULL for UTC */
    double duration_unit_s;     /* of an access log's durations; 0 if not given */
    const char *duration_field; /* their name, or their place after the size; or NULL */
    bool as_service;            /* the durations become work.service */
    BaseFile *arrivals, *texts; /* to append timestamps and a query log to, or NULL */
    void (*progress)(const char *path, guint64 lines, void *data); /* or NULL */
    void *data;
} MeasureImportOptions;

typedef struct MeasureImport MeasureImport;

/* The values of `format`, which end with NULL. */
GStrv measure_import_format_names(void);

/* Borrows `options`. */
MeasureImport *measure_import_new(const MeasureImportOptions *options);
void measure_import_free(MeasureImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureImport, measure_import_free)

/* A line that cannot be used is counted, and is no error. Other files may follow a failure. */
bool measure_import_read(MeasureImport *import, const char *path, GError **error);

/* Once, after the last file. Fails if nothing was measured. */
MeasureProfile *measure_import_finish(MeasureImport *import, GError **error);
