/* Code for a plan: a nest of loops, one for each arc, with every test made as early as it can be.
 * A test that fails jumps to where the innermost loop that has more tokens to try takes the next.
 */
#include "petri/emit/emitter.h"

typedef struct {
    PetriEmitter *emitter;
    const PetriJoin *join;
    const PetriTransition *transition;
    const PetriArc *arriving; /* if it fires at once; NULL if it proposes to the agenda */
    GArray *steps;
    PetriHeld *held;
    uint64_t *unchecked; /* by arc: words of a held token; for a weighted arc, 1 */
    bool *guard_checked;
    PetriLabel done;
} Search;

/* The variable's bounds come from its first arc, and this word's may be wider. */
static void bind(const Search *search, const PetriExpression *variable, PetriRegister word,
                 PetriSlot slot, PetriLabel fail)
{
    PetriEmitter *emitter = search->emitter;
    petri_bind_variable(emitter, variable->variable, word);
    if (petri_slot_within(slot, variable->slot))
        return;
    PETRI_EMIT(emitter, OP_JUMP_IF_LESS, .a = word,
               .b = petri_constant_register(emitter, variable->slot.low), .jump = fail);
    PETRI_EMIT(emitter, OP_JUMP_IF_LESS, .a = petri_constant_register(emitter, variable->slot.high),
               .b = word, .jump = fail);
}

static bool is_free(const Search *search, const PetriExpression *term)
{
    return term && term->kind == PETRI_VARIABLE && !search->emitter->bound[term->variable];
}

/* Binds what a token newly in hand can bind. The words in `known` need no test. */
static void take_in(Search *search, unsigned arc, PetriHeld held, uint64_t known, PetriLabel fail)
{
    search->held[arc] = held;
    const PetriColour *colour = held.pattern.place->colour;
    search->unchecked[arc] = petri_pattern_words(held.pattern) & ~known;
    for (unsigned word = 0; word < colour->width; word++) {
        if (is_free(search, held.pattern.terms[word])) {
            bind(search, held.pattern.terms[word], held.words[word], colour->slots[word], fail);
            search->unchecked[arc] &= ~petri_bit(word);
        }
    }
}

/* What may be undefined waits until all that could guard it has passed. */
static bool can_test(const Search *search, const PetriExpression *expression, bool last)
{
    return last || !expression ||
           (!(expression->traits & PETRI_MAY_FAIL) &&
            petri_expression_needs_only(expression, search->emitter->bound));
}

static void test_words(Search *search, unsigned arc, bool last, PetriLabel fail)
{
    PetriHeld held = search->held[arc];
    for (uint64_t rest = search->unchecked[arc]; rest; rest &= rest - 1) {
        unsigned word = (unsigned)__builtin_ctzll(rest);
        if (!can_test(search, held.pattern.terms[word], last))
            continue;
        PetriRegister wanted = petri_emit_value(search->emitter, held.pattern.terms[word]);
        PETRI_EMIT(search->emitter, OP_JUMP_IF_UNEQUAL, .a = held.words[word], .b = wanted,
                   .jump = fail);
        search->unchecked[arc] &= ~petri_bit(word);
    }
}

static void test_weight(Search *search, unsigned number, bool last, PetriLabel fail)
{
    PetriEmitter *emitter = search->emitter;
    const PetriArc *arc = &search->transition->arcs[number];
    bool ready = search->unchecked[number] && can_test(search, arc->weight, last);
    for (unsigned word = 0; ready && word < arc->pattern.place->colour->width; word++)
        ready = can_test(search, arc->pattern.terms[word], last);
    if (!ready)
        return;
    PetriRegister there =
        petri_emit_count(emitter, petri_emit_lookup(emitter, arc->pattern,
                                                    petri_pattern_words(arc->pattern), false));
    PetriRegister wanted = petri_emit_value(emitter, arc->weight);
    PETRI_EMIT(emitter, OP_JUMP_IF_LESS, .a = there, .b = wanted, .jump = fail);
    search->unchecked[number] = 0;
}

static void test_all(Search *search, bool last, PetriLabel fail)
{
    const PetriTransition *transition = search->transition;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        if (!transition->arcs[i].weight)
            test_words(search, i, last, fail);
    }
    for (unsigned i = 0; i < transition->guard_count; i++) {
        if (!search->guard_checked[i] && can_test(search, transition->guards[i], last)) {
            petri_emit_branch(search->emitter, transition->guards[i], false, fail);
            search->guard_checked[i] = true;
        }
    }
    for (unsigned i = 0; i < transition->arc_count; i++) {
        if (transition->arcs[i].weight)
            test_weight(search, i, last, fail);
    }
}

/* The start of a loop over a key's tokens, passing over those that earlier arcs hold. */
typedef struct {
    PetriLabel top, next;
    bool skips;
} Walk;

static Walk open_walk(const Search *search, unsigned arc, PetriLookup lookup, PetriHeld held,
                      PetriLabel none)
{
    PetriEmitter *emitter = search->emitter;
    const PetriArc *arcs = search->transition->arcs;
    Walk walk = {petri_new_label(emitter), petri_new_label(emitter), false};
    petri_emit_find(emitter, lookup, held, none);
    petri_place_label(emitter, walk.top);
    for (unsigned earlier = 0; search->join->arcs[arc].overlapping && earlier < arc; earlier++) {
        if (petri_arcs_overlap(&arcs[earlier], &arcs[arc])) {
            PETRI_EMIT(emitter, OP_JUMP_IF_SAME, .a = held.token, .b = search->held[earlier].token,
                       .jump = walk.next);
            walk.skips = true;
        }
    }
    return walk;
}

static void close_walk(const Search *search, Walk walk, PetriLookup lookup, PetriHeld held)
{
    petri_place_label(search->emitter, walk.next);
    PETRI_EMIT(search->emitter, OP_NEXT, .a = held.token, .data = lookup.index, .jump = walk.top);
}

/* Fails unless the arc's token is the first of its own fifo queue. */
static void test_queue(const Search *search, unsigned arc, PetriHeld held, PetriLabel fail)
{
    PetriEmitter *emitter = search->emitter;
    PetriHeld head = petri_hold_new(emitter, held.pattern);
    PetriIndex *index =
        petri_index_for(emitter->simulation, held.pattern, search->join->arcs[arc].fifo_key, false);
    PetriRegister *key = PETRI_NEW(emitter->arena, PetriRegister, index->key_count);
    for (unsigned i = 0; i < index->key_count; i++)
        key[i] = held.words[index->key_words[i]];
    PetriLookup lookup = {index, key, true};
    PetriLabel passed = petri_new_label(emitter);
    Walk walk = open_walk(search, arc, lookup, head, fail);
    PETRI_EMIT(emitter, OP_JUMP_IF_SAME, .a = head.token, .b = held.token, .jump = passed);
    PETRI_EMIT(emitter, OP_JUMP, .jump = fail);
    close_walk(search, walk, lookup, head);
    petri_place_label(emitter, passed);
}

static PetriAgenda *agenda_of(const Search *search)
{
    return &search->emitter->simulation->agendas[search->transition->number];
}

static void emit_found(const Search *search, PetriLabel look_further)
{
    PetriEmitter *emitter = search->emitter;
    const PetriTransition *transition = search->transition;
    if (search->arriving) {
        PetriArrival arrival = {search->join, search->arriving, search->held};
        emitter->arrival = &arrival;
        petri_emit_firing(emitter, transition, search->held);
        emitter->arrival = NULL;
        return;
    }
    PetriRegister least = transition->least ? petri_emit_value(emitter, transition->least)
                                            : petri_constant_register(emitter, 0);
    PETRI_EMIT(emitter, OP_PROPOSE, .b = least, .data = agenda_of(search),
               .count = transition->arc_count,
               .list = petri_token_registers(emitter, transition, search->held));
    PETRI_EMIT(emitter, OP_JUMP, .jump = look_further);
}

/* Whether the token of that step may have left or allowed a test. One of constants has not. */
static bool brings_tests(const Search *search, unsigned depth)
{
    unsigned arc = g_array_index(search->steps, PetriStep, depth).arc;
    PetriPattern pattern = search->transition->arcs[arc].pattern;
    return search->unchecked[arc] ||
           petri_pattern_words(pattern) != petri_pattern_constants(pattern);
}

/* `look_further` is where to go on once a binding is found: `done`, or the next token of the
 * innermost loop so far whose later tokens may lead to an older binding. */
static void emit_steps(Search *search, unsigned depth, PetriLabel fail, PetriLabel look_further)
{
    PetriEmitter *emitter = search->emitter;
    if (depth == 0 || brings_tests(search, depth - 1))
        test_all(search, false, fail);
    if (depth == search->steps->len) {
        test_all(search, true, fail);
        emit_found(search, look_further);
        return;
    }
    PetriStep step = g_array_index(search->steps, PetriStep, depth);
    const PetriArc *arc = &search->transition->arcs[step.arc];
    PetriLookup lookup =
        petri_emit_lookup(emitter, arc->pattern, step.key, arc->kind == PETRI_CANCEL);
    PetriHeld held = petri_hold_new(emitter, arc->pattern);
    Walk walk = open_walk(search, step.arc, lookup, held, fail);

    PetriLabel retry = step.single ? fail : walk.next;
    if (step.check_queue)
        test_queue(search, step.arc, held, retry);
    take_in(search, step.arc, held, step.key, retry);
    emit_steps(search, depth + 1, retry, step.first_wins ? look_further : walk.next);
    if (step.single && !walk.skips)
        return;
    close_walk(search, walk, lookup, held);
    if (!step.first_wins && look_further == search->done && !search->arriving)
        PETRI_EMIT(emitter, OP_JUMP_IF_PROPOSED, .data = agenda_of(search), .jump = search->done);
    PETRI_EMIT(emitter, OP_JUMP, .jump = fail);
}

static Search start(PetriEmitter *emitter, const PetriJoin *join, const PetriInstruction **entry)
{
    const PetriTransition *transition = join->transition;
    petri_emit_start(emitter, entry, transition->variable_count);
    emitter->at = transition->at;
    Search search = {emitter, join, transition, .done = petri_new_label(emitter)};
    search.held = g_new0(PetriHeld, transition->arc_count + 1);
    search.unchecked = g_new0(uint64_t, transition->arc_count + 1);
    for (unsigned i = 0; i < transition->arc_count; i++)
        search.unchecked[i] = transition->arcs[i].weight != NULL;
    return search;
}

static void finish(Search *search)
{
    g_autoptr(GArray) steps = petri_plan(search->join, search->emitter->bound, search->arriving);
    g_autofree bool *guard_checked = g_new0(bool, search->transition->guard_count + 1);
    search->steps = steps;
    search->guard_checked = guard_checked;
    emit_steps(search, 0, search->done, search->done);
    petri_place_label(search->emitter, search->done);
    g_free(search->held);
    g_free(search->unchecked);
}

void petri_emit_direct(PetriEmitter *emitter, const PetriJoin *join, const PetriArc *arc)
{
    Search search = start(emitter, join, NULL);
    unsigned number = (unsigned)(arc - join->transition->arcs);
    search.arriving = arc;
    take_in(&search, number, petri_hold(emitter, arc->pattern, PETRI_REGISTER_INPUT), 0,
            search.done);
    finish(&search);
}

void petri_emit_search(PetriEmitter *emitter, const PetriJoin *join, PetriListener *listener)
{
    if (listener->stand_in && listener->stand_in != listener)
        return;
    Search search = start(emitter, join, &listener->search);
    const PetriIndex *index = listener->index;
    for (unsigned i = 0; index && i < index->key_count; i++) {
        const PetriExpression *term = listener->pattern.terms[index->key_words[i]];
        if (is_free(&search, term))
            bind(&search, term, PETRI_REGISTER_INPUT + (PetriRegister)i, index->key_slots[i],
                 search.done);
    }
    finish(&search);
    PETRI_EMIT(emitter, OP_END);
}
