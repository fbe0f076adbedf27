#include "petri/match/conflicts.h"

#include "petri/match/plan.h"

/* Whether a guard of `own` refuses a constant of the other's pattern, as "when kind != m" does. */
static bool guards_against(const PetriUse *own, PetriPattern other)
{
    const PetriTransition *transition = own->transition;
    for (uint64_t rest = own->arc ? petri_pattern_constants(other) : 0; rest; rest &= rest - 1) {
        const PetriExpression *term = own->pattern.terms[__builtin_ctzll(rest)];
        PetriWord given = other.terms[__builtin_ctzll(rest)]->constant, holds;
        for (unsigned i = 0; term && term->kind == PETRI_VARIABLE && i < transition->guard_count;
             i++) {
            if (petri_expression_value_at(transition->guards[i], term->variable, given, &holds) &&
                !holds.whole)
                return true;
        }
    }
    return false;
}

static bool may_share_a_token(const PetriUse *a, const PetriUse *b)
{
    return petri_patterns_overlap(a->pattern, b->pattern) && !guards_against(a, b->pattern) &&
           !guards_against(b, a->pattern);
}

bool petri_uses_compete(const PetriUse *a, const PetriUse *b)
{
    return a->transition != b->transition && a->transition->priority == b->transition->priority &&
           (a->kind != PETRI_READ || b->kind != PETRI_READ) && may_share_a_token(a, b);
}

void petri_collect_unguarded_counts(const PetriTransition *transition, GPtrArray *counts)
{
    petri_expression_collect(transition->least, PETRI_COUNT, counts);
    for (unsigned i = 0; i < transition->arc_count; i++)
        petri_expression_collect(transition->arcs[i].weight, PETRI_COUNT, counts);
}

static GPtrArray *list_counts(const PetriTransition *transition)
{
    GPtrArray *counts = g_ptr_array_new();
    petri_collect_unguarded_counts(transition, counts);
    for (unsigned i = 0; i < transition->guard_count; i++)
        petri_expression_collect(transition->guards[i], PETRI_COUNT, counts);
    return counts;
}

GPtrArray *petri_list_sweeps(const PetriStatement *body)
{
    GPtrArray *sweeps = g_ptr_array_new();
    petri_statements_collect(body, PETRI_TAKE_ALL, sweeps);
    petri_statements_collect(body, PETRI_CANCEL_ALL, sweeps);
    return sweeps;
}

bool petri_bindings_interact(const PetriTransition *transition)
{
    g_autoptr(GPtrArray) counts = list_counts(transition);
    g_autoptr(GPtrArray) changes = petri_list_sweeps(transition->body);
    bool interact = transition->least != NULL;
    for (unsigned i = 0; i < changes->len; i++) {
        const PetriStatement *sweep = changes->pdata[i];
        for (unsigned j = 0; j < transition->arc_count; j++)
            interact |= transition->arcs[j].pattern.place == sweep->pattern.place;
    }
    for (unsigned i = 0; i < transition->arc_count; i++)
        interact |= transition->arcs[i].weight != NULL;
    petri_statements_collect(transition->body, PETRI_GIVE, changes);
    for (unsigned i = 0; i < counts->len; i++) {
        const PetriPlace *place = ((const PetriExpression *)counts->pdata[i])->place;
        for (unsigned j = 0; j < changes->len; j++)
            interact |= ((const PetriStatement *)changes->pdata[j])->pattern.place == place;
        for (unsigned j = 0; j < transition->arc_count; j++)
            interact |= transition->arcs[j].pattern.place == place;
    }
    return interact;
}

static void add_use(PetriArena *arena, const PetriConflicts *conflicts, PetriUse use)
{
    PetriUse *kept = PETRI_NEW(arena, PetriUse, 1);
    *kept = use;
    PetriPlaceRole *place = &conflicts->places[use.pattern.place->number];
    place->cancelled |= use.kind == PETRI_CANCEL;
    g_ptr_array_add(place->uses, kept);
    g_ptr_array_add(conflicts->transitions[use.transition->number].uses, kept);
}

static void add_uses(PetriArena *arena, const PetriConflicts *conflicts,
                     const PetriTransition *transition)
{
    conflicts->transitions[transition->number].uses = petri_arena_list(arena);
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        add_use(arena, conflicts, (PetriUse){transition, arc->pattern, arc, arc->kind});
    }
    g_autoptr(GPtrArray) sweeps = petri_list_sweeps(transition->body);
    for (unsigned i = 0; i < sweeps->len; i++) {
        const PetriStatement *sweep = sweeps->pdata[i];
        PetriArcKind kind = sweep->kind == PETRI_TAKE_ALL ? PETRI_TAKE : PETRI_CANCEL;
        add_use(arena, conflicts, (PetriUse){transition, sweep->pattern, NULL, kind});
    }
}

static bool any_other_use(const PetriConflicts *conflicts, const PetriTransition *transition,
                          bool (*related)(const PetriUse *own, const PetriUse *other))
{
    const GPtrArray *uses = conflicts->transitions[transition->number].uses;
    for (unsigned i = 0; i < uses->len; i++) {
        const PetriUse *own = uses->pdata[i];
        const GPtrArray *others = conflicts->places[own->pattern.place->number].uses;
        for (unsigned j = 0; j < others->len; j++) {
            if (others->pdata[j] != own && related(own, others->pdata[j]))
                return true;
        }
    }
    return false;
}

/* Whether `other` might miss a token that is still waiting its turn to be matched for `own`. */
static bool needs_tokens_stored(const PetriUse *own, const PetriUse *other)
{
    if (!own->arc)
        return false;
    if (other->kind == PETRI_CANCEL || other->transition->priority > own->transition->priority)
        return true;
    return other->transition->priority == own->transition->priority &&
           (!other->arc || (own->transition == other->transition
                                ? petri_patterns_overlap(own->pattern, other->pattern)
                                : may_share_a_token(own, other)));
}

/* A direct transition has code for all its arcs at each of them. */
enum { MOST_DIRECT_ARCS = 128 };

static bool is_direct(const PetriConflicts *conflicts, const PetriTransition *transition)
{
    g_autoptr(GPtrArray) counts = list_counts(transition);
    if (transition->arc_count == 0 || transition->arc_count > MOST_DIRECT_ARCS ||
        transition->least || counts->len > 0 ||
        conflicts->transitions[transition->number].contested ||
        any_other_use(conflicts, transition, needs_tokens_stored))
        return false;
    g_autoptr(PetriJoin) join = petri_join_new(transition);
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        if (arc->kind != PETRI_TAKE || arc->weight || join->arcs[i].head_only)
            return false;
    }
    return transition->arc_count <= 2 || petri_join_is_product(join);
}

static int by_falling_priority(const void *a, const void *b)
{
    int64_t first = (*(const PetriTransition *const *)a)->priority;
    int64_t second = (*(const PetriTransition *const *)b)->priority;
    return (first < second) - (first > second);
}

static void assign_levels(const PetriConflicts *conflicts, const PetriNet *net)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy(net->transitions, NULL, NULL);
    g_ptr_array_sort(sorted, by_falling_priority);
    for (unsigned i = 0, level = 0; i < sorted->len; i++) {
        level += i == 0 || by_falling_priority(&sorted->pdata[i - 1], &sorted->pdata[i]) != 0;
        conflicts->transitions[((const PetriTransition *)sorted->pdata[i])->number].level = level;
    }
}

PetriConflicts petri_conflicts(PetriArena *arena, const PetriNet *net)
{
    PetriConflicts conflicts = {PETRI_NEW(arena, PetriTransitionRole, net->transitions->len),
                                PETRI_NEW(arena, PetriPlaceRole, net->places->len)};
    for (unsigned i = 0; i < net->places->len; i++)
        conflicts.places[i].uses = petri_arena_list(arena);
    for (unsigned i = 0; i < net->transitions->len; i++)
        add_uses(arena, &conflicts, net->transitions->pdata[i]);
    assign_levels(&conflicts, net);
    for (unsigned i = 0; i < net->transitions->len; i++) {
        const PetriTransition *transition = net->transitions->pdata[i];
        PetriTransitionRole *role = &conflicts.transitions[i];
        role->contested = any_other_use(&conflicts, transition, petri_uses_compete);
        role->direct = is_direct(&conflicts, transition);
        for (unsigned j = 0; role->direct && j < transition->arc_count; j++)
            conflicts.places[transition->arcs[j].pattern.place->number].level = role->level;
    }
    return conflicts;
}
