/* Code for a firing: removing the tokens, and then the body. */
#include "petri/emit/emitter.h"

typedef struct {
    PetriRegister index, last;
    PetriLabel top, past;
} Loop;

static void emit_optional(PetriEmitter *emitter, const PetriStatement *first)
{
    unsigned mark = petri_start_optional(emitter);
    petri_emit_statements(emitter, first);
    petri_end_optional(emitter, mark);
}

static Loop open_loop(PetriEmitter *emitter, PetriRegister first, PetriRegister last)
{
    Loop loop = {petri_new_registers(emitter, 1), last, petri_new_label(emitter),
                 petri_new_label(emitter)};
    PETRI_EMIT(emitter, OP_JUMP_IF_LESS, .a = last, .b = first, .jump = loop.past);
    PETRI_EMIT(emitter, OP_MOVE, .a = loop.index, .b = first);
    petri_place_label(emitter, loop.top);
    return loop;
}

static void close_loop(PetriEmitter *emitter, Loop loop)
{
    PETRI_EMIT(emitter, OP_REPEAT, .a = loop.index, .b = loop.last, .jump = loop.top);
    petri_place_label(emitter, loop.past);
}

/* Opens a loop that removes up to `count` of the oldest tokens with a key, one each time round. */
static Loop open_removal(PetriEmitter *emitter, PetriLookup lookup, PetriHeld held,
                         PetriRegister count)
{
    Loop loop = open_loop(emitter, petri_constant_register(emitter, 1), count);
    petri_emit_find(emitter, lookup, held, loop.past);

    petri_emit_release(emitter, held, lookup.index->unready ? PETRI_ANYWHERE : PETRI_STORED);
    petri_emit_uncount(emitter, held);
    return loop;
}

static void emit_all(PetriEmitter *emitter, const PetriStatement *statement)
{
    PetriPattern pattern = statement->pattern;
    PetriLookup lookup = petri_emit_lookup(emitter, pattern, petri_pattern_words(pattern),
                                           statement->kind == PETRI_CANCEL_ALL);
    PetriHeld held = petri_hold_new(emitter, pattern);
    for (unsigned word = 0; word < lookup.index->width; word++)
        petri_bind_variable(emitter, statement->target + word, held.words[word]);
    Loop loop = open_removal(emitter, lookup, held, petri_emit_count(emitter, lookup));
    emit_optional(emitter, statement->body);
    close_loop(emitter, loop);
}

static void emit_for(PetriEmitter *emitter, const PetriStatement *statement)
{
    PetriRegister first = petri_emit_value(emitter, statement->value);
    Loop loop = open_loop(emitter, first, petri_emit_value(emitter, statement->other));
    petri_bind_variable(emitter, statement->target, loop.index);
    emit_optional(emitter, statement->body);
    close_loop(emitter, loop);
}

static void emit_if(PetriEmitter *emitter, const PetriStatement *statement)
{
    PetriLabel otherwise = petri_new_label(emitter), past = petri_new_label(emitter);
    petri_emit_branch(emitter, statement->value, false, otherwise);
    emit_optional(emitter, statement->body);
    if (statement->otherwise)
        PETRI_EMIT(emitter, OP_JUMP, .jump = past);
    petri_place_label(emitter, otherwise);
    emit_optional(emitter, statement->otherwise);
    petri_place_label(emitter, past);
}

/* A variable that starts as a constant is a running total, and needs a register of its own.
 * Any other is assigned once, and stays where its value was computed. */
static void emit_assign(PetriEmitter *emitter, const PetriStatement *statement)
{
    PetriRegister value = petri_emit_value(emitter, statement->value);
    bool total = statement->value->kind == PETRI_CONSTANT;
    if (total || !emitter->bound[statement->target])
        petri_bind_variable(emitter, statement->target,
                            total ? petri_new_registers(emitter, 1) : value);
    if (emitter->variables[statement->target] != value)
        PETRI_EMIT(emitter, OP_MOVE, .a = emitter->variables[statement->target], .b = value);
}

static void emit_tally(PetriEmitter *emitter, const PetriStatement *statement)
{
    const PetriSimulation *simulation = emitter->simulation;
    PetriRegister value = petri_emit_value(emitter, statement->value);
    if (statement->kind == PETRI_OBSERVE) {
        PETRI_EMIT(emitter, OP_OBSERVE, .a = value,
                   .data = &simulation->watches[statement->target]);
        return;
    }
    PetriRegister key = petri_emit_value(emitter, statement->other);
    PETRI_EMIT(emitter, OP_CHARGE, .a = value, .b = key,
               .data = &simulation->counters[statement->target]);
}

void petri_emit_statements(PetriEmitter *emitter, const PetriStatement *first)
{
    static void (*const emitters[])(PetriEmitter *, const PetriStatement *) = {
        [PETRI_ASSIGN] = emit_assign, [PETRI_GIVE] = petri_emit_give, [PETRI_OBSERVE] = emit_tally,
        [PETRI_CHARGE] = emit_tally,  [PETRI_IF] = emit_if,           [PETRI_FOR] = emit_for,
        [PETRI_TAKE_ALL] = emit_all,  [PETRI_CANCEL_ALL] = emit_all,
    };
    for (const PetriStatement *each = first; each && !petri_emitter_is_full(emitter);
         each = each->next)
        emitters[each->kind](emitter, each);
}

const PetriRegister *petri_token_registers(PetriEmitter *emitter, const PetriTransition *transition,
                                           const PetriHeld *tokens)
{
    PetriRegister *registers = PETRI_NEW(emitter->arena, PetriRegister, transition->arc_count);
    for (unsigned i = 0; i < transition->arc_count; i++)
        registers[i] =
            transition->arcs[i].weight ? petri_constant_register(emitter, 0) : tokens[i].token;
    return registers;
}

static void emit_removal(PetriEmitter *emitter, const PetriArc *arc, PetriHeld held)
{
    if (arc->kind == PETRI_READ)
        return;
    if (arc->weight) {
        PetriLookup lookup =
            petri_emit_lookup(emitter, arc->pattern, petri_pattern_words(arc->pattern), false);
        PetriHeld each = petri_hold_new(emitter, arc->pattern);
        close_loop(emitter,
                   open_removal(emitter, lookup, each, petri_emit_value(emitter, arc->weight)));
    } else {
        petri_emit_release(emitter, held,
                           arc->kind == PETRI_CANCEL ? PETRI_ANYWHERE : PETRI_STORED);
    }
}

void petri_emit_firing(PetriEmitter *emitter, const PetriTransition *transition,
                       const PetriHeld *tokens)
{
    const PetriSimulation *simulation = emitter->simulation;
    if (simulation->options.trace)
        PETRI_EMIT(emitter, OP_TRACE, .data = (void *)transition, .count = transition->arc_count,
                   .list = petri_token_registers(emitter, transition, tokens));
    petri_emit_statements(emitter, transition->snapshot);
    for (unsigned i = 0; i < transition->arc_count; i++) {
        if (transition->arcs[i].weight) /* which may count tokens that are about to go */
            petri_emit_value(emitter, transition->arcs[i].weight);
    }
    PETRI_EMIT(emitter, OP_FIRED, .data = &simulation->machine.fired[transition->number]);
    const PetriArc *arriving = emitter->arrival ? emitter->arrival->arriving : NULL;
    if (arriving)
        petri_emit_release(emitter, tokens[arriving - transition->arcs], PETRI_ARRIVING);
    for (unsigned i = 0; i < transition->arc_count; i++) {
        if (&transition->arcs[i] != arriving)
            emit_removal(emitter, &transition->arcs[i], tokens[i]);
    }
    for (unsigned i = 0; i < transition->arc_count; i++) {
        if (!transition->arcs[i].weight && transition->arcs[i].kind != PETRI_READ)
            petri_emit_uncount(emitter, tokens[i]);
    }
    petri_emit_statements(emitter, transition->body);
    PETRI_EMIT(emitter, OP_END);
}
