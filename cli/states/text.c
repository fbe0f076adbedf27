/* What a graph shows, for a reader. */
#include "petri/game/text.h"
#include "base/quantity.h"
#include "cli/states/parts.h"
#include "petri/explore/way.h"

#include <stdio.h>

enum { MOST_MOVES = 20, MOST_KINDS = 6, MOST_NAMES = 8, MOST_BOUNDS = 20 };

#define INDENT "            "

static BaseText count_text(int64_t count)
{
    return count == PETRI_OMEGA ? (BaseText){"ω"} : base_format_count((guint64)count);
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void print_line(const char *heading, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void print_line(const char *heading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("%-12s", heading);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

static void print_way(const PetriGraph *graph, uint32_t state)
{
    g_autoptr(PetriWay) way = petri_way_new(graph, state);
    unsigned length = way->length;
    for (unsigned i = 0; i < MIN(length, MOST_MOVES); i++)
        printf(INDENT "%3u. %s\n", i + 1, way->moves[i]);
    if (length > MOST_MOVES)
        printf(INDENT "     and %s more, which --json and --trace give\n",
               base_format_count(length - MOST_MOVES).text);
    g_autoptr(GString) marking = g_string_new(NULL);
    petri_print_marking(graph->rule, petri_graph_marking(graph, state), "\n" INDENT "     ",
                        MOST_KINDS, marking);
    printf(INDENT "%s\n" INDENT "     %s\n", length ? "which leaves" : "no move at all, in",
           marking->str);
    if (way->distance < length)
        printf(INDENT
               "The graph has a path of %u move%s, but this is the shortest %sthat replays.\n",
               way->distance, plural(way->distance), way->is_shortest ? "" : "found ");
}

static void print_extent(const PetriGraph *graph)
{
    static const char *const views[] = {[PETRI_VIEW_UNTIMED] = "untimed",
                                        [PETRI_VIEW_TIMED] = "timed",
                                        [PETRI_VIEW_COVER] = "coverability"};
    static const char *const ends[] = {
        [PETRI_EXPLORED] = "complete",
        [PETRI_ALL_FOUND] = "as far as was needed",
        [PETRI_LEVELS_DONE] = "INCOMPLETE: stopped after the levels that are drawn",
        [PETRI_STATE_LIMIT] = "INCOMPLETE: stopped at the limit of states",
        [PETRI_MEMORY_LIMIT] = "INCOMPLETE: stopped at the limit of memory",
        [PETRI_TIME_LIMIT] = "INCOMPLETE: stopped at the limit of time",
        [PETRI_INTERRUPTED] = "INCOMPLETE: interrupted",
        [PETRI_FAULTED] = "INCOMPLETE: stopped at a failure",
    };
    const PetriRule *rule = graph->rule;
    print_line("Graph", "%s, %s", views[rule->view], ends[graph->end]);
    if (rule->view == PETRI_VIEW_TIMED && rule->rounds)
        print_line("", "with delays rounded to multiples of %g", rule->tick);
    if (rule->excess)
        print_line("", "%s: %s",
                   rule->ignores_order ? "only an approximation" : "an over-approximation",
                   rule->excess);
    if (rule->hindrance && graph->first_omega != PETRI_NO_STATE)
        print_line("",
                   "only an approximation: %s,\n" INDENT
                   "so a marking that grows once need not grow for ever",
                   rule->hindrance);
    print_line("States", "%s", base_format_count(graph->states).text);
    print_line("Edges", "%s", base_format_count(graph->edges).text);
    print_line("Tokens", "up to %s in a marking, and %s alike in one place%s",
               count_text(graph->most.all).text, count_text(graph->most.alike).text,
               graph->end == PETRI_EXPLORED ? "" : ", so far");
}

static void print_ends(const PetriGraph *graph)
{
    PetriAnswer deadlock = petri_has_deadlock(graph);
    if (graph->rule->net->final)
        print_line("Endings", "%s%s, where nothing can move and \"final\" holds",
                   graph->first_omega == PETRI_NO_STATE ? "" : "perhaps ",
                   base_format_count(graph->ended_count).text);
    if (graph->dead_count == 0) {
        print_line("Deadlock", "%s",
                   deadlock == PETRI_NO ? "none" : "none found, though there may be one");
        return;
    }
    print_line("Deadlock", "%sin %s marking%s, such as after",
               deadlock == PETRI_YES ? "" : "perhaps ", base_format_count(graph->dead_count).text,
               plural(graph->dead_count));
    print_way(graph, graph->first_deadlock);
}

static void print_boundedness(const PetriGraph *graph)
{
    PetriAnswer bounded = petri_is_bounded(graph);
    if (graph->first_omega == PETRI_NO_STATE) {
        print_line("Bounded", "%s", bounded == PETRI_YES ? "yes" : "as far as was explored");
        return;
    }
    print_line("Bounded", "%s: the marking grows after",
               bounded == PETRI_NO ? "no" : "it seems not");
    print_way(graph, graph->first_omega);
}

static void print_condition(const CliFindings *findings, unsigned number)
{
    static const char *const answers[2][2][3] = {
        {{[PETRI_OPEN] = "holds in what was explored, which is no proof", [PETRI_YES] = "holds"},
         {[PETRI_OPEN] = "may FAIL, after", [PETRI_NO] = "FAILS after"}},
        {{[PETRI_OPEN] = "is not in what was explored, which is no proof",
          [PETRI_NO] = "holds in no marking"},
         {[PETRI_OPEN] = "may hold after", [PETRI_YES] = "holds after"}},
    };
    uint32_t state = findings->graph->found[number];
    bool sought = findings->sought[number];
    print_line(sought ? "Find" : "Always", "%s", findings->conditions[number].text);
    print_line("", "%s",
               answers[sought][state != PETRI_NO_STATE][cli_condition_answer(findings, number)]);
    if (state != PETRI_NO_STATE)
        print_way(findings->graph, state);
}

static void print_bounds(const PetriGraph *graph, const PetriProperties *properties)
{
    const GPtrArray *places = graph->rule->net->places;
    bool sure =
        !graph->rule->excess && (graph->first_omega == PETRI_NO_STATE || !graph->rule->hindrance);
    unsigned shown = 0;
    for (unsigned i = 0; i < places->len; i++) {
        const PetriPlace *place = places->pdata[i];
        PetriTokenCount most = properties->bounds[i].most;
        if (place->hidden || ++shown > MOST_BOUNDS)
            continue;
        printf("%-12s%s: %s", shown == 1 ? "Bounds" : "", place->name, count_text(most.all).text);
        if (most.alike != most.all)
            printf(", and %s alike", count_text(most.alike).text);
        puts(!sure ? ", approximately" : graph->end == PETRI_EXPLORED ? "" : " so far");
    }
    if (shown > MOST_BOUNDS)
        print_line("", "and %u more places, which --json lists", shown - MOST_BOUNDS);
}

typedef enum { LIVE, DEAD, MORTAL, UNDECIDED } Fate;

static Fate fate_of(PetriLiveness liveness)
{
    if (liveness.live == PETRI_OPEN)
        return UNDECIDED;
    return liveness.live == PETRI_YES ? LIVE : liveness.fires == PETRI_NO ? DEAD : MORTAL;
}

/* Returns the first transition of that fate, or -1. */
static int print_fate(const PetriNet *net, const PetriProperties *properties, Fate fate)
{
    static const char *const headings[] = {"Live", "Dead", "Not live", "Undecided"};
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned count = 0;
    int first = -1;
    for (unsigned i = 0; i < net->transitions->len; i++) {
        if (fate_of(properties->transitions[i]) != fate)
            continue;
        first = count == 0 ? (int)i : first;
        if (++count <= MOST_NAMES)
            g_string_append_printf(names, "%s%s", count > 1 ? ", " : "",
                                   ((const PetriTransition *)net->transitions->pdata[i])->name);
    }
    if (count > MOST_NAMES)
        g_string_append_printf(names, " and %u more", count - MOST_NAMES);
    if (count > 0)
        print_line(headings[fate], "%s",
                   count == net->transitions->len && count > 1
                       ? (fate == MORTAL ? "any of the transitions" : "every transition")
                       : names->str);
    return first;
}

static void print_liveness(const PetriGraph *graph, const PetriProperties *properties)
{
    const PetriNet *net = graph->rule->net;
    for (Fate fate = LIVE; fate <= UNDECIDED; fate++) {
        int first = print_fate(net, properties, fate);
        if (fate != MORTAL || first < 0)
            continue;
        uint32_t state = properties->transitions[first].state;
        if (state == graph->first_deadlock)
            continue;
        print_line("", "%s can never fire after",
                   ((const PetriTransition *)net->transitions->pdata[first])->name);
        print_way(graph, state);
    }
}

static void print_homes(const PetriGraph *graph, const PetriProperties *properties)
{
    if (properties->reversible == PETRI_YES) {
        print_line("Home", "every marking can be reached again from every other");
    } else if (properties->has_home == PETRI_YES) {
        print_line("Home", "%s marking%s can be reached from every other, such as after",
                   base_format_count(properties->home_count).text, plural(properties->home_count));
        print_way(graph, properties->first_home);
    } else if (properties->has_home == PETRI_NO) {
        print_line("Home", "no marking can be reached from every other");
    } else {
        print_line("Home", "undecided%s",
                   properties->reversible == PETRI_NO ? ", but the initial marking is not one"
                                                      : "");
    }
}

static void print_prospect(const PetriGraph *graph, const PetriProperties *properties)
{
    if (properties->can_end == PETRI_YES) {
        print_line("Can end", "from every marking");
    } else if (properties->can_end == PETRI_OPEN) {
        print_line("Can end", "undecided");
    } else if (properties->trap == PETRI_NO_STATE) {
        print_line("Can end", "not from a deadlock");
    } else {
        print_line("Can end", "no: it must go on for ever after");
        print_way(graph, properties->trap);
    }
}

void cli_print_findings(const CliFindings *findings)
{
    const PetriGraph *graph = findings->graph;
    print_extent(graph);
    if (graph->fault) {
        print_line("Failure", "of a move or a condition, after");
        print_way(graph, graph->faulty);
        if (graph->faulty >= graph->first_omega)
            print_line(
                "", "A count of ω is taken as 4294967295, so the net itself may not fail;\n" INDENT
                    "explore it without --cover.");
    }
    if (graph->rule->view == PETRI_VIEW_COVER)
        print_boundedness(graph);
    if (graph->end != PETRI_ALL_FOUND || graph->dead_count > 0)
        print_ends(graph);
    for (unsigned i = 0; i < graph->rule->net->conditions->len; i++)
        print_condition(findings, i);
    if (!findings->properties)
        return;
    print_bounds(graph, findings->properties);
    print_liveness(graph, findings->properties);
    print_homes(graph, findings->properties);
    if (graph->rule->net->final)
        print_prospect(graph, findings->properties);
}
