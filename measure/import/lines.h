/* A file a line at a time, whatever the length of its lines and the damage to its gzip data. */
#pragma once

#include "measure/import/format.h"

enum { MEASURE_MAX_LINE_BYTES = 1 << 20 };

/* `line` lacks its line feed; `is_ended` says that it had one. False stops the reading. */
typedef bool (*MeasureTakeLine)(MeasureLog *log, EngineSpan line, bool is_ended, void *data);

/* Keeps `log->line`, and itself counts the lines that are too long or that damage breaks off. */
bool measure_read_lines(MeasureLog *log, MeasureTakeLine take, void *data, GError **error);

/* Moves past the damage that ends `view`, and counts it. */
void measure_log_pass_damage(MeasureLog *log, const EngineView *view);
