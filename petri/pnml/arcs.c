/* Arcs, gathered by their transition and their place. */
#include "petri/pnml/reading.h"

#include <string.h>

typedef enum { ARC_NORMAL, ARC_INHIBITOR, ARC_RESET, ARC_READ } ArcKind;

static const struct {
    const char *name;
    ArcKind kind;
} arc_types[] = {
    {"normal", ARC_NORMAL},
    {"regular", ARC_NORMAL},
    {"timed", ARC_NORMAL},
    {"inputArc", ARC_NORMAL},
    {"outputArc", ARC_NORMAL},
    {"inhibitor", ARC_INHIBITOR},
    {"inhibition", ARC_INHIBITOR},
    {"tapnInhibitor", ARC_INHIBITOR},
    {"inhibitorArc", ARC_INHIBITOR},
    {"reset", ARC_RESET},
    {"read", ARC_READ},
    {"test", ARC_READ},
    {"biflow", ARC_READ},
};

static ArcKind read_kind(PnmlReading *reading, xmlNode *arc)
{
    const char *type = petri_pnml_label(reading, arc, "arctype");
    type = type ? type : petri_pnml_label(reading, arc, "type");
    if (!type && petri_pnml_is(arc, "arc"))
        return ARC_NORMAL;
    type = type ? type : (const char *)arc->name;
    for (size_t i = 0; i < G_N_ELEMENTS(arc_types); i++) {
        if (g_ascii_strcasecmp(type, arc_types[i].name) == 0)
            return arc_types[i].kind;
    }
    petri_pnml_fail(reading, arc, "has the type \"%s\", which is not supported", type);
}

/* NULL if it has none. */
static const PnmlTerm *read_inscription(PnmlReading *reading, xmlNode *arc, const PnmlSort *sort)
{
    const char *text = petri_pnml_label(reading, arc, "inscription");
    /* TAPAAL writes the ages that an arc accepts there, and the weight beside them. */
    if (text && strchr("[(", *text) && *text && !g_str_equal(text, "[0,inf)"))
        petri_pnml_fail(reading, arc,
                        "has the time interval \"%s\", which is not supported" PNML_TIME_ADVICE,
                        text);
    const char *weight = petri_pnml_label(reading, arc, "weight");
    if (weight || (text && *text == '['))
        text = weight;
    xmlNode *label = petri_pnml_child(reading, arc, "hlinscription");
    if (label)
        return petri_pnml_fit(reading, label,
                              petri_pnml_term(reading, petri_pnml_structure(reading, label)), sort);
    if (!text || !*text)
        return NULL;
    return petri_pnml_fit(reading, arc, petri_pnml_tokens(reading, arc, "inscription", text), sort);
}

static PnmlLink *link_between(PnmlReading *reading, xmlNode *arc, PnmlTransition *transition,
                              const PnmlPlace *place, GHashTable *links)
{
    const char *key = petri_arena_printf(reading->arena, "%s\n%s", transition->name, place->name);
    PnmlLink *link = g_hash_table_lookup(links, key);
    if (!link) {
        link = PETRI_NEW(reading->arena, PnmlLink, 1);
        *link = (PnmlLink){.place = place,
                           .taken = petri_arena_list(reading->arena),
                           .given = petri_arena_list(reading->arena),
                           .inhibiting = petri_arena_list(reading->arena)};
        g_hash_table_insert(links, (void *)key, link);
        g_ptr_array_add(transition->links, link);
    }
    link->element = arc;
    return link;
}

/* Only a normal arc has a direction: Yasper draws the others from the transition. */
static void add_arc(PnmlReading *reading, PnmlLink *link, bool from_place)
{
    xmlNode *arc = link->element;
    const PnmlSort *sort = link->place->sort;
    ArcKind kind = read_kind(reading, arc);
    const PnmlTerm *term = read_inscription(reading, arc, sort);
    if (kind == ARC_RESET) {
        link->reset = true;
        return;
    }
    if (kind == ARC_INHIBITOR) {
        /* Tools disagree on whether such an arc counts each colour or all of them. */
        if (term && (term->subtracts || (sort->kind != PNML_DOT && sort != reading->class_sort)))
            petri_pnml_fail(reading, arc, "inhibits by colour, which is not supported");
        g_ptr_array_add(link->inhibiting, (void *)term);
        return;
    }
    if (!term && sort->kind != PNML_DOT)
        petri_pnml_fail(reading, arc, "needs an <hlinscription>, since its place holds %s",
                        sort->text);
    term = term ? term : petri_pnml_literal(reading, sort, 0);
    if (kind == ARC_NORMAL) {
        g_ptr_array_add(from_place ? link->taken : link->given, (void *)term);
        return;
    }
    if (sort->kind != PNML_DOT || term->subtracts)
        petri_pnml_fail(reading, arc, "reads by colour, which is not supported");
    int64_t count = petri_pnml_total(reading, arc, term);
    link->read = MAX(link->read, count);
}

static bool is_place(const xmlNode *node)
{
    return petri_pnml_is(node, "place") || petri_pnml_is(node, "referencePlace");
}

/* WoPeD numbers the arcs of each subprocess afresh. */
static bool may_share_its_id(PnmlReading *reading, xmlNode *arc)
{
    xmlNode *net = arc;
    while (net->parent != xmlDocGetRootElement(arc->doc))
        net = net->parent;
    const char *type = petri_pnml_attribute(reading, net, "type");
    return type && g_str_has_suffix(type, "/ptNetb");
}

void petri_pnml_read_arcs(PnmlReading *reading)
{
    GHashTable *ids = petri_pnml_table(reading), *links = petri_pnml_table(reading);
    for (unsigned i = 0; i < reading->arcs->len; i++) {
        xmlNode *arc = reading->arcs->pdata[i];
        petri_pnml_check_labels(reading, arc);
        if (xmlHasProp(arc, BAD_CAST "id")) {
            petri_pnml_need_new_id(reading, reading->nodes, arc);
            if (!may_share_its_id(reading, arc))
                petri_pnml_register(reading, ids, arc);
        }
        const char *what = "place or transition";
        const xmlNode *source = petri_pnml_follow(reading, reading->nodes, arc, "source", what);
        const xmlNode *target = petri_pnml_follow(reading, reading->nodes, arc, "target", what);
        bool from_place = is_place(source);
        if (from_place == is_place(target))
            petri_pnml_fail(reading, arc, "joins two %s", from_place ? "places" : "transitions");
        if (!source->_private || !target->_private)
            continue; /* a subprocess has arcs of its own */
        PnmlLink *link = link_between(reading, arc, (from_place ? target : source)->_private,
                                      (from_place ? source : target)->_private, links);
        add_arc(reading, link, from_place);
    }
}
