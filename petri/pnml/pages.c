/* Finding the elements of a net, on whatever page they stand. */
#include "petri/pnml/reading.h"

/* Notes, pictures, and questions about the net, none of which changes what can fire. */
static const char *const remarks[] = {
    "name",       "graphics",      "toolspecific", "description", "labels",  "definition",
    "stategroup", "finalmarkings", "query",        "k-bound",     "feature", NULL,
};

/* TAPAAL's own format gives each kind of arc an element. */
static const char *const arc_elements[] = {"arc",          "inputArc",     "outputArc",
                                           "inhibitorArc", "transportArc", NULL};

static bool is_among(const xmlNode *element, const char *const *names)
{
    return g_strv_contains(names, (const char *)element->name);
}

static void add_node(PnmlReading *reading, GPtrArray *list, xmlNode *element)
{
    petri_pnml_register(reading, reading->nodes, element);
    petri_pnml_check_labels(reading, element);
    g_ptr_array_add(list, element);
}

/* A subprocess repeats the places around its transition, which are then its ports. */
static bool is_port(PnmlReading *reading, xmlNode *place)
{
    const xmlNode *outer =
        g_hash_table_lookup(reading->nodes, petri_pnml_required(reading, place, "id"));
    if (!outer || !petri_pnml_is(outer, "place") || !petri_pnml_is(place->parent, "net"))
        return false;
    const xmlNode *above = place->parent->parent;
    while (above && above != outer->parent)
        above = above->parent;
    return above;
}

static void collect_page(PnmlReading *reading, xmlNode *page);

/* WoPeD keeps a subprocess as a <net> in a page that has the id of the transition it stands for.
 * That transition gives way to it, unless nothing has been drawn there yet. */
static void collect_subprocess(PnmlReading *reading, xmlNode *page, xmlNode *net)
{
    xmlNode *transition = petri_pnml_follow(reading, reading->nodes, page, "id", "transition");
    if (xmlChildElementCount(page) > 1 || !g_ptr_array_find(reading->transitions, transition, NULL))
        petri_pnml_fail(reading, page, "holds a <net>, but is not the subprocess of a transition");
    unsigned before = reading->transitions->len;
    collect_page(reading, net);
    if (reading->transitions->len > before)
        g_ptr_array_remove(reading->transitions, transition);
}

static void collect_page(PnmlReading *reading, xmlNode *page)
{
    GPtrArray *subprocesses = petri_arena_list(reading->arena);
    PNML_EACH_CHILD(child, page) {
        if (petri_pnml_is(child, "place") && is_port(reading, child))
            continue;
        if (petri_pnml_is(child, "page") && petri_pnml_child(reading, child, "net"))
            g_ptr_array_add(subprocesses, child);
        else if (petri_pnml_is(child, "page"))
            collect_page(reading, child);
        else if (petri_pnml_is(child, "place"))
            add_node(reading, reading->places, child);
        else if (petri_pnml_is(child, "transition"))
            add_node(reading, reading->transitions, child);
        else if (petri_pnml_is(child, "referencePlace") ||
                 petri_pnml_is(child, "referenceTransition"))
            add_node(reading, reading->references, child);
        else if (is_among(child, arc_elements))
            g_ptr_array_add(reading->arcs, child);
        else if (petri_pnml_is(child, "declaration"))
            g_ptr_array_add(reading->declarations, child);
        else if (petri_pnml_is(child, "token"))
            g_ptr_array_add(reading->classes, child);
        else if (!is_among(child, remarks) &&
                 !(petri_pnml_is(child, "variables") && !xmlFirstElementChild(child)))
            petri_pnml_fail(reading, child, "is not supported in <%s>", page->name);
    }
    for (unsigned i = 0; i < subprocesses->len; i++)
        collect_subprocess(reading, subprocesses->pdata[i],
                           petri_pnml_child(reading, subprocesses->pdata[i], "net"));
}

void petri_pnml_collect(PnmlReading *reading, xmlNode *root)
{
    GPtrArray **lists[] = {&reading->places, &reading->transitions,  &reading->references,
                           &reading->arcs,   &reading->declarations, &reading->classes};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = petri_arena_list(reading->arena);
    reading->nodes = petri_pnml_table(reading);

    if (!petri_pnml_is(root, "pnml"))
        petri_pnml_fail(reading, root, "is not PNML, which starts with <pnml>");
    xmlNode *net = NULL;
    PNML_EACH_CHILD(child, root) {
        if (petri_pnml_is(child, "net") && net)
            petri_pnml_fail(reading, child, "is a second net; save each in a file of its own");
        if (petri_pnml_is(child, "net"))
            net = child;
        else if (petri_pnml_is(child, "declaration"))
            g_ptr_array_add(reading->declarations, child);
        else if (!is_among(child, remarks))
            petri_pnml_fail(reading, child, "is not supported in <pnml>");
    }
    if (!net)
        petri_pnml_fail(reading, root, "holds no <net>");
    collect_page(reading, net);
}
