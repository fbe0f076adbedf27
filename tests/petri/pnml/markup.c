#include "tests/petri/pnml/markup.h"

#include <stdio.h>

enum { MOST_STATES = 100000 };

const char *markup_write(const char *first, ...)
{
    g_autoptr(GString) parts = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, first);
    for (const char *part = first; part; part = va_arg(arguments, const char *))
        g_string_append_printf(parts, "%s\n", part);
    va_end(arguments);
    g_autofree char *text = g_strdup_printf(NET("%s"), parts->str);
    return test_write("net.pnml", text);
}

bool markup_has_graph(const char *path, unsigned states, uint64_t edges)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) net = petri_net_load(path, NULL, &error);
    PetriExploration exploration = {.most_states = MOST_STATES, .threads = 1};
    g_autoptr(PetriGraph) graph = net ? petri_explore(net, &exploration, &error) : NULL;
    if (!graph)
        return test_no_error(error);
    if (graph->end == PETRI_EXPLORED && graph->states == states && graph->edges == edges)
        return true;
    printf("\n%s has %u states and %" G_GUINT64_FORMAT " edges\n", path, graph->states,
           graph->edges);
    return false;
}

bool markup_can_reach(const char *path, const char *condition)
{
    g_autoptr(GError) error = NULL;
    PetriLoadOptions options = {.conditions = (PetriCondition[]){{"sought", condition}, {0}}};
    g_autoptr(PetriNet) net = petri_net_load(path, &options, &error);
    PetriExploration exploration = {
        .most_states = MOST_STATES, .threads = 1, .sought = &(bool){true}};
    g_autoptr(PetriGraph) graph = net ? petri_explore(net, &exploration, &error) : NULL;
    ASSERT_NO_ERROR(error);
    PetriAnswer found = petri_is_found(graph, 0);
    CU_ASSERT(found != PETRI_OPEN);
    return found == PETRI_YES;
}

bool markup_is_refused(const char *path, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) net = petri_net_load(path, NULL, &error);
    return test_contains(net ? "(no mistake)" : error->message, message);
}
