/* How states and bundles of moves look. Every mark is a word too, so that print in grey keeps it.
 */
#include "plots/pictures/states.h"

#include <string.h>

unsigned plot_marks_of(const PetriGraph *graph, uint32_t state, bool has_moves)
{
    unsigned marks = state == 0 ? PLOT_INITIAL : 0;
    if (!petri_graph_is_expanded(graph, state))
        return marks | PLOT_UNEXPANDED;
    if (has_moves)
        return marks;
    if (!petri_graph_decides(graph, state, graph->rule->net->final))
        return marks | PLOT_STILL;
    return marks | (petri_graph_is_final(graph, state) ? PLOT_ENDED : PLOT_DEAD);
}

void plot_mark_node(Agnode_t *node, unsigned marks, const char *heading, const char *body)
{
    static const struct {
        PlotMarks mark;
        const char *word, *attribute, *value, *fill;
    } looks[] = {
        {PLOT_CUT, "goes on", "style", "rounded,filled,dashed", "white"},
        {PLOT_UNEXPANDED, "unexpanded", "style", "rounded,filled,dashed", "white"},
        {PLOT_INITIAL, "initial", "penwidth", "2.2", "#dbe9f8"},
        {PLOT_TERMINAL, "terminal", "peripheries", "2", "#fdf3d0"},
        {PLOT_STILL, "no move, unproved", "style", "filled,dashed", "#e2e2e2"},
        {PLOT_ENDED, "final", "peripheries", "2", "#dcf0dc"},
        {PLOT_DEAD, "dead", "style", "filled", "#f8d0cc"},
    };
    g_autoptr(GString) label = g_string_new(heading);
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        if (!(marks & looks[i].mark))
            continue;
        g_string_append_printf(label, " · %s", looks[i].word);
        plot_dot_set(node, looks[i].attribute, looks[i].value, "fillcolor", looks[i].fill, NULL);
    }
    g_string_append_printf(label, "%s%s", *body ? "\n" : "", body);
    plot_dot_label(node, label->str);
}

GArray *plot_links_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PetriEdge));
}

void plot_links_add(GArray *links, uint32_t to, uint32_t transition)
{
    g_array_append_vals(links, &(PetriEdge){to, transition}, 1);
}

static const char *name_of_move(const PetriNet *net, uint32_t transition)
{
    if (transition == PETRI_NO_TRANSITION)
        return "(time)";
    return ((const PetriTransition *)net->transitions->pdata[transition])->name;
}

static int compare_links(const void *first, const void *second, void *net)
{
    const PetriEdge *a = first, *b = second;
    if (a->target != b->target)
        return a->target < b->target ? -1 : 1;
    return strcmp(name_of_move(net, a->transition), name_of_move(net, b->transition));
}

void plot_links_draw(PlotSheet *sheet, GArray *links, char letter, uint32_t from, GString *body)
{
    const PetriNet *net = sheet->graph->rule->net;
    g_array_sort_with_data(links, compare_links, (void *)net);
    const PetriEdge *each = (const void *)links->data;
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < links->len; i++) {
        if (names->len == 0 || each[i].transition != each[i - 1].transition)
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                                   name_of_move(net, each[i].transition));
        if (i + 1 < links->len && each[i + 1].target == each[i].target)
            continue;
        if (each[i].target == from) {
            g_string_append_printf(body, "\nloops: %s", names->str);
        } else {
            plot_dot_label(plot_dot_edge(plot_dot_node(sheet->dot, letter, from),
                                         plot_dot_node(sheet->dot, letter, each[i].target)),
                           names->str);
            sheet->parts++;
        }
        g_string_truncate(names, 0);
    }
    g_array_set_size(links, 0);
}
