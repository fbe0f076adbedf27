#include "plots/timeline.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    unsigned process;
    GHashTable *threads; /* by name */
} Group;

struct PlotTimeline {
    BaseFile *file;
    GHashTable *groups; /* by name */
    unsigned last_id;   /* processes and threads share their numbers, as on Linux */
    bool any_event;
    GString *event;
};

static void group_free(void *group)
{
    g_hash_table_unref(((Group *)group)->threads);
    g_free(group);
}

PlotTimeline *plot_timeline_new(BaseFile *file)
{
    PlotTimeline *timeline = g_new(PlotTimeline, 1);
    *timeline =
        (PlotTimeline){file, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, group_free),
                       .event = g_string_new(NULL)};
    base_file_printf(file, "{\"traceEvents\":[");
    return timeline;
}

void plot_timeline_end(PlotTimeline *timeline)
{
    base_file_printf(timeline->file, "\n]}\n");
    g_hash_table_unref(timeline->groups);
    g_string_free(timeline->event, TRUE);
    g_free(timeline);
}

static void add_string(GString *event, const char *text)
{
    g_string_append_c(event, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_c(event, '\\');
        if ((unsigned char)*text < ' ')
            g_string_append_printf(event, "\\u%04x", (unsigned)*text);
        else
            g_string_append_c(event, *text);
    }
    g_string_append_c(event, '"');
}

static void begin_event(PlotTimeline *timeline, char phase, PlotRow row, const char *name)
{
    g_string_printf(timeline->event, "%s\n{\"ph\":\"%c\",\"pid\":%u,\"tid\":%u,\"name\":",
                    timeline->any_event ? "," : "", phase, row.process, row.thread);
    add_string(timeline->event, name);
    timeline->any_event = true;
}

static void end_event(const PlotTimeline *timeline, const char *key, const char *value)
{
    g_string_append_printf(timeline->event, ",\"args\":{\"%s\":", key);
    add_string(timeline->event, value);
    base_file_printf(timeline->file, "%s}}", timeline->event->str);
}

static void add_heading(PlotTimeline *timeline, PlotRow row, PlotHeading heading)
{
    bool group = row.thread == row.process;
    begin_event(timeline, 'M', row, group ? "process_name" : "thread_name");
    end_event(timeline, "name", heading.name);
    begin_event(timeline, 'M', row, group ? "process_sort_index" : "thread_sort_index");
    base_file_printf(timeline->file, "%s,\"args\":{\"sort_index\":%" PRId64 "}}",
                     timeline->event->str, heading.rank);
}

PlotRow plot_timeline_row(PlotTimeline *timeline, PlotHeading group, PlotHeading heading)
{
    Group *known = g_hash_table_lookup(timeline->groups, group.name);
    if (!known) {
        known = g_new(Group, 1);
        *known = (Group){++timeline->last_id,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
        g_hash_table_insert(timeline->groups, g_strdup(group.name), known);
        add_heading(timeline, (PlotRow){known->process, known->process}, group);
    }
    PlotRow row = {known->process,
                   GPOINTER_TO_UINT(g_hash_table_lookup(known->threads, heading.name))};
    if (row.thread == 0) {
        row.thread = ++timeline->last_id;
        g_hash_table_insert(known->threads, g_strdup(heading.name), GUINT_TO_POINTER(row.thread));
        add_heading(timeline, row, heading);
    }
    return row;
}

/* Perfetto counts nanoseconds in 64 bits. Rounding each end, and not the length, keeps spans that
 * touch from overlapping there. */
static double nanoseconds(double time_s)
{
    return round(fmin(time_s * 1e9, 0x1p62));
}

static void add_time(GString *event, const char *key, double time_ns)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(event, ",\"%s\":%s", key,
                           g_ascii_formatd(digits, sizeof digits, "%.3f", time_ns / 1000));
}

void plot_timeline_instant(PlotTimeline *timeline, PlotRow row, const char *name, double time_s,
                           const char *tokens)
{
    begin_event(timeline, 'i', row, name);
    g_string_append(timeline->event, ",\"s\":\"t\"");
    add_time(timeline->event, "ts", nanoseconds(time_s));
    end_event(timeline, "tokens", tokens);
}

void plot_timeline_span(PlotTimeline *timeline, PlotRow row, const char *name, double start_s,
                        double end_s, const char *tokens)
{
    begin_event(timeline, 'X', row, name);
    add_time(timeline->event, "ts", nanoseconds(start_s));
    add_time(timeline->event, "dur", nanoseconds(end_s) - nanoseconds(start_s));
    end_event(timeline, "tokens", tokens);
}
