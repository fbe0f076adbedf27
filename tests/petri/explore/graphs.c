#include "tests/petri/explore/graphs.h"

#include "petri/game/text.h"

#include <stdio.h>

PetriGraph *graphs_explore(const char *text, PetriExploration exploration)
{
    g_autoptr(GError) error = NULL;
    PetriNet *net = nets_load(text);
    exploration.keeps_edges = true;
    exploration.threads = MAX(exploration.threads, 1);
    PetriGraph *graph = petri_explore(net, &exploration, &error);
    ASSERT_NO_ERROR(error);
    petri_arena_own(graph->rule->arena, net, (GDestroyNotify)petri_net_free);
    return graph;
}

const char *graphs_marking(const PetriGraph *graph, uint32_t state)
{
    g_autoptr(GString) text = g_string_new(NULL);
    petri_print_marking(graph->rule, petri_graph_marking(graph, state), "; ", G_MAXUINT, text);
    return g_intern_string(text->str);
}

const char *graphs_trace(const PetriGraph *graph, uint32_t state)
{
    if (state == PETRI_NO_STATE)
        return "(no state)";
    g_auto(GStrv) moves = petri_graph_trace(graph, state);
    g_autofree char *text = g_strjoinv("; ", moves);
    return g_intern_string(text);
}

enum { PLACES = 5 };

typedef struct {
    SimRandom random;
    GString *text;
    bool coloured;
} Writer;

static unsigned below(Writer *writer, unsigned bound)
{
    return (unsigned)sim_random_below(&writer->random, bound);
}

/* `terms` are separated by spaces, and one of them is chosen. */
static void put_arc(Writer *writer, const char *before, unsigned place, const char *terms)
{
    g_auto(GStrv) each = g_strsplit(terms, " ", -1);
    g_string_append_printf(writer->text, "%s p%u", before, place % PLACES);
    if (writer->coloured)
        g_string_append_printf(writer->text, "(%s)", each[below(writer, g_strv_length(each))]);
}

static void put_head(Writer *writer)
{
    unsigned first = below(writer, PLACES), second = first + 1 + below(writer, PLACES - 1);
    put_arc(writer, below(writer, 8) ? " take" : " cancel", first, "x");
    switch (below(writer, 10)) {
    case 0:
        put_arc(writer, " take", first, "_ 0 1-x");
        break;
    case 1:
        put_arc(writer, " take 2 of", second, "x 1");
        break;
    case 2:
        put_arc(writer, " read 2 of", second, "x _");
        break;
    case 3:
        put_arc(writer, below(writer, 2) ? " read" : " take", second, "x y 0");
        break;
    case 4:
        put_arc(writer, " unless", below(writer, PLACES), "x _");
        break;
    case 5:
        put_arc(writer, " when count(", below(writer, PLACES), "x");
        g_string_append(writer->text,
                        (const char *[]){") < 3", ") == 1", ") > 1"}[below(writer, 3)]);
        break;
    default:
        break;
    }
}

static void put_action(Writer *writer)
{
    static const char *const verbs[] = {" take all", " cancel all", " give 3 of"};
    unsigned kind = below(writer, 16);
    put_arc(writer, kind < G_N_ELEMENTS(verbs) ? verbs[kind] : " give", below(writer, PLACES),
            kind < 2 ? "x _" : "x x 1-x 0 discrete(0,1)");
    g_string_append(writer->text, kind == 3 ? " after 1" : "");
}

char *graphs_random_net(uint64_t seed)
{
    Writer writer = {sim_random_stream(seed, 0, "net"), g_string_new(NULL), seed % 2};
    for (unsigned i = 0; i < PLACES; i++)
        g_string_append_printf(
            writer.text, writer.coloured ? "place p%u : 0 .. 1 = %u of 0\n" : "place p%u = %u\n", i,
            below(&writer, 3));
    for (unsigned i = 0, count = 3 + below(&writer, 6); i < count; i++) {
        g_string_append_printf(writer.text, "transition t%u priority %d {", i,
                               below(&writer, 5) ? 0 : (int)below(&writer, 3) - 1);
        put_head(&writer);
        for (unsigned actions = below(&writer, 4) ? 1 : 2; actions > 0; actions--)
            put_action(&writer);
        g_string_append(writer.text, " }\n");
    }
    return g_string_free(writer.text, FALSE);
}
