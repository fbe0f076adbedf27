/* Code that finds, gives, stores and removes tokens, keeping every index of their place true. */
#include "petri/emit/emitter.h"

static PetriStore *store_of(const PetriSimulation *simulation, PetriPattern pattern)
{
    return &simulation->machine.stores[pattern.place->number];
}

static const PetriPlaceRole *role_of(const PetriEmitter *emitter, PetriPattern pattern)
{
    return &emitter->simulation->conflicts.places[pattern.place->number];
}

PetriIndex *petri_index_for(PetriSimulation *simulation, PetriPattern pattern, uint64_t key,
                            bool unready)
{
    PetriStore *store = store_of(simulation, pattern);
    GPtrArray *indexes = simulation->indexes[store->place];
    for (unsigned i = 0; i < indexes->len; i++) {
        if (petri_index_serves(indexes->pdata[i], pattern, key, unready))
            return indexes->pdata[i];
    }
    bool only_counts = unready && !(key & ~petri_pattern_constants(pattern)) &&
                       !simulation->conflicts.places[pattern.place->number].cancelled;
    PetriIndex *index = petri_index_new(simulation->arena, pattern, key, unready,
                                        only_counts ? 0 : store->tokens.item_bytes);
    store->tokens.item_bytes += only_counts ? 0 : sizeof(PetriLink);
    g_ptr_array_add(indexes, index);
    return index;
}

PetriLookup petri_emit_lookup(PetriEmitter *emitter, PetriPattern pattern, uint64_t key,
                              bool unready)
{
    PetriIndex *index = petri_index_for(emitter->simulation, pattern, key, unready);
    PetriRegister *registers = PETRI_NEW(emitter->arena, PetriRegister, index->key_count);
    bool in_range = true;
    for (unsigned i = 0; i < index->key_count; i++) {
        const PetriExpression *term = pattern.terms[index->key_words[i]];
        registers[i] = petri_emit_value(emitter, term);
        in_range &= petri_slot_within(term->slot, index->key_slots[i]);
    }
    return (PetriLookup){index, registers, in_range};
}

PetriRegister petri_emit_count(PetriEmitter *emitter, PetriLookup lookup)
{
    PetriRegister count = petri_new_registers(emitter, 1);
    PETRI_EMIT(emitter, OP_COUNT, .a = count, .data = lookup.index, .list = lookup.key,
               .key_in_range = lookup.in_range);
    return count;
}

PetriHeld petri_hold(PetriEmitter *emitter, PetriPattern pattern, PetriRegister token)
{
    unsigned width = pattern.place->colour->width;
    PetriRegister *words = PETRI_NEW(emitter->arena, PetriRegister, width);
    for (unsigned word = 0; word < width; word++)
        words[word] = token + 1 + (PetriRegister)word;
    return (PetriHeld){pattern, token, words};
}

PetriHeld petri_hold_new(PetriEmitter *emitter, PetriPattern pattern)
{
    return petri_hold(emitter, pattern,
                      petri_new_registers(emitter, petri_block_size(pattern.place->colour->width)));
}

void petri_emit_find(PetriEmitter *emitter, PetriLookup lookup, PetriHeld held, PetriLabel none)
{
    PetriInstruction find = {.opcode = OP_FIND,
                             .a = held.token,
                             .data = lookup.index,
                             .list = lookup.key,
                             .jump = none,
                             .key_in_range = lookup.in_range};
    for (unsigned i = 0; i < MIN(lookup.index->key_count, G_N_ELEMENTS(find.key)); i++)
        find.key[i] = lookup.key[i];
    petri_emit_instruction(emitter, find);
}

/* Jumps if the token is not one that the index holds. False, with no code, if it never is. */
static bool emit_filter(PetriEmitter *emitter, const PetriIndex *index, PetriHeld held,
                        PetriLabel other)
{
    uint64_t known = petri_pattern_constants(held.pattern);
    for (unsigned word = 0; word < index->width; word++) {
        if (index->filter_words & known & petri_bit(word) &&
            !petri_is_whole(held.pattern.terms[word], index->filter.terms[word]->constant.whole))
            return false;
    }
    for (unsigned word = 0; word < index->width; word++) {
        if (index->filter_words & ~known & petri_bit(word))
            PETRI_EMIT(emitter, OP_JUMP_IF_UNEQUAL, .a = held.words[word],
                       .b = petri_emit_value(emitter, index->filter.terms[word]), .jump = other);
    }
    return true;
}

/* Links or unlinks the token in the indexes of one sort, and wakes those that listen to them. */
static void emit_indexing(PetriEmitter *emitter, PetriHeld held, PetriOpcode change, bool unready)
{
    const GPtrArray *indexes = emitter->simulation->indexes[held.pattern.place->number];
    for (unsigned i = 0; i < indexes->len && !petri_emitter_is_full(emitter); i++) {
        PetriIndex *index = indexes->pdata[i];
        if (index->unready != unready)
            continue;
        PetriLabel past = petri_new_label(emitter);
        if (!emit_filter(emitter, index, held, past))
            continue;
        if (index->link_offset)
            PETRI_EMIT(emitter, change, .a = held.token, .data = index);
        else
            PETRI_EMIT(emitter, OP_TALLY, .b = change == OP_LINK ? 1 : -1,
                       .data = &((PetriBucket *)(void *)index->array)->count);
        for (unsigned j = 0; j < index->listeners->len; j++) {
            PetriListener *listener = index->listeners->pdata[j];
            PetriCounts when =
                change == OP_LINK ? listener->after_adding : listener->after_removing;
            if (when.least <= when.most)
                PETRI_EMIT(emitter, OP_WAKE, .a = held.token, .b = when.least, .c = when.most,
                           .data = listener);
        }
        petri_place_label(emitter, past);
    }
}

/* Direct transitions take a bucket's first token, and so need no ages. */
static bool needs_ages(const PetriEmitter *emitter, const PetriPlaceRole *role)
{
    for (unsigned i = 0; i < role->uses->len; i++) {
        const PetriUse *use = role->uses->pdata[i];
        if (!emitter->simulation->conflicts.transitions[use->transition->number].direct)
            return true;
    }
    return role->cancelled;
}

void petri_emit_store(PetriEmitter *emitter, PetriHeld held)
{
    if (needs_ages(emitter, role_of(emitter, held.pattern)))
        PETRI_EMIT(emitter, OP_STAMP, .a = held.token);
    emit_indexing(emitter, held, OP_LINK, false);
}

void petri_emit_release(PetriEmitter *emitter, PetriHeld held, PetriWhereabouts whereabouts)
{
    PetriLabel past = petri_new_label(emitter);
    if (whereabouts == PETRI_ANYWHERE)
        PETRI_EMIT(emitter, OP_CANCEL_IF_COMING, .a = held.token, .jump = past);
    if (whereabouts != PETRI_ARRIVING)
        emit_indexing(emitter, held, OP_UNLINK, false);
    PETRI_EMIT(emitter, OP_RELEASE, .a = held.token,
               .data = store_of(emitter->simulation, held.pattern));
    petri_place_label(emitter, past);
}

void petri_emit_uncount(PetriEmitter *emitter, PetriHeld held)
{
    emit_indexing(emitter, held, OP_UNLINK, true);
}

/* Whether the two patterns have the very same terms for these words. */
static bool agree(PetriPattern a, PetriPattern b, uint64_t words)
{
    for (; words; words &= words - 1) {
        const PetriExpression *first = a.terms[__builtin_ctzll(words)];
        const PetriExpression *second = b.terms[__builtin_ctzll(words)];
        if (first != second && !(first && second->kind == PETRI_CONSTANT &&
                                 petri_is_whole(first, second->constant.whole)))
            return false;
    }
    return true;
}

/* A token that waited in vain until this arrival would do so again. So if the firing gives back one
 * that differs from it in no relevant word, as a count-down does, there is no need to match it.
 * The code after OP_GIVE_BACK stores it at once, and is jumped over if it would overtake another.
 * Returns the token that was taken, or NULL. */
static const PetriHeld *given_back(const PetriEmitter *emitter, const PetriStatement *give)
{
    const PetriArrival *arrival = emitter->arrival;
    if (!arrival || !petri_is_whole(give->value, 0))
        return NULL;
    const PetriTransition *transition = arrival->join->transition;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        if (arc != arrival->arriving && arc->pattern.place == give->pattern.place &&
            agree(arc->pattern, give->pattern, arrival->join->arcs[i].relevant))
            return &arrival->tokens[i];
    }
    return NULL;
}

/* The place's index of ready tokens, if it has just one. */
static PetriIndex *only_ready_index(const GPtrArray *indexes)
{
    PetriIndex *only = NULL;
    for (unsigned i = 0; i < indexes->len; i++) {
        PetriIndex *index = indexes->pdata[i];
        if (!index->unready && only)
            return NULL;
        only = index->unready ? only : index;
    }
    return only;
}

/* Where it can, the token goes straight to the bucket that the taken one left. */
static void emit_store_like(PetriEmitter *emitter, PetriHeld held, PetriHeld taken)
{
    PetriIndex *only = only_ready_index(emitter->simulation->indexes[held.pattern.place->number]);
    if (only && !needs_ages(emitter, role_of(emitter, held.pattern)) &&
        agree(taken.pattern, held.pattern, only->key_mask | only->filter_words))
        PETRI_EMIT(emitter, OP_LINK_LIKE, .a = held.token, .b = taken.token, .data = only);
    else
        petri_emit_store(emitter, held);
}

void petri_emit_give(PetriEmitter *emitter, const PetriStatement *give)
{
    PetriStore *store = store_of(emitter->simulation, give->pattern);
    PetriHeld held = {give->pattern, petri_new_registers(emitter, 1),
                      petri_emit_values(emitter, give->pattern.terms, store->width)};
    PetriInstruction made = {.opcode = petri_is_whole(give->value, 0) ? OP_GIVE : OP_GIVE_LATER,
                             .a = held.token,
                             .b = petri_emit_value(emitter, give->value),
                             .data = store,
                             .list = held.words,
                             .count = store->width};
    emitter->at = give->at;
    const PetriHeld *taken = given_back(emitter, give);
    if (taken) {
        store->takes_back = true;
        made.opcode = OP_GIVE_BACK;
        made.jump = petri_new_label(emitter);
        petri_emit_instruction(emitter, made);
        emit_store_like(emitter, held, *taken);
        petri_place_label(emitter, made.jump);
    } else {
        petri_emit_instruction(emitter, made);
        if (store->takes_back)
            PETRI_EMIT(emitter, OP_TALLY, .b = 1, .data = &store->unmatched);
    }
    if (role_of(emitter, give->pattern)->cancelled)
        PETRI_EMIT(emitter, OP_STAMP_GIVEN, .a = held.token, .data = store);
    emit_indexing(emitter, held, OP_LINK, true);
}
