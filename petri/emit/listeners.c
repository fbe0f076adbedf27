/* What can enable a transition that is not direct. Whatever cannot is not listened to. */
#include "petri/emit/emitter.h"

static const PetriCounts never = {1, 0}, always = {0, G_MAXINT32}, unless_empty = {1, G_MAXINT32};

static PetriCounts exactly(int64_t count)
{
    return count < 0 || count > G_MAXINT32 ? never : (PetriCounts){(int32_t)count, (int32_t)count};
}

static PetriListener *add(PetriSimulation *simulation, PetriListener listener)
{
    PetriListener *kept = PETRI_NEW(simulation->arena, PetriListener, 1);
    *kept = listener;
    g_ptr_array_add(listener.agenda->listeners, kept);
    if (listener.index)
        g_ptr_array_add(listener.index->listeners, kept);
    return kept;
}

/* A second token like one that is there enables nothing new, unless the transition can use both. A
 * removal enables something only by uncovering the next in a fifo queue. */
static void listen_to_arc(PetriSimulation *simulation, PetriAgenda *agenda, const PetriArc *arc,
                          const PetriJoinArc *role)
{
    uint64_t key = role->head_only ? role->fifo_key : role->relevant;
    PetriIndex *index = petri_index_for(simulation, arc->pattern,
                                        arc->weight ? petri_pattern_words(arc->pattern) : key,
                                        arc->kind == PETRI_CANCEL);
    add(simulation,
        (PetriListener){agenda, index, arc->pattern,
                        arc->weight || role->overlapping ? always : exactly(1),
                        role->head_only ? unless_empty : never, .overlapping = role->overlapping});
}

static void listen_to_count(PetriSimulation *simulation, PetriAgenda *agenda,
                            const PetriExpression *count, PetriCounts after_adding,
                            PetriCounts after_removing)
{
    PetriPattern pattern = {count->place, count->operands};
    PetriIndex *index = petri_index_for(simulation, pattern, petri_pattern_words(pattern), true);
    add(simulation,
        (PetriListener){agenda, index, pattern, after_adding, after_removing, .search = NULL});
}

/* A count against a constant turns true at one number only. Returns that count, or NULL. */
static const PetriExpression *listen_to_threshold(PetriSimulation *simulation, PetriAgenda *agenda,
                                                  const PetriExpression *guard)
{
    if (guard->kind != PETRI_APPLY || guard->operand_count != 2)
        return NULL;
    bool count_first = guard->operands[0]->kind == PETRI_COUNT;
    const PetriExpression *count = guard->operands[!count_first];
    const PetriExpression *bound = guard->operands[count_first];
    if (count->kind != PETRI_COUNT || bound->kind != PETRI_CONSTANT)
        return NULL;
    int64_t at = CLAMP(bound->constant.whole, G_MININT32, G_MAXINT32);
    int64_t strict = guard->operation == PETRI_LESS;
    if (guard->operation == PETRI_EQUAL)
        listen_to_count(simulation, agenda, count, at > 0 ? exactly(at) : never, exactly(at));
    else if (!strict && guard->operation != PETRI_AT_MOST)
        return NULL;
    else if (count_first)
        listen_to_count(simulation, agenda, count, never, exactly(at - strict));
    else
        listen_to_count(simulation, agenda, count, exactly(at + strict), never);
    return count;
}

static void listen_to_counts(PetriSimulation *simulation, PetriAgenda *agenda)
{
    const PetriTransition *transition = agenda->transition;
    g_autoptr(GPtrArray) counts = g_ptr_array_new();
    petri_collect_unguarded_counts(transition, counts);
    for (unsigned i = 0; i < transition->guard_count; i++) {
        const PetriExpression *heard =
            listen_to_threshold(simulation, agenda, transition->guards[i]);
        if (!heard)
            petri_expression_collect(transition->guards[i], PETRI_COUNT, counts);
        for (unsigned word = 0; heard && word < heard->operand_count; word++)
            petri_expression_collect(heard->operands[word], PETRI_COUNT, counts);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < counts->len; i++) {
        if (g_hash_table_add(seen, counts->pdata[i]))
            listen_to_count(simulation, agenda, counts->pdata[i], always, always);
    }
}

/* Listeners without a key all make the same search. If each had its own code and seed, both would
 * grow with the square of the arcs. */
static void share_searches(PetriSimulation *simulation, const PetriAgenda *agenda)
{
    enum { FEW_LISTENERS = 16 }; /* for which the detour would cost more than it saves */
    PetriListener *first = NULL;
    for (unsigned i = 0; agenda->listeners->len > FEW_LISTENERS && i < agenda->listeners->len;
         i++) {
        PetriListener *listener = agenda->listeners->pdata[i];
        if (listener->index->key_count > 0)
            continue;
        if (!first) {
            first = listener;
            first->bucket = PETRI_NEW(simulation->arena, PetriBucket, 1);
        }
        listener->stand_in = first;
    }
}

void petri_add_listeners(PetriSimulation *simulation, const PetriJoin *join)
{
    const PetriTransition *transition = join->transition;
    PetriAgenda *agenda = &simulation->agendas[transition->number];
    bool needs_token = false;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        listen_to_arc(simulation, agenda, &transition->arcs[i], &join->arcs[i]);
        needs_token |= !transition->arcs[i].weight;
    }
    listen_to_counts(simulation, agenda);
    share_searches(simulation, agenda);
    if (!needs_token) /* so it may be enabled before anything has happened */
        petri_agenda_wake(&simulation->machine, add(simulation, (PetriListener){.agenda = agenda}),
                          PETRI_NEW(simulation->arena, PetriBucket, 1));
}
