/* The processor time of another process on this machine, from /proc. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double processor_s; /* of all its threads, in steps of about 10 ms */
    guint64 started;    /* tells it from a later process with the same id */
} MeasureUsage;

/* False if no such process runs, or it is hidden. */
bool measure_usage_read(int pid, MeasureUsage *usage);

/* The same from the text of /proc/PID/stat. */
bool measure_usage_parse(const char *stat, double ticks_per_s, MeasureUsage *usage);
