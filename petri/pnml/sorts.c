/* The declarations of a symmetric net. One may use another that stands below it, so each is read
 * when it is first needed, and kept in its element's `_private`. */
#include "petri/limits.h"
#include "petri/pnml/reading.h"

#include <inttypes.h>

static PnmlSort *new_sort(PnmlReading *reading, PnmlSortKind kind, const char *text, int64_t low,
                          int64_t high)
{
    PnmlSort *sort = PETRI_NEW(reading->arena, PnmlSort, 1);
    uint64_t span = (uint64_t)high - (uint64_t)low;
    *sort = (PnmlSort){kind,
                       text,
                       low,
                       high,
                       .size = (int64_t)MIN(span, PNML_MAX_VALUES) + 1,
                       .width = kind != PNML_DOT};
    return sort;
}

static const PnmlSort *new_range(PnmlReading *reading, int64_t low, int64_t high)
{
    return new_sort(reading, PNML_INTEGER,
                    petri_arena_printf(reading->arena, "%" PRId64 " .. %" PRId64, low, high), low,
                    high);
}

const PnmlSort *petri_pnml_product(PnmlReading *reading, xmlNode *at, GPtrArray *members)
{
    if (members->len < 2)
        return members->len == 0 ? reading->dot : members->pdata[0];
    PnmlSort *product = new_sort(reading, PNML_PRODUCT, NULL, 0, 0);
    product->members = members;
    product->width = 0;
    for (unsigned i = 0; i < members->len; i++) {
        const PnmlSort *member = members->pdata[i];
        product->size = MIN(product->size * member->size, PNML_MAX_VALUES + 1);
        product->width += member->width;
        if (product->width > PETRI_MAX_WIDTH)
            petri_pnml_fail(reading, at, "has more than %d components, which is the limit",
                            PETRI_MAX_WIDTH);
        product->text =
            petri_arena_printf(reading->arena, "%s%s%s%s", i ? product->text : "(", i ? ", " : "",
                               member->text, i + 1 == members->len ? ")" : "");
    }
    return product;
}

const PnmlSort *petri_pnml_enumeration(PnmlReading *reading, const char *name, GPtrArray *elements)
{
    enum { PER_LINE = 6 };
    PnmlSort *sort = new_sort(reading, PNML_ENUMERATION, name, 0, (int64_t)elements->len - 1);
    sort->members = petri_arena_list(reading->arena);
    g_string_append_printf(reading->text, "colour %s =", name);
    for (unsigned i = 0; i < elements->len; i++) {
        xmlNode *element = elements->pdata[i];
        const char *text = petri_pnml_name_declared(reading, reading->value_names, element);
        element->_private = petri_pnml_new_term(
            reading, element, (PnmlTerm){PNML_LITERAL, sort, text, .number = i}, NULL);
        g_ptr_array_add(sort->members, element->_private);
        g_string_append_printf(reading->text, "%s %s",
                               i % PER_LINE ? " |"
                               : i          ? "\n    |"
                                            : "",
                               text);
    }
    /* A name alone would be taken for another colour's. */
    g_string_append(reading->text, elements->len == 1 ? "()\n" : "\n");
    return sort;
}

static GPtrArray *register_children(PnmlReading *reading, xmlNode *parent, const char *name,
                                    const xmlNode *except)
{
    GPtrArray *children = petri_arena_list(reading->arena);
    PNML_EACH_CHILD(child, parent) {
        if (child == except)
            continue;
        if (!petri_pnml_is(child, name))
            petri_pnml_fail(reading, child, "is not supported in <%s>", parent->name);
        petri_pnml_register(reading, reading->operators, child);
        g_ptr_array_add(children, child);
    }
    if (children->len == 0)
        petri_pnml_fail(reading, parent, "holds no <%s>", name);
    return children;
}

static bool is_enumeration(const xmlNode *element)
{
    return petri_pnml_is(element, "cyclicenumeration") ||
           petri_pnml_is(element, "finiteenumeration");
}

static const PnmlSort *read_enumeration(PnmlReading *reading, xmlNode *element, const char *name)
{
    return petri_pnml_enumeration(reading, name,
                                  register_children(reading, element, "feconstant", NULL));
}

/* What a partition divides. */
static xmlNode *divided(PnmlReading *reading, xmlNode *partition)
{
    PNML_EACH_CHILD(child, partition) {
        if (!petri_pnml_is(child, "partitionelement"))
            return child;
    }
    petri_pnml_fail(reading, partition, "names no sort to divide");
}

static void read_members(PnmlReading *reading, xmlNode *element, const PnmlSort *sort,
                         GHashTable *seen)
{
    GPtrArray *members = petri_arena_list(reading->arena);
    PNML_EACH_CHILD(child, element) {
        const PnmlTerm *member =
            petri_pnml_fit(reading, child, petri_pnml_term(reading, child), sort);
        if (member->kind != PNML_LITERAL || !g_hash_table_add(seen, (void *)member->text))
            petri_pnml_fail(reading, child, "must be a constant that no other element holds");
        g_ptr_array_add(members, (void *)member);
    }
    if (members->len == 0)
        petri_pnml_fail(reading, element, "holds no constant");
    ((PnmlTerm *)element->_private)->members = petri_pnml_sum(reading, element, 1, members);
}

static const PnmlSort *read_partition(PnmlReading *reading, xmlNode *partition)
{
    xmlNode *whole = divided(reading, partition);
    const PnmlSort *sort = petri_pnml_sort(reading, whole);
    GPtrArray *elements = register_children(reading, partition, "partitionelement", whole);
    const PnmlSort *parts = petri_pnml_enumeration(
        reading, petri_pnml_name_declared(reading, reading->colour_names, partition), elements);
    GHashTable *seen = petri_pnml_table(reading);
    for (unsigned i = 0; i < elements->len; i++)
        read_members(reading, elements->pdata[i], sort, seen);
    if (g_hash_table_size(seen) != sort->size)
        petri_pnml_fail(reading, partition, "leaves out some values of %s", sort->text);
    return parts;
}

static const PnmlSort *read_named(PnmlReading *reading, xmlNode *declaration)
{
    xmlNode *definition = petri_pnml_only_child(reading, declaration);
    if (is_enumeration(definition))
        return read_enumeration(
            reading, definition,
            petri_pnml_name_declared(reading, reading->colour_names, declaration));
    const PnmlSort *defined = petri_pnml_sort(reading, definition);
    if (defined->kind == PNML_DOT)
        return defined;
    PnmlSort *sort = PETRI_NEW(reading->arena, PnmlSort, 1);
    *sort = *defined;
    sort->text = petri_pnml_name_declared(reading, reading->colour_names, declaration);
    g_string_append_printf(reading->text, "colour %s = %s\n", sort->text, defined->text);
    return sort;
}

static const PnmlSort *read_range(PnmlReading *reading, xmlNode *element)
{
    int64_t low =
        petri_pnml_number(reading, element, "start", petri_pnml_required(reading, element, "start"),
                          -INT64_MAX, INT64_MAX);
    int64_t high = petri_pnml_number(reading, element, "end",
                                     petri_pnml_required(reading, element, "end"), low, INT64_MAX);
    return new_range(reading, low, high);
}

static const PnmlSort *read_product(PnmlReading *reading, xmlNode *element)
{
    GPtrArray *members = petri_arena_list(reading->arena);
    PNML_EACH_CHILD(child, element) {
        const PnmlSort *member = petri_pnml_sort(reading, child);
        if (member->kind != PNML_DOT)
            g_ptr_array_add(members, (void *)member);
    }
    return petri_pnml_product(reading, element, members);
}

static const PnmlSort *read_sort(PnmlReading *reading, xmlNode *element)
{
    if (petri_pnml_is(element, "usersort"))
        return petri_pnml_sort(
            reading, petri_pnml_follow(reading, reading->sorts, element, "declaration", "sort"));
    if (petri_pnml_is(element, "namedsort"))
        return read_named(reading, element);
    if (petri_pnml_is(element, "partition"))
        return read_partition(reading, element);
    if (is_enumeration(element))
        return read_enumeration(reading, element,
                                petri_pnml_claim(reading, reading->colour_names, "Enumeration"));
    if (petri_pnml_is(element, "finiteintrange"))
        return read_range(reading, element);
    if (petri_pnml_is(element, "productsort"))
        return read_product(reading, element);
    if (petri_pnml_is(element, "dot"))
        return reading->dot;
    if (petri_pnml_is(element, "bool"))
        return reading->boolean;
    if (petri_pnml_is(element, "integer"))
        return reading->integer;
    if (petri_pnml_is(element, "natural") || petri_pnml_is(element, "positive"))
        return new_range(reading, petri_pnml_is(element, "positive"), INT64_MAX);
    petri_pnml_fail(reading, element, "is not supported as a sort");
}

const PnmlSort *petri_pnml_sort(PnmlReading *reading, xmlNode *element)
{
    if (!element->_private) {
        petri_pnml_descend(reading, element);
        element->_private = (void *)read_sort(reading, element);
        reading->depth--;
    }
    return element->_private;
}

bool petri_pnml_sort_holds(const PnmlSort *outer, const PnmlSort *inner, bool any_integer)
{
    if (outer->kind != inner->kind)
        return false;
    if (outer->kind == PNML_INTEGER)
        return any_integer || (outer->low <= inner->low && inner->high <= outer->high);
    if (outer->kind != PNML_PRODUCT)
        return outer->members == inner->members;
    bool holds = outer->members->len == inner->members->len;
    for (unsigned i = 0; holds && i < outer->members->len; i++)
        holds =
            petri_pnml_sort_holds(outer->members->pdata[i], inner->members->pdata[i], any_integer);
    return holds;
}

void petri_pnml_need_few_values(PnmlReading *reading, xmlNode *at, const PnmlSort *sort)
{
    if (sort->size > PNML_MAX_VALUES)
        petri_pnml_fail(reading, at, "needs every value of %s, which has more than the limit of %d",
                        sort->text, PNML_MAX_VALUES);
}

static void declare_variable(PnmlReading *reading, xmlNode *element)
{
    const PnmlSort *sort = petri_pnml_sort(reading, petri_pnml_only_child(reading, element));
    if (sort->kind == PNML_DOT) {
        element->_private = (void *)petri_pnml_literal(reading, sort, 0);
        return;
    }
    const char *name = petri_pnml_name_declared(reading, reading->value_names, element);
    element->_private = petri_pnml_new_term(
        reading, element, (PnmlTerm){PNML_VARIABLE, sort, name, .varies = true}, NULL);
}

static void register_declarations(PnmlReading *reading, xmlNode *label, GPtrArray *sorts,
                                  GPtrArray *variables)
{
    PNML_EACH_CHILD(child, petri_pnml_structure(reading, label)) {
        if (petri_pnml_is(child, "namedsort") || petri_pnml_is(child, "partition")) {
            petri_pnml_register(reading, reading->sorts, child);
            g_ptr_array_add(sorts, child);
        } else if (petri_pnml_is(child, "variabledecl")) {
            petri_pnml_register(reading, reading->variables, child);
            g_ptr_array_add(variables, child);
        } else if (petri_pnml_is(child, "namedoperator")) {
            petri_pnml_register(reading, reading->operators, child);
        } else {
            petri_pnml_fail(reading, child, "is not supported as a declaration");
        }
    }
}

void petri_pnml_declare(PnmlReading *reading)
{
    reading->sorts = petri_pnml_table(reading);
    reading->variables = petri_pnml_table(reading);
    reading->operators = petri_pnml_table(reading);
    reading->dot = new_sort(reading, PNML_DOT, "unit", 0, 0);
    reading->boolean = new_sort(reading, PNML_BOOL, "bool", 0, 1);
    reading->integer = new_sort(reading, PNML_INTEGER, "int", INT64_MIN, INT64_MAX);

    GPtrArray *sorts = petri_arena_list(reading->arena);
    GPtrArray *variables = petri_arena_list(reading->arena);
    for (unsigned i = 0; i < reading->declarations->len; i++)
        register_declarations(reading, reading->declarations->pdata[i], sorts, variables);
    for (unsigned i = 0; i < sorts->len; i++)
        petri_pnml_sort(reading, sorts->pdata[i]);
    for (unsigned i = 0; i < variables->len; i++)
        declare_variable(reading, variables->pdata[i]);
}
