#include "plots/trace.h"

#include "plots/timeline.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A row of stays, or of one worker's spans. */
typedef struct {
    double end; /* of its last span */
    unsigned number;
} Lane;

struct PlotTrace {
    PetriFollower follower;
    BaseFile *file;
    PlotTimeline *timeline; /* NULL for CSV */
    PlotLayout layout;
    uint64_t firings, most_firings;
    bool cut;

    const PetriSimulation *simulation;
    const PetriTransition *last; /* to fire, until its charges have been looked at */
    double time;                 /* of that firing */
    GString *tokens;             /* that it had */

    bool by_transition;
    int counter;
    GArray *charged;        /* doubles: the counter, as last seen */
    const PlotStay **stays; /* by place */
    GHashTable *lanes;      /* arrays of Lane, by rising end, for the name of a group and a row */
};

/* As an arc would write them. A weighted arc has only its place's name. */
static void print_tokens(const PetriTransition *transition, const PetriWord *const *tokens,
                         GString *text)
{
    g_string_truncate(text, 0);
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriPlace *place = transition->arcs[i].pattern.place;
        bool brackets = place->colour->kind != PETRI_TUPLE;
        if (place->hidden)
            continue;
        g_string_append(text, text->len > 0 ? ", " : "");
        g_string_append(text, place->name);
        if (!tokens[i] || place->colour->width == 0)
            continue;
        g_string_append(text, brackets ? "(" : "");
        petri_colour_print(place->colour, tokens[i], text);
        g_string_append(text, brackets ? ")" : "");
    }
}

/* A leading apostrophe keeps a spreadsheet from running a name such as "=A1" as a formula. */
static void add_cell(BaseFile *file, const char *name)
{
    const char *first = name + strspn(name, " ");
    g_autofree char *text =
        g_strconcat(*first && strchr("=+-@\t\r", *first) ? "'" : "", name, NULL);
    size_t length = strlen(text), room = 2 * length + 2;
    g_autofree char *quoted = g_malloc(room);
    base_file_append(file, ",", 1);
    base_file_append(file, quoted, csv_write(quoted, room, text, length));
}

static void add_record(const PlotTrace *trace, const PetriTransition *transition)
{
    char time[G_ASCII_DTOSTR_BUF_SIZE];
    base_file_printf(trace->file, "%" PRIu64 ",%s", trace->firings,
                     g_ascii_formatd(time, sizeof time, "%.15g", trace->time));
    add_cell(trace->file, transition->name);
    add_cell(trace->file, trace->tokens->str);
    base_file_append(trace->file, "\n", 1);
}

/* Moves a lane that is free at `start` on to `end`. Taking the one that was freed last needs the
 * fewest lanes, whether spans come in the order of their starts or of their ends. Times that are
 * summed differently differ in their last bits, so a lane's end may replace `start`. */
static unsigned take_lane(const PlotTrace *trace, const char *group, const char *row, double *start,
                          double end)
{
    g_autofree char *key = g_strconcat(group, "\n", row, NULL);
    GArray *lanes = g_hash_table_lookup(trace->lanes, key);
    if (!lanes) {
        lanes = g_array_new(FALSE, FALSE, sizeof(Lane));
        g_hash_table_insert(trace->lanes, g_steal_pointer(&key), lanes);
    }
    unsigned low = 0, high = lanes->len;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(lanes, Lane, middle).end <= *start * (1 + 1e-13))
            low = middle + 1;
        else
            high = middle;
    }
    Lane lane = low > 0 ? g_array_index(lanes, Lane, low - 1) : (Lane){0, lanes->len};
    if (low > 0)
        g_array_remove_index(lanes, low - 1);
    *start = fmin(fmax(*start, lane.end), end);
    lane.end = end;
    unsigned at = lanes->len;
    while (at > 0 && g_array_index(lanes, Lane, at - 1).end > end)
        at--;
    g_array_insert_val(lanes, at, lane);
    return lane.number;
}

typedef struct {
    int64_t group, rank;
    const char *row, *name;
    bool numbered;
    double start, end;
} Span;

static void add_span(const PlotTrace *trace, Span span)
{
    g_autofree char *group = g_strdup_printf("%s %" PRId64, trace->layout.group, span.group);
    unsigned lane = take_lane(trace, group, span.row, &span.start, span.end);
    g_autofree char *row = span.numbered ? g_strdup_printf("%s %u", span.row, lane)
                           : lane > 0    ? g_strdup_printf("%s (%u)", span.row, lane + 1)
                                         : g_strdup(span.row);
    plot_timeline_span(
        trace->timeline,
        plot_timeline_row(trace->timeline, (PlotHeading){group, span.group},
                          (PlotHeading){row, span.rank + (span.numbered ? lane : 0)}),
        span.name, span.start, span.end, trace->tokens->str);
}

/* A firing is seen before it happens, so what it charged shows only at the next. */
static void add_charges(PlotTrace *trace)
{
    enum { WORKERS_RANK = 1 << 24 };
    const PetriTransition *transition = g_steal_pointer(&trace->last);
    if (!transition || trace->counter < 0)
        return;
    const PlotLayout *layout = &trace->layout;
    const GArray *charges = petri_simulation_charges(trace->simulation, (unsigned)trace->counter);
    g_array_set_size(trace->charged, charges->len);
    for (unsigned key = 0; key < charges->len; key++) {
        double *seen = &g_array_index(trace->charged, double, key);
        double amount = g_array_index(charges, double, key) - *seen;
        *seen = g_array_index(charges, double, key);
        if (amount <= 0)
            continue;
        unsigned worker = key % (layout->workers + 1);
        bool last = worker == layout->workers;
        g_autofree char *row =
            last ? g_strdup(layout->last_worker) : g_strdup_printf("%s %u", layout->worker, worker);
        add_span(trace, (Span){key / (layout->workers + 1), WORKERS_RANK + (last ? 0 : worker + 1),
                               row, transition->name, false, trace->time, trace->time + amount});
    }
}

static void add_stays(const PlotTrace *trace, const PetriTransition *transition,
                      const PetriWord *const *tokens)
{
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriPlace *place = transition->arcs[i].pattern.place;
        const PlotStay *stay = trace->stays[place->number];
        if (stay && tokens[i] && transition->arcs[i].kind != PETRI_READ)
            add_span(trace,
                     (Span){tokens[i][0].whole, stay - trace->layout.stays, stay->row, stay->span,
                            stay->numbered, tokens[i][place->colour->width - 1].real, trace->time});
    }
}

static void fire(const PetriTransition *transition, const PetriWord *const *tokens, double now,
                 void *data)
{
    PlotTrace *trace = data;
    add_charges(trace);
    trace->cut = trace->firings == trace->most_firings;
    if (trace->cut)
        return;
    trace->firings++;
    trace->last = transition;
    trace->time = now;
    print_tokens(transition, tokens, trace->tokens);
    if (!trace->timeline)
        add_record(trace, transition);
    else if (trace->by_transition)
        plot_timeline_instant(
            trace->timeline,
            plot_timeline_row(trace->timeline, (PlotHeading){"transitions", 0},
                              (PlotHeading){transition->name, transition->number}),
            transition->name, now, trace->tokens->str);
    else
        add_stays(trace, transition, tokens);
}

static void start(const PetriNet *net, const PetriSimulation *simulation, void *data)
{
    PlotTrace *trace = data;
    const PlotLayout *layout = &trace->layout;
    trace->simulation = simulation;
    trace->counter = layout->counter ? petri_net_find_counter(net, layout->counter) : -1;
    trace->by_transition = trace->counter < 0;
    trace->stays = g_new0(const PlotStay *, net->places->len);
    for (const PlotStay *stay = layout->stays; stay && stay->place; stay++) {
        int number = petri_net_find_place(net, stay->place);
        const PetriColour *colour =
            number < 0 ? NULL : ((const PetriPlace *)net->places->pdata[number])->colour;
        if (colour && colour->width >= 2 && !colour->slots[0].real &&
            colour->slots[colour->width - 1].time) {
            trace->stays[number] = stay;
            trace->by_transition = false;
        }
    }
}

static void stop(void *trace)
{
    add_charges(trace);
}

PlotTrace *plot_trace_new(const char *path, PlotTraceFormat format, uint64_t most_firings,
                          const PlotLayout *layout, GError **error)
{
    BaseFile *file = base_file_create(path, error);
    if (!file)
        return NULL;
    PlotTrace *trace = g_new(PlotTrace, 1);
    *trace = (PlotTrace){
        .follower = {start, fire, stop, .data = trace},
        .file = file,
        .most_firings = most_firings,
        .tokens = g_string_new(NULL),
        .charged = g_array_new(FALSE, TRUE, sizeof(double)),
        .lanes =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
    };
    if (format == PLOT_TRACE_CSV) {
        base_file_printf(file, "firing,time,transition,tokens\n");
    } else {
        trace->timeline = plot_timeline_new(file);
        trace->layout = layout ? *layout : trace->layout;
    }
    return trace;
}

void plot_trace_free(PlotTrace *trace)
{
    g_clear_pointer(&trace->timeline, plot_timeline_end);
    base_file_free(trace->file);
    g_string_free(trace->tokens, TRUE);
    g_array_unref(trace->charged);
    g_hash_table_unref(trace->lanes);
    g_free(trace->stays);
    g_free(trace);
}

const PetriFollower *plot_trace_follower(const PlotTrace *trace)
{
    return &trace->follower;
}

bool plot_trace_is_cut(const PlotTrace *trace, double *time)
{
    *time = trace->time;
    return trace->cut;
}

bool plot_trace_commit(PlotTrace *trace, GError **error)
{
    g_clear_pointer(&trace->timeline, plot_timeline_end);
    return base_file_commit(trace->file, error);
}
