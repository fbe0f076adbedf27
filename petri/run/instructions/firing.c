/* The instructions that end a token's life, and that propose and count firings. */
#include "petri/run/agenda.h"

PETRI_HANDLER(release)
{
    petri_token_release(PETRI_TOKEN, self->data);
    return PETRI_GO_ON;
}

PETRI_HANDLER(stamp)
{
    PETRI_TOKEN->age = machine->age++;
    return PETRI_GO_ON;
}

PETRI_HANDLER(stamp_given)
{
    PETRI_TOKEN->words[PETRI_TOKEN->store->width].whole = (int64_t)machine->age++;
    return PETRI_GO_ON;
}

PETRI_HANDLER(cancel_if_coming)
{
    if (PETRI_TOKEN->age != PETRI_AGE_COMING)
        return PETRI_GO_ON;
    petri_cancel_coming(machine, PETRI_TOKEN);
    return PETRI_GO_BY(self->jump);
}

PETRI_HANDLER(end_if_cancelled)
{
    return petri_drop_if_cancelled(PETRI_TOKEN) ? NULL : PETRI_GO_ON;
}

PETRI_HANDLER(wake)
{
    const PetriListener *listener = self->data;
    const PetriIndex *index = listener->index;
    PetriBucket *bucket = index->link_offset
                              ? petri_token_link(PETRI_TOKEN, index->link_offset)->bucket
                              : (void *)index->array;
    if (bucket->count >= self->b && bucket->count <= self->c)
        petri_agenda_wake(machine, listener, bucket);
    return PETRI_GO_ON;
}

static PetriToken *const *gather_tokens(const PetriInstruction *self, const PetriWord *registers,
                                        PetriMachine *machine)
{
    PetriToken **tokens = petri_simulation_of(machine)->tokens;
    for (unsigned i = 0; i < self->count; i++)
        tokens[i] = registers[self->list[i]].pointer;
    return tokens;
}

PETRI_HANDLER(propose)
{
    petri_agenda_propose(self->data, gather_tokens(self, registers, machine),
                         registers[self->b].real);
    return PETRI_GO_ON;
}

PETRI_HANDLER(jump_if_proposed)
{
    const PetriAgenda *agenda = self->data;
    return agenda->proposed ? PETRI_GO_BY(self->jump) : PETRI_GO_ON;
}

PETRI_HANDLER(recall)
{
    const PetriAgenda *agenda = self->data;
    PetriToken *token = agenda->tokens[self->b];
    petri_token_unpack(token, token->store->width, &registers[self->a]);
    return PETRI_GO_ON;
}

PETRI_HANDLER(fired)
{
    ++*(uint64_t *)self->data;
    machine->firings++;
    return PETRI_GO_ON;
}

PETRI_HANDLER(fired_and_release)
{
    ++*(uint64_t *)self->data;
    machine->firings++;
    petri_token_release(registers[self[1].a].pointer, self[1].data);
    return PETRI_GO_BY(2);
}

PETRI_HANDLER(trace)
{
    petri_trace(machine, self, gather_tokens(self, registers, machine));
    return PETRI_GO_ON;
}

PetriHandler petri_firing_handler(const PetriInstruction *instruction)
{
    static const PetriHandler handlers[] = {
        [OP_RELEASE] = release,
        [OP_STAMP] = stamp,
        [OP_STAMP_GIVEN] = stamp_given,
        [OP_CANCEL_IF_COMING] = cancel_if_coming,
        [OP_END_IF_CANCELLED] = end_if_cancelled,
        [OP_WAKE] = wake,
        [OP_PROPOSE] = propose,
        [OP_JUMP_IF_PROPOSED] = jump_if_proposed,
        [OP_RECALL] = recall,
        [OP_FIRED] = fired,
        [OP_TRACE] = trace,
    };
    if (instruction->opcode == OP_FIRED && instruction[1].opcode == OP_RELEASE)
        return fired_and_release;
    return handlers[instruction->opcode];
}
