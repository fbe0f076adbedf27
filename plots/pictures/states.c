/* Pictures in which a node is a state: the whole graph, its first levels, and the way to a state.
 */
#include "plots/pictures/states.h"

#include "base/quantity.h"
#include "petri/explore/way.h"
#include "petri/game/text.h"

#include <math.h>

enum { ROWS_PER_COLUMN = 8 }; /* the proportions of a folded way */

typedef struct {
    PlotSheet *sheet;
    uint32_t state;
    uint32_t end; /* the first state that is left out */
    GArray *links;
    bool has_moves, is_cut;
} Fan;

static bool draw_move(const PetriMove *move, uint32_t target, void *data)
{
    Fan *fan = data;
    PlotSheet *sheet = fan->sheet;
    bool fires = move->kind == PETRI_MOVE_FIRE;
    fan->has_moves = true;
    if (target >= fan->end) {
        fan->is_cut = true;
    } else if (sheet->options->abridge) {
        plot_links_add(fan->links, target, fires ? move->transition->number : PETRI_NO_TRANSITION);
    } else {
        g_autoptr(GString) text = g_string_new(NULL);
        petri_print_move(sheet->graph->rule, move, text);
        Agedge_t *edge = plot_dot_edge(plot_dot_node(sheet->dot, 's', fan->state),
                                       plot_dot_node(sheet->dot, 's', target));
        plot_dot_label(edge, text->str);
        if (!fires)
            plot_dot_set(edge, "style", "dashed", "fontcolor", "#606060", NULL);
        sheet->parts++;
    }
    return plot_sheet_has_room(sheet);
}

static Agnode_t *draw_node(PlotSheet *sheet, uint32_t state, unsigned marks, const char *body)
{
    g_autofree char *heading = g_strdup_printf("state %u", state);
    Agnode_t *node = plot_dot_node(sheet->dot, 's', state);
    plot_mark_node(node, marks, heading, body);
    sheet->parts++;
    return node;
}

static void print_state(const PlotSheet *sheet, uint32_t state, GString *text)
{
    const PetriMarking *marking = petri_graph_marking(sheet->graph, state);
    if (sheet->options->abridge)
        sheet->options->abridge(marking, text);
    else
        petri_print_marking(sheet->graph->rule, marking, "\n", PLOT_MOST_KINDS, text);
}

static void draw_states(PlotSheet *sheet, uint32_t end)
{
    const PetriGraph *graph = sheet->graph;
    g_autoptr(GArray) links = plot_links_new();
    g_autoptr(GString) body = g_string_new(NULL);
    for (uint32_t state = 0; state < end && plot_sheet_has_room(sheet); state++) {
        Fan fan = {.sheet = sheet, .state = state, .end = end, .links = links};
        plot_dot_node(sheet->dot, 's', state);
        if (petri_graph_is_expanded(graph, state))
            petri_graph_moves(graph, state, draw_move, &fan);
        unsigned marks = plot_marks_of(graph, state, fan.has_moves) | (fan.is_cut ? PLOT_CUT : 0);
        print_state(sheet, state, g_string_truncate(body, 0));
        plot_links_draw(sheet, links, 's', state, body);
        draw_node(sheet, state, marks, body->str);
    }
}

static void draw_all(PlotSheet *sheet)
{
    size_t parts = sheet->graph->states + (sheet->options->abridge ? 0 : sheet->graph->edges);
    if (parts > sheet->options->most_parts)
        sheet->parts = parts;
    else
        draw_states(sheet, sheet->graph->states);
}

/* The states are numbered breadth first, so a level is those whose parents are in the last. */
static void draw_levels(PlotSheet *sheet)
{
    const PetriGraph *graph = sheet->graph;
    uint32_t end = 1;
    for (uint32_t level = 0; level < sheet->options->levels && end < graph->states; level++) {
        for (uint32_t last = end; end < graph->states && petri_graph_parent(graph, end) < last;)
            end++;
    }
    draw_states(sheet, end);
}

/* By place. */
static GStrv print_places(const PetriGraph *graph, uint32_t state, unsigned most_kinds)
{
    const PetriMarking *marking = petri_graph_marking(graph, state);
    GStrv places = g_new0(char *, graph->rule->net->places->len + 1);
    for (unsigned i = 0; i < graph->rule->net->places->len; i++) {
        GString *text = g_string_new(NULL);
        petri_print_place(graph->rule, marking, i, most_kinds, text);
        places[i] = g_string_free(text, FALSE);
    }
    return places;
}

static void print_changes(const PetriGraph *graph, uint32_t from, uint32_t state, GString *text)
{
    g_auto(GStrv) before = print_places(graph, from, G_MAXUINT);
    g_auto(GStrv) after = print_places(graph, state, G_MAXUINT);
    g_auto(GStrv) shown = print_places(graph, state, PLOT_MOST_KINDS);
    for (unsigned i = 0; after[i]; i++) {
        const PetriPlace *place = graph->rule->net->places->pdata[i];
        if (!place->hidden && !g_str_equal(before[i], after[i]))
            g_string_append_printf(text, "%s%s: %s", text->len > 0 ? "\n" : "", place->name,
                                   *shown[i] ? shown[i] : "empty");
    }
}

static bool note_move(const PetriMove *move G_GNUC_UNUSED, uint32_t target G_GNUC_UNUSED,
                      void *has_moves)
{
    *(bool *)has_moves = true;
    return false;
}

/* A long way is folded into columns, to fit a page. */
static void draw_way(PlotSheet *sheet)
{
    const PetriGraph *graph = sheet->graph;
    g_autoptr(PetriWay) found = petri_way_new(graph, sheet->options->state);
    const uint32_t *way = found->states;
    unsigned length = found->length;
    unsigned rows = length / (unsigned)ceil(sqrt((length + 1.0) / ROWS_PER_COLUMN)) + 1;

    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned step = 0; step <= length && plot_sheet_has_room(sheet); step++) {
        bool has_moves = false;
        petri_graph_moves(graph, way[step], note_move, &has_moves);
        if (step == 0 || step == length)
            print_state(sheet, way[step], g_string_truncate(text, 0));
        else
            print_changes(graph, way[step - 1], way[step], g_string_truncate(text, 0));
        Agnode_t *node =
            draw_node(sheet, way[step], plot_marks_of(graph, way[step], has_moves), text->str);
        if (step == 0)
            continue;
        Agedge_t *edge = plot_dot_edge(plot_dot_node(sheet->dot, 's', way[step - 1]), node);
        g_string_printf(text, "%u. %s", step, found->moves[step - 1]);
        plot_dot_label(edge, text->str);
        if (step % rows == 0)
            plot_dot_set(edge, "constraint", "false", NULL);
        else
            plot_dot_set(edge, "weight", "10", NULL);
        sheet->parts++;
    }
}

static void print_part(const PlotGraphOptions *options, GString *text)
{
    if (options->part == PLOT_LEVELS)
        g_string_append_printf(text, "\nThe states within %u move%s of the first", options->levels,
                               options->levels == 1 ? "" : "s");
    if (options->part == PLOT_WAY)
        g_string_append_printf(text, "\nThe way to state %u; those between show what has changed",
                               options->state);
    if (options->part == PLOT_PROJECTION)
        g_string_append(text, "\nProjected on some places; a path here need not be one of the net");
    if (options->part == PLOT_COMPONENTS)
        g_string_append(text, "\nIts strongly connected components");
}

/* A picture travels without the report, so it carries the report's reservations. */
static void add_title(const PlotSheet *sheet)
{
    static const char *const views[] = {[PETRI_VIEW_UNTIMED] = "Reachability",
                                        [PETRI_VIEW_TIMED] = "Timed reachability",
                                        [PETRI_VIEW_COVER] = "Coverability"};
    const PetriGraph *graph = sheet->graph;
    const PetriRule *rule = graph->rule;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "%s graph: %s state%s, %s edge%s%s", views[rule->view],
                           base_format_count(graph->states).text, graph->states == 1 ? "" : "s",
                           base_format_count(graph->edges).text, graph->edges == 1 ? "" : "s",
                           graph->end == PETRI_EXPLORED ? "" : ", incomplete");
    print_part(sheet->options, text);
    if (sheet->options->title)
        g_string_append_printf(text, "\n%s", sheet->options->title);
    if (rule->excess)
        g_string_append_printf(text, "\nOnly an approximation: %s", rule->excess);
    if (rule->hindrance && graph->first_omega != PETRI_NO_STATE)
        g_string_append_printf(text, "\nOnly an approximation: %s", rule->hindrance);
    plot_dot_title(sheet->dot, text->str);
}

PlotPicture *plot_graph_picture(const PetriGraph *graph, const PlotGraphOptions *options)
{
    static void (*const parts[])(PlotSheet *) = {
        [PLOT_ALL_STATES] = draw_all,
        [PLOT_LEVELS] = draw_levels,
        [PLOT_WAY] = draw_way,
        [PLOT_PROJECTION] = plot_projection,
        [PLOT_COMPONENTS] = plot_components,
    };
    PlotSheet sheet = {graph, options, plot_dot_open("states"), 0};
    plot_dot_default(sheet.dot, AGRAPH, "ranksep", "0.3", "nodesep", "0.25", NULL);
    plot_dot_default(sheet.dot, AGNODE, "shape", "box", "style", "rounded,filled", "fillcolor",
                     "#f6f6f6", "margin", "0.1,0.05", "height", "0.3", NULL);
    add_title(&sheet);
    parts[options->part](&sheet);
    if (!plot_sheet_has_room(&sheet)) {
        agclose(sheet.dot);
        return NULL;
    }
    bool has_levels = options->part != PLOT_COMPONENTS && options->part != PLOT_WAY;
    if (has_levels && !options->abridge)
        plot_dot_rank_by_distance(sheet.dot, agfstnode(sheet.dot));
    return plot_dot_close(sheet.dot);
}
