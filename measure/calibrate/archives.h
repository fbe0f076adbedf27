/* A workflow's rates and shares, from running the real reader and indexer on sample archives. */
#pragma once

#include "measure/profile.h"

#include <stdint.h>

typedef struct {
    uint64_t files, documents;
    double archive_bytes, text_bytes, index_bytes;
    double parse_s, build_s; /* of one processor */
    GPtrArray *doubts;       /* of these figures, in words */
} MeasureArchives;

void measure_archives_clear(MeasureArchives *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeasureArchives, measure_archives_clear)

/* Whether it is a folder, or has the name of a WARC, ARC or WET file. */
bool measure_may_hold_archives(const char *path);

/* `inputs` end with NULL, and are such paths. It repeats its timings for about `length_s`. */
bool measure_time_archives(const char *const *inputs, double length_s, MeasureArchives *found,
                           GError **error);

MeasureProfile *measure_archives_profile(const MeasureArchives *found);
