#include "measure/import/lines.h"

enum { LINES_PER_REPORT = 4096 };

void measure_log_pass_damage(MeasureLog *log, const EngineView *view)
{
    measure_log_count(log, view->damage->is_cut_short ? MEASURE_CUT_SHORT : MEASURE_DAMAGED);
    engine_source_pass_damage(log->source);
}

/* A log that was truncated under its writer starts with a hole. */
static size_t count_nuls(EngineSpan text)
{
    size_t count = 0;
    while (count < text.size && text.bytes[count] == '\0')
        count++;
    return count;
}

/* Widens the view until it holds a line feed, is final, or is too long for a line. */
static bool look_for_line(EngineSource *source, EngineView *view, size_t *end, GError **error)
{
    for (size_t wanted = 1;; wanted = 2 * view->text.size + 1) {
        if (!engine_source_look(source, wanted, view, error))
            return false;
        *end = engine_span_find(view->text, 0, '\n');
        if (*end < view->text.size || view->is_final || *end > MEASURE_MAX_LINE_BYTES)
            return true;
    }
}

bool measure_read_lines(MeasureLog *log, MeasureTakeLine take, void *data, GError **error)
{
    for (bool in_long_line = false;;) {
        EngineView view = {0};
        size_t end = 0;
        if (!look_for_line(log->source, &view, &end, error))
            return false;
        log->line = engine_source_line(log->source);
        bool is_ended = end < view.text.size;
        if (!is_ended && view.damage) {
            measure_log_pass_damage(log, &view);
            in_long_line = false;
            continue;
        }
        if (view.text.size == 0)
            return true;
        EngineSpan line = engine_span_between(view.text, count_nuls(view.text), end);
        bool is_too_long = line.size > MEASURE_MAX_LINE_BYTES;
        if (line.size < end) {
            /* The line proper is read on the next turn. */
            engine_source_drop(log->source, end - line.size);
            line.size = 0;
        } else {
            if (is_too_long && !in_long_line)
                measure_log_count(log, MEASURE_TOO_LONG);
            line.size = is_too_long || in_long_line ? 0 : line.size;
            in_long_line = (is_too_long || in_long_line) && !is_ended;
            engine_source_drop(log->source, end + is_ended);
        }
        if (!take(log, line, is_ended, data))
            return true;
        if (log->options->progress && log->line % LINES_PER_REPORT == 0)
            log->options->progress(log->path, log->line, log->options->data);
    }
}
