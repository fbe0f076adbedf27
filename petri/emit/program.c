#include "petri/emit/program.h"

#include "petri/emit/emitter.h"

static void emit_arrival(PetriEmitter *emitter, PetriStore *store, const GPtrArray *joins)
{
    const PetriConflicts *conflicts = &emitter->simulation->conflicts;
    const PetriPlace *place = emitter->simulation->net->places->pdata[store->place];
    const PetriPlaceRole *role = &conflicts->places[store->place];
    petri_emit_start(emitter, &store->arrive, 0);
    emitter->at = place->at;
    if (store->takes_back)
        PETRI_EMIT(emitter, OP_TALLY, .b = -1, .data = &store->unmatched);
    if (role->cancelled)
        PETRI_EMIT(emitter, OP_END_IF_CANCELLED, .a = PETRI_REGISTER_INPUT);
    PetriPattern anything = {place,
                             PETRI_NEW(emitter->arena, const PetriExpression *, store->width)};
    PetriHeld token = petri_hold(emitter, anything, PETRI_REGISTER_INPUT);

    for (unsigned i = 0; i < role->uses->len; i++) {
        const PetriUse *use = role->uses->pdata[i];
        unsigned transition = use->transition->number;
        if (use->arc && conflicts->transitions[transition].direct)
            petri_emit_direct(emitter, joins->pdata[transition], use->arc);
    }
    petri_emit_start(emitter, &store->keep, 0);
    emitter->at = place->at;
    petri_emit_store(emitter, token);
    PETRI_EMIT(emitter, OP_END);
}

static void emit_proposed_firing(PetriEmitter *emitter, PetriAgenda *agenda)
{
    const PetriTransition *transition = agenda->transition;
    g_autofree PetriHeld *tokens = g_new0(PetriHeld, transition->arc_count + 1);
    petri_emit_start(emitter, &agenda->fire, transition->variable_count);
    emitter->at = transition->at;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        PetriPattern pattern = transition->arcs[i].pattern;
        if (transition->arcs[i].weight)
            continue;
        tokens[i] = petri_hold_new(emitter, pattern);
        PETRI_EMIT(emitter, OP_RECALL, .a = tokens[i].token, .b = (int32_t)i, .data = agenda);

        for (unsigned word = 0; word < pattern.place->colour->width; word++) {
            if (pattern.terms[word] && pattern.terms[word]->kind == PETRI_VARIABLE)
                petri_bind_variable(emitter, pattern.terms[word]->variable, tokens[i].words[word]);
        }
    }
    petri_emit_firing(emitter, transition, tokens);
}

static void emit_measure(PetriEmitter *emitter)
{
    PetriSimulation *simulation = emitter->simulation;
    bool started = false;
    for (unsigned i = 0; i < simulation->net->monitors->len; i++) {
        const PetriMonitor *monitor = simulation->net->monitors->pdata[i];
        if (!monitor->level)
            continue;
        petri_emit_start(emitter, started ? NULL : &simulation->machine.measure, 0);
        started = true;
        PetriRegister level = petri_emit_value(emitter, monitor->level);
        PETRI_EMIT(emitter, OP_HOLD, .a = level, .data = &simulation->watches[i]);
    }
    PETRI_EMIT(emitter, OP_END);
}

static void emit_ends(PetriEmitter *emitter)
{
    PetriSimulation *simulation = emitter->simulation;
    const PetriNet *net = simulation->net;
    petri_emit_start(emitter, &simulation->initial, net->variable_count);
    petri_emit_statements(emitter, net->initial);
    PETRI_EMIT(emitter, OP_END);

    petri_emit_start(emitter, &simulation->final, 0);
    emitter->runs_once = true;
    PetriRegister holds =
        net->final ? petri_emit_value(emitter, net->final) : petri_constant_register(emitter, 0);
    PETRI_EMIT(emitter, OP_MOVE, .a = PETRI_REGISTER_RESULT, .b = holds);
    PETRI_EMIT(emitter, OP_END);
}

static PetriEmitter *emit_everything(PetriSimulation *simulation, const GPtrArray *joins)
{
    PetriEmitter *emitter = petri_emitter_new(simulation);
    for (unsigned i = 0; i < simulation->net->places->len && !petri_emitter_is_full(emitter); i++)
        emit_arrival(emitter, &simulation->machine.stores[i], joins);
    for (unsigned i = 0; i < joins->len; i++) {
        PetriAgenda *agenda = &simulation->agendas[i];
        for (unsigned j = 0; j < agenda->listeners->len && !petri_emitter_is_full(emitter); j++)
            petri_emit_search(emitter, joins->pdata[i], agenda->listeners->pdata[j]);
        if (!agenda->role->direct && !petri_emitter_is_full(emitter))
            emit_proposed_firing(emitter, agenda);
    }
    emit_measure(emitter);
    simulation->repeated_length = emitter->code->len;
    emit_ends(emitter);
    return emitter;
}

bool petri_emit_program(PetriSimulation *simulation, GError **error)
{
    const GPtrArray *transitions = simulation->net->transitions;
    g_autoptr(GPtrArray) joins = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < transitions->len; i++) {
        g_ptr_array_add(joins, petri_join_new(transitions->pdata[i]));
        if (!simulation->conflicts.transitions[i].direct)
            petri_add_listeners(simulation, joins->pdata[i]);
    }
    /* Storing a token updates every index of its place, and it is emitting the lookups that makes
     * the indexes. So the first time through is only to find them all, and the places that take
     * tokens back. */
    petri_emitter_free(emit_everything(simulation, joins));
    g_autoptr(PetriEmitter) emitter = emit_everything(simulation, joins);
    if (petri_emitter_is_full(emitter)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s: the net needs more than %d instructions, which is the limit",
                    simulation->net->path, PETRI_MAX_INSTRUCTIONS);
        return false;
    }
    petri_emitter_finish(emitter);
    return true;
}
