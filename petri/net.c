#include "petri/net.h"

PetriNet *petri_net_new(const char *path)
{
    PetriArena *arena = petri_arena_new();
    PetriNet *net = PETRI_NEW(arena, PetriNet, 1);
    *net = (PetriNet){
        .arena = arena,
        .path = petri_arena_printf(arena, "%s", path),
        .places = petri_arena_list(arena),
        .transitions = petri_arena_list(arena),
        .monitors = petri_arena_list(arena),
        .parameters = petri_arena_list(arena),
        .counters = petri_arena_list(arena),
        .streams = petri_arena_list(arena),
        .externs = petri_arena_list(arena),
        .conditions = petri_arena_list(arena),
        .clauses = petri_arena_list(arena),
        .files = petri_arena_list(arena),
    };
    return net;
}

void petri_net_free(PetriNet *net)
{
    petri_arena_free(net->arena);
}

int petri_net_find_place(const PetriNet *net, const char *name)
{
    for (unsigned i = 0; i < net->places->len; i++) {
        if (g_str_equal(((const PetriPlace *)net->places->pdata[i])->name, name))
            return (int)i;
    }
    return -1;
}

int petri_net_find_monitor(const PetriNet *net, const char *name)
{
    for (unsigned i = 0; i < net->monitors->len; i++) {
        const PetriMonitor *monitor = net->monitors->pdata[i];
        if (g_str_equal(monitor->name, name))
            return (int)i;
    }
    return -1;
}

int petri_net_find_counter(const PetriNet *net, const char *name)
{
    unsigned number;
    return g_ptr_array_find_with_equal_func(net->counters, name, g_str_equal, &number) ? (int)number
                                                                                       : -1;
}

uint64_t petri_pattern_words(PetriPattern pattern)
{
    uint64_t words = 0;
    for (unsigned word = 0; word < pattern.place->colour->width; word++)
        words |= pattern.terms[word] ? petri_bit(word) : 0;
    return words;
}

uint64_t petri_pattern_constants(PetriPattern pattern)
{
    uint64_t words = 0;
    for (unsigned word = 0; word < pattern.place->colour->width; word++) {
        if (pattern.terms[word] && pattern.terms[word]->kind == PETRI_CONSTANT)
            words |= petri_bit(word);
    }
    return words;
}

bool petri_patterns_overlap(PetriPattern a, PetriPattern b)
{
    if (a.place != b.place)
        return false;
    uint64_t both = petri_pattern_constants(a) & petri_pattern_constants(b);
    for (unsigned word = 0; word < a.place->colour->width; word++) {
        if (both & petri_bit(word) && !petri_is_whole(a.terms[word], b.terms[word]->constant.whole))
            return false;
    }
    return true;
}

static unsigned mentions(const PetriTransition *transition, unsigned variable)
{
    unsigned count = 0;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        PetriPattern pattern = transition->arcs[i].pattern;
        for (unsigned word = 0; word < pattern.place->colour->width; word++) {
            const PetriExpression *term = pattern.terms[word];
            count += term && term->kind == PETRI_VARIABLE && term->variable == variable;
        }
    }
    return count;
}

uint64_t petri_arc_fifo_key(const PetriTransition *transition, const PetriArc *arc)
{
    uint64_t key = 0;
    for (unsigned word = 0; word < arc->pattern.place->colour->width; word++) {
        const PetriExpression *term = arc->pattern.terms[word];
        if (term && (term->kind != PETRI_VARIABLE || mentions(transition, term->variable) > 1))
            key |= petri_bit(word);
    }
    return key;
}

void petri_statements_collect(const PetriStatement *first, PetriStatementKind kind,
                              GPtrArray *found)
{
    for (const PetriStatement *statement = first; statement; statement = statement->next) {
        if (statement->kind == kind)
            g_ptr_array_add(found, (void *)statement);
        petri_statements_collect(statement->body, kind, found);
        petri_statements_collect(statement->otherwise, kind, found);
    }
}

GPtrArray *petri_net_observations(const PetriNet *net, unsigned monitor)
{
    GPtrArray *found = g_ptr_array_new();
    for (unsigned i = 0; i < net->transitions->len; i++) {
        const PetriTransition *transition = net->transitions->pdata[i];
        petri_statements_collect(transition->body, PETRI_OBSERVE, found);
    }
    for (unsigned i = found->len; i-- > 0;) {
        if (((const PetriStatement *)found->pdata[i])->target != monitor)
            g_ptr_array_remove_index_fast(found, i);
    }
    return found;
}
