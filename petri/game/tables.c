/* Tables: large places whose tokens are only read, or taken and given straight back. Nets without
 * functions look values up in them. They are the same in every marking, so codes leave them out. */
#include "petri/game/inside.h"

enum { LEAST_ROWS = 64 };

static bool is_same(const PetriExpression *a, const PetriExpression *b)
{
    if (!a || !b || a == b)
        return a && a == b;
    if (a->kind != b->kind)
        return false;
    return (a->kind == PETRI_VARIABLE && a->variable == b->variable) ||
           (a->kind == PETRI_CONSTANT && a->constant.whole == b->constant.whole);
}

static bool gives_back(const PetriStatement *give, const PetriArc *arc)
{
    bool same = give->kind == PETRI_GIVE && give->pattern.place == arc->pattern.place &&
                give->value && petri_is_whole(give->value, 0) && !arc->weight;
    for (unsigned word = 0; same && word < arc->pattern.place->colour->width; word++)
        same = is_same(give->pattern.terms[word], arc->pattern.terms[word]);
    return same;
}

static void flag_changed(const PetriRoutineRule *routine, bool *changed)
{
    const PetriTransition *transition = routine->transition;
    g_autoptr(GPtrArray) gives = g_ptr_array_new();
    petri_statements_collect(routine->body, PETRI_GIVE, gives);
    for (const PetriArc *arc = transition->arcs; arc < transition->arcs + transition->arc_count;
         arc++) {
        bool kept = arc->kind == PETRI_READ;
        for (PetriStatement *each = routine->body; each && !kept; each = each->next)
            kept = gives_back(each, arc) && g_ptr_array_remove(gives, each);
        changed[arc->pattern.place->number] |= !kept;
    }
    for (unsigned i = 0; i < gives->len; i++)
        changed[((const PetriStatement *)gives->pdata[i])->pattern.place->number] = true;
    for (unsigned i = 0; i < routine->swept->len; i++)
        changed[((const PetriPlace *)routine->swept->pdata[i])->number] = true;
}

void petri_find_tables(PetriRule *rule)
{
    /* The initial marking could call an extern, and a rule has no context for one. */
    if (rule->net->externs->len > 0)
        return;
    g_autoptr(PetriGame) game = petri_game_new(rule, NULL);
    PetriMarking *initial = petri_game_initial(game, NULL);
    if (!initial)
        return;
    petri_arena_own(rule->arena, initial, (GDestroyNotify)petri_marking_free);

    g_autofree bool *changed = g_new0(bool, rule->net->places->len + 1);
    for (unsigned i = 0; i < rule->net->transitions->len; i++)
        flag_changed(&rule->transitions[i], changed);
    for (unsigned i = 0; i < rule->bag_count; i += 2) {
        const PetriBag *bag = &initial->bags[i];
        PetriShape *shape = &rule->shapes[i];
        if (changed[i / 2] || shape->queues || bag->length < LEAST_ROWS || bag[1].length > 0)
            continue;
        shape->table_count = petri_marking_count(initial, i / 2);
        shape->table = bag;
    }
}
