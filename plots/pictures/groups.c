/* Pictures in which a node stands for a group of states. Moves within a group are left out. */
#include "base/quantity.h"
#include "petri/explore/components.h"
#include "petri/game/text.h"
#include "plots/pictures/states.h"

typedef struct {
    uint32_t first, size;
    unsigned marks;
    GArray *links;
} Group;

typedef void (*Describe)(const PlotSheet *sheet, const Group *group, GString *text);

static void add_state(const PetriGraph *graph, const uint32_t *group_of, uint32_t state,
                      Group *group)
{
    if (group->size++ == 0)
        group->first = state;
    size_t count;
    const PetriEdge *edges = petri_graph_edges(graph, state, &count);
    group->marks |= plot_marks_of(graph, state, count > 0);
    for (size_t i = 0; i < count; i++) {
        if (group_of[edges[i].target] != group_of[state])
            plot_links_add(group->links, group_of[edges[i].target], edges[i].transition);
    }
}

static void draw_group(PlotSheet *sheet, Group *group, uint32_t number, Describe describe)
{
    if (sheet->options->part == PLOT_COMPONENTS && group->links->len == 0 &&
        !(group->marks & (PLOT_DEAD | PLOT_ENDED | PLOT_STILL | PLOT_UNEXPANDED)))
        group->marks |= PLOT_TERMINAL;
    g_autofree char *heading =
        group->size == 1 ? g_strdup_printf("state %u", group->first)
                         : g_strdup_printf("%s states", base_format_count(group->size).text);
    g_autoptr(GString) body = g_string_new(NULL);
    describe(sheet, group, body);
    plot_mark_node(plot_dot_node(sheet->dot, 'g', number), group->marks, heading, body->str);
    plot_links_draw(sheet, group->links, 'g', number, body);
}

static void draw_groups(PlotSheet *sheet, const uint32_t *group_of, uint32_t count,
                        Describe describe)
{
    sheet->parts += count;
    if (!plot_sheet_has_room(sheet))
        return;
    g_autofree Group *groups = g_new0(Group, count);
    for (uint32_t i = 0; i < count; i++)
        groups[i].links = plot_links_new();
    for (uint32_t state = 0; state < sheet->graph->states; state++)
        add_state(sheet->graph, group_of, state, &groups[group_of[state]]);
    for (uint32_t i = 0; i < count; i++) {
        if (plot_sheet_has_room(sheet))
            draw_group(sheet, &groups[i], i, describe);
        g_array_unref(groups[i].links);
    }
}

static void print_places(const PlotSheet *sheet, uint32_t state, unsigned most_kinds, GString *text)
{
    const PetriRule *rule = sheet->graph->rule;
    const PetriMarking *marking = petri_graph_marking(sheet->graph, state);
    const GArray *places = sheet->options->places;
    for (unsigned i = 0; i < places->len; i++) {
        const PetriPlace *place = rule->net->places->pdata[g_array_index(places, unsigned, i)];
        g_string_append_printf(text, "%s%s: ", i > 0 ? "\n" : "", place->name);
        if (petri_marking_count(marking, place->number).all == 0)
            g_string_append(text, "empty");
        petri_print_place(rule, marking, place->number, most_kinds, text);
    }
}

static void describe_places(const PlotSheet *sheet, const Group *group, GString *text)
{
    print_places(sheet, group->first, PLOT_MOST_KINDS, text);
}

void plot_projection(PlotSheet *sheet)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree uint32_t *group_of = g_new(uint32_t, sheet->graph->states);
    g_autoptr(GString) key = g_string_new(NULL);
    uint32_t count = 0;
    for (uint32_t state = 0; state < sheet->graph->states && count <= sheet->options->most_parts;
         state++) {
        print_places(sheet, state, G_MAXUINT, g_string_truncate(key, 0));
        const uint32_t *known = g_hash_table_lookup(numbers, key->str);
        group_of[state] = known ? *known : count++;
        if (!known)
            g_hash_table_insert(numbers, g_strdup(key->str),
                                g_memdup2(&group_of[state], sizeof *group_of));
    }
    draw_groups(sheet, group_of, count, describe_places);
}

static void describe_component(const PlotSheet *sheet, const Group *group, GString *text)
{
    if (group->size > 1)
        g_string_append_printf(text, "such as state %u:\n", group->first);
    petri_print_marking(sheet->graph->rule, petri_graph_marking(sheet->graph, group->first), "\n",
                        PLOT_MOST_KINDS, text);
}

void plot_components(PlotSheet *sheet)
{
    g_autoptr(PetriComponents) components = petri_components_new(sheet->graph);
    draw_groups(sheet, components->of, components->count, describe_component);
}
