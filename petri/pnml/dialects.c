/* What tools write beside the standard's labels. Anything that is not listed here is refused,
 * since it may be a delay, a guard or a kind of node that the translation would lose. */
#include "petri/pnml/reading.h"

#include <string.h>

/* Children and attributes that are read, or that only affect the picture. */
static const struct {
    const char *element, *labels;
} known[] = {
    {"place", " type initialMarking hlinitialMarking capacity finalMarking markingOffsetX "
              "markingOffsetY "},
    {"transition", " condition priority rate weight orientation angle infiniteServer "},
    {"arc", " source target inscription hlinscription weight type arctype arcpath "},
    {"referencePlace", " ref "},
    {"referenceTransition", " ref "},
};
static const char known_everywhere[] = " id name graphics toolspecific description displayName "
                                       "positionX positionY nameOffsetX nameOffsetY ";

/* Labels that change nothing while they have this value. */
static const struct {
    const char *element, *label, *value, *meaning;
    bool timed;
} neutral[] = {
    {"transition", "timed", "false", "a timed transition", true},
    {"transition", "urgent", "false", "an urgent transition", true},
    {"transition", "player", "0", "a game", false},
    {"transition", "guard", "true", "a guard on data", false},
    {"transition", "type", "AND", "a transition of that type", false},
    {"place", "invariant", "< inf", "an invariant on ages", true},
    {"arc", "tagged", "false", "a tagged arc", false},
};

/* Tina's intervals, and TAPAAL's ages. */
static const char timed[] = " delay colorinvariant colorinterval initialMarkingAge ";

/* TAPAAL gives these to every transition, and uses them only in a stochastic net. */
static const char stochastic[] = " firingMode distribution value ";

/* TAPAAL's <inputArc> and the like have the labels of an <arc>. */
static bool is_a(const xmlNode *element, const char *kind)
{
    return petri_pnml_is(element, kind) ||
           (g_str_equal(kind, "arc") && g_str_has_suffix((const char *)element->name, "Arc"));
}

static bool lists(const char *labels, const xmlChar *name)
{
    g_autofree char *word = g_strconcat(" ", (const char *)name, " ", NULL);
    return strstr(labels, word);
}

static bool says_it_is_not_stochastic(PnmlReading *reading, const xmlDoc *document)
{
    xmlNode *feature = petri_pnml_child(reading, xmlDocGetRootElement(document), "feature");
    return feature &&
           g_strcmp0(petri_pnml_attribute(reading, feature, "isStochastic"), "false") == 0;
}

/* `at` is the child, or the element itself for an attribute. */
static void check_label(PnmlReading *reading, xmlNode *element, const xmlChar *name, xmlNode *at)
{
    if (lists(known_everywhere, name))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (is_a(element, known[i].element) && lists(known[i].labels, name))
            return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(neutral); i++) {
        if (!is_a(element, neutral[i].element) || !xmlStrEqual(name, BAD_CAST neutral[i].label))
            continue;
        const char *value = petri_pnml_label(reading, element, neutral[i].label);
        if (*value && g_ascii_strcasecmp(value, neutral[i].value) != 0)
            petri_pnml_fail(reading, element, "has %s \"%s\", and %s is not supported%s", name,
                            value, neutral[i].meaning, neutral[i].timed ? PNML_TIME_ADVICE : "");
        return;
    }
    bool drawn = is_a(element, "transition") && lists(stochastic, name);
    if (drawn && says_it_is_not_stochastic(reading, element->doc))
        return;
    const char *advice = drawn || lists(timed, name) ? PNML_TIME_ADVICE : "";
    if (at == element)
        petri_pnml_fail(reading, at, "has the attribute \"%s\", which is not supported%s", name,
                        advice);
    petri_pnml_fail(reading, at, "is not supported%s", advice);
}

/* The standard lets a reader skip what is a tool's own, but this decides what can fire. */
static void check_tool(PnmlReading *reading, xmlNode *own)
{
    if (g_strcmp0(petri_pnml_attribute(reading, own, "tool"), "StochasticPetriNet") == 0)
        petri_pnml_fail(reading, own,
                        "has the delays and priorities of a StochasticPetriNet, which are not "
                        "supported" PNML_TIME_ADVICE);
}

void petri_pnml_check_labels(PnmlReading *reading, xmlNode *element)
{
    if (petri_pnml_is(element, "transportArc") ||
        (is_a(element, "arc") &&
         g_strcmp0(petri_pnml_label(reading, element, "type"), "transport") == 0))
        petri_pnml_fail(
            reading, element,
            "is a transport arc, which keeps a token's age and is not supported" PNML_TIME_ADVICE);
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        check_label(reading, element, attribute->name, element);
    PNML_EACH_CHILD(child, element) {
        check_label(reading, element, child->name, child);
        if (petri_pnml_is(child, "toolspecific"))
            check_tool(reading, child);
    }
}

void petri_pnml_declare_classes(PnmlReading *reading)
{
    if (reading->classes->len < 2)
        return;
    for (unsigned i = 0; i < reading->classes->len; i++)
        petri_pnml_register(reading, reading->operators, reading->classes->pdata[i]);
    reading->class_sort = petri_pnml_enumeration(
        reading, petri_pnml_claim(reading, reading->colour_names, "Token"), reading->classes);
}

static const PnmlTerm *token_of_class(PnmlReading *reading, xmlNode *element, const char *name)
{
    if (reading->class_sort) {
        const xmlNode *class = g_hash_table_lookup(reading->operators, name);
        if (class && petri_pnml_is(class, "token"))
            return class->_private;
    } else if (g_str_equal(name,
                           reading->classes->len == 0
                               ? "Default"
                               : petri_pnml_required(reading, reading->classes->pdata[0], "id"))) {
        return petri_pnml_literal(reading, reading->dot, 0);
    }
    petri_pnml_fail(reading, element, "has tokens of \"%s\", but no <token> has that id", name);
}

/* A number, or PIPE's list of classes and numbers, as in "Default,1,Red,2". */
const PnmlTerm *petri_pnml_tokens(PnmlReading *reading, xmlNode *element, const char *what,
                                  const char *text)
{
    if (!strchr(text, ','))
        return petri_pnml_times(
            reading, element, petri_pnml_number(reading, element, what, text, 0, PNML_MAX_TOKENS),
            petri_pnml_literal(reading, reading->class_sort ? reading->class_sort : reading->dot,
                               0));
    char **parts =
        petri_arena_own(reading->arena, g_strsplit(text, ",", -1), (GDestroyNotify)g_strfreev);
    GPtrArray *terms = petri_arena_list(reading->arena);
    for (; *parts; parts += 2) {
        const PnmlTerm *token = token_of_class(reading, element, g_strstrip(parts[0]));
        int64_t count =
            petri_pnml_number(reading, element, what, parts[1] ? parts[1] : "", 0, PNML_MAX_TOKENS);
        g_ptr_array_add(terms, (void *)petri_pnml_times(reading, element, count, token));
    }
    return petri_pnml_sum(reading, element, 1, terms);
}
