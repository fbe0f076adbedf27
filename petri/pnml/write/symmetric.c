/* The elements of a symmetric net. */
#include "petri/game/game.h"
#include "petri/pnml/write/inscriptions.h"

static void write_item(const PetriSymmetric *writer, const PetriItem *item)
{
    PetriDocument *document = writer->document;
    unsigned width = writer->places[item->place].width;
    petri_document_open(document, "numberof", NULL);
    petri_document_open(document, "subterm", NULL);
    petri_document_open(document, "numberconstant", "value",
                        petri_document_number(document, item->count), NULL);
    petri_document_open(document, "positive", NULL);
    petri_document_close(document, 3);
    if (width != 1) {
        petri_document_open(document, "subterm", NULL);
        petri_document_open(document, width == 0 ? "dotconstant" : "tuple", NULL);
    }
    for (unsigned word = 0; word < width; word++)
        petri_write_subterm(document, item->terms[word]);
    petri_document_close(document, width != 1 ? 3 : 1);
}

static void write_sum(const PetriSymmetric *writer, const char *label, const PetriItem *items,
                      unsigned count)
{
    PetriDocument *document = writer->document;
    petri_document_open(document, label, NULL);
    petri_document_open(document, "structure", NULL);
    if (count == 1) {
        write_item(writer, items);
    } else {
        petri_document_open(document, "add", NULL);
        for (unsigned i = 0; i < count; i++) {
            petri_document_open(document, "subterm", NULL);
            write_item(writer, &items[i]);
            petri_document_close(document, 1);
        }
    }
    petri_document_close(document, count == 1 ? 2 : 3);
}

static int by_place(const void *a, const void *b)
{
    return (int)((const PetriItem *)a)->place - (int)((const PetriItem *)b)->place;
}

static void write_arcs(const PetriSymmetric *writer, GArray *items, const char *transition)
{
    g_array_sort(items, by_place);
    const PetriItem *all = (const void *)items->data;
    bool inward = items == writer->taken;
    for (unsigned first = 0, end = 0; first < items->len; first = end) {
        while (end < items->len && all[end].place == all[first].place)
            end++;
        const char *place = writer->places[all[first].place].id;
        petri_document_arc(writer->document, inward ? place : transition,
                           inward ? transition : place);
        write_sum(writer, "hlinscription", all + first, end - first);
        petri_document_close(writer->document, 1);
    }
    g_array_set_size(items, 0);
}

static bool write_guards(const PetriSymmetric *writer, const PetriTransition *transition)
{
    const PetriExpression *all = petri_whole(writer->document->arena, 1);
    for (unsigned i = 0; i < transition->guard_count; i++) {
        const PetriExpression *guard = petri_resolve(writer, transition->guards[i]);
        if (!guard)
            return false;
        all = petri_and(writer->document->arena, all, guard);
    }
    if (petri_is_whole(all, 1))
        return true;
    petri_document_open(writer->document, "condition", NULL);
    petri_document_open(writer->document, "structure", NULL);
    bool written = petri_write_condition(&writer->signature, all);
    petri_document_close(writer->document, 2);
    return written;
}

static bool write_transition(PetriSymmetric *writer, const PetriRoutineRule *routine)
{
    const PetriTransition *transition = routine->transition;
    const char *id =
        petri_document_transition(writer->document, transition->name, transition->priority);
    if (!petri_inscribe(writer, routine) || !write_guards(writer, transition))
        return false;
    petri_document_close(writer->document, 1);
    write_arcs(writer, writer->taken, id);
    write_arcs(writer, writer->given, id);
    /* A value that is picked and never used still makes an edge, but only a term could say so. */
    for (unsigned i = 0; i < routine->variable_count; i++) {
        if (writer->signature.bound[i] && !writer->signature.bound[i]->written)
            return false;
    }
    return true;
}

static void write_marking(const PetriSymmetric *writer, const PetriBag *bag)
{
    unsigned number = bag->shape->place->number;
    const PetriSortedPlace *place = &writer->places[number];
    PetriItem *items = PETRI_NEW(writer->document->arena, PetriItem, bag->length);
    for (unsigned row = 0; row < bag->length; row++) {
        const PetriWord *words = petri_bag_row(bag, row);
        items[row] = (PetriItem){number, words->whole,
                                 PETRI_NEW(writer->document->arena, PetriTerm, place->width + 1)};
        for (unsigned word = 0; word < place->width; word++)
            items[row].terms[word] = (PetriTerm){place->sorts[word], NULL,
                                                 words[1 + word].whole - place->sorts[word]->low};
    }
    write_sum(writer, "hlinitialMarking", items, bag->length);
}

/* One sort for each product, so that a tool that compares sorts by name finds a tuple's. */
static void name_product(const PetriSymmetric *writer, PetriSortedPlace *place, const char *name)
{
    g_autoptr(GString) members = g_string_new(NULL);
    for (unsigned word = 0; word < place->width; word++)
        g_string_append_printf(members, "%s ", place->sorts[word]->id);
    place->sort_id = g_hash_table_lookup(writer->products, members->str);
    place->declares = !place->sort_id;
    if (place->declares) {
        place->sort_id = petri_document_id(writer->document, place->width == 0 ? "dot" : name);
        g_hash_table_insert(writer->products, g_strdup(members->str), (void *)place->sort_id);
    }
}

static bool write_place(PetriSymmetric *writer, const PetriBag *ready)
{
    PetriDocument *document = writer->document;
    const PetriColour *colour = ready->shape->place->colour;
    PetriSortedPlace *place = &writer->places[ready->shape->place->number];
    place->width = colour->width;
    place->sorts = PETRI_NEW(document->arena, const PetriSort *, place->width + 1);
    for (unsigned word = 0; word < place->width; word++) {
        place->sorts[word] = petri_sort_of(&writer->signature, colour, word);
        if (!place->sorts[word])
            return false;
    }
    if (ready->shape->queues || ready[1].length > 0)
        return false;
    if (ready->shape->place->hidden)
        return true;
    place->id = petri_document_place(document, ready->shape->place->name);
    if (place->width == 1)
        place->sort_id = place->sorts[0]->id;
    else
        name_product(writer, place, colour->name);
    petri_document_open(document, "type", NULL);
    petri_document_open(document, "structure", NULL);
    petri_document_open(document, "usersort", "declaration", place->sort_id, NULL);
    petri_document_close(document, 3);
    if (ready->length > 0)
        write_marking(writer, ready);
    petri_document_close(document, 1);
    return true;
}

static void write_declarations(const PetriSymmetric *writer, unsigned place_count)
{
    PetriDocument *document = writer->document;
    petri_document_close(document, 1); /* the page */
    petri_document_open(document, "declaration", NULL);
    petri_document_open(document, "structure", NULL);
    petri_document_open(document, "declarations", NULL);
    petri_write_signature(&writer->signature);
    for (const PetriSortedPlace *place = writer->places; place < writer->places + place_count;
         place++) {
        if (!place->declares)
            continue;
        petri_document_open(document, "namedsort", "id", place->sort_id, "name", place->sort_id,
                            NULL);
        petri_document_open(document, place->width == 0 ? "dot" : "productsort", NULL);
        for (unsigned word = 0; word < place->width; word++) {
            petri_document_open(document, "usersort", "declaration", place->sorts[word]->id, NULL);
            petri_document_close(document, 1);
        }
        petri_document_close(document, 2);
    }
}

bool petri_write_symmetric(const PetriRule *rule, void *context, PetriPnml *pnml)
{
    g_autoptr(PetriGame) game = petri_game_new(rule, context);
    g_autoptr(PetriMarking) initial = petri_game_initial(game, NULL);
    if (!initial)
        return false;
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(PetriItem));
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(PetriItem));
    g_autoptr(GHashTable) products = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(PetriDocument) document = {0};
    petri_document_begin(&document, pnml, rule, "symmetricnet");
    PetriArena *arena = document.arena;
    PetriSymmetric writer = {&document,
                             {&document, petri_arena_list(arena), petri_arena_list(arena), NULL},
                             PETRI_NEW(arena, PetriSortedPlace, rule->net->places->len),
                             .products = products,
                             .taken = taken,
                             .given = given};
    bool written = !initial->unstarted;
    for (unsigned i = 0; i < rule->bag_count && written; i += 2)
        written = write_place(&writer, &initial->bags[i]);
    for (unsigned i = 0; i < rule->net->transitions->len && written; i++)
        written = write_transition(&writer, &rule->transitions[i]);
    if (written)
        write_declarations(&writer, rule->net->places->len);
    return written;
}
