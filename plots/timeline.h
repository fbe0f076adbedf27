/* A timeline in Chrome's trace event format, which Perfetto reads. A group is a process there, and
 * a row a thread. Times are in seconds. The spans of one row must not overlap. */
#pragma once

#include "base/file.h"

#include <stdint.h>

typedef struct PlotTimeline PlotTimeline;

/* Borrows `file`. */
PlotTimeline *plot_timeline_new(BaseFile *file);
/* Ends the JSON, and frees the timeline. */
void plot_timeline_end(PlotTimeline *timeline);

typedef struct {
    unsigned process, thread;
} PlotRow;

/* Of a group or a row. Lower ranks stand higher. */
typedef struct {
    const char *name;
    int64_t rank;
} PlotHeading;

/* The row of that name in that group, which is added if it is new. */
PlotRow plot_timeline_row(PlotTimeline *timeline, PlotHeading group, PlotHeading heading);
void plot_timeline_instant(PlotTimeline *timeline, PlotRow row, const char *name, double time_s,
                           const char *tokens);
void plot_timeline_span(PlotTimeline *timeline, PlotRow row, const char *name, double start_s,
                        double end_s, const char *tokens);
