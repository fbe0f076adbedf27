/* The instructions that touch no token: control, arithmetic, draws, calls and tallies. */
#include "petri/run/instruction.h"

#define A (registers[self->a])
#define B (registers[self->b])
#define C (registers[self->c])

__attribute__((cold, noinline)) static const PetriInstruction *
fail(PetriMachine *machine, const PetriInstruction *at, const char *reason)
{
    petri_fail_step(machine, at, reason);
    return NULL;
}

PETRI_HANDLER(end)
{
    return NULL;
}

PETRI_HANDLER(yield)
{
    return self + 1;
}

PETRI_HANDLER(jump)
{
    return PETRI_GO_BY(self->jump);
}

PETRI_HANDLER(jump_if_equal)
{
    return A.whole == B.whole ? PETRI_GO_BY(self->jump) : PETRI_GO_ON;
}

PETRI_HANDLER(jump_if_unequal)
{
    return A.whole != B.whole ? PETRI_GO_BY(self->jump) : PETRI_GO_ON;
}

PETRI_HANDLER(jump_if_less)
{
    return A.whole < B.whole ? PETRI_GO_BY(self->jump) : PETRI_GO_ON;
}

PETRI_HANDLER(jump_if_at_most)
{
    return A.whole <= B.whole ? PETRI_GO_BY(self->jump) : PETRI_GO_ON;
}

PETRI_HANDLER(repeat)
{
    if (A.whole >= B.whole)
        return PETRI_GO_ON;
    A.whole++;
    return self + self->jump;
}

PETRI_HANDLER(move)
{
    A = B;
    return PETRI_GO_ON;
}

PETRI_HANDLER(check)
{
    if (BASE_USUALLY(A.whole >= B.whole && A.whole <= C.whole))
        return PETRI_GO_ON;
    petri_fail_check(machine, self, A.whole);
    return NULL;
}

#define APPLY_HANDLER(name, real)                                                                  \
    PETRI_HANDLER(apply_##name)                                                                    \
    {                                                                                              \
        const char *reason = petri_apply(PETRI_##name, B, C, &A);                                  \
        return reason ? fail(machine, self, reason) : PETRI_GO_ON;                                 \
    }
PETRI_OPERATORS(APPLY_HANDLER)

static inline void gather_operands(const PetriInstruction *self, const PetriWord *registers,
                                   PetriMachine *machine)
{
    for (unsigned i = 0; i < self->count; i++)
        machine->operands[i] = registers[self->list[i]];
}

PETRI_HANDLER(call)
{
    const PetriExpression *expression = self->data;
    gather_operands(self, registers, machine);
    const char *reason = expression->function->call(machine->context, machine->operands, &A);
    if (!reason && expression->slot.real)
        reason = petri_set_real(&A, A.real);
    return reason ? fail(machine, self, reason) : PETRI_GO_ON;
}

PETRI_HANDLER(draw)
{
    gather_operands(self, registers, machine);
    const char *reason = petri_draw(machine, self, &A);
    return reason ? fail(machine, self, reason) : PETRI_GO_ON;
}

/* Apart from its handler, which then calls nothing and so saves no registers. */
G_GNUC_NO_INLINE static const PetriInstruction *
finish_exponential(const PetriInstruction *self, PetriWord *registers, size_t layer, double x)
{
    A.real = B.real * sim_ziggurat_overhang(self->data, layer, x);
    return PETRI_GO_ON;
}

PETRI_HANDLER(exponential)
{
    uint64_t bits = sim_random_bits(self->data);
    double x;
    if (!sim_ziggurat_point(bits, &x))
        return finish_exponential(self, registers, bits % SIM_ZIGGURAT_LAYERS, x);
    A.real = B.real * x;
    return PETRI_GO_ON;
}

PETRI_HANDLER(observe)
{
    petri_observe(machine, self->data, A.real);
    return PETRI_GO_ON;
}

PETRI_HANDLER(hold)
{
    petri_hold_level(machine, self->data, A.real);
    return PETRI_GO_ON;
}

PETRI_HANDLER(charge)
{
    petri_charge(machine, self->data, B.whole, A.real);
    return PETRI_GO_ON;
}

#define APPLY_ROW(name, real) [OP_APPLY + PETRI_##name] = apply_##name,

PetriHandler petri_value_handler(const PetriInstruction *instruction)
{
    static const PetriHandler handlers[] = {[OP_END] = end,
                                            [OP_YIELD] = yield,
                                            [OP_JUMP] = jump,
                                            [OP_JUMP_IF_EQUAL] = jump_if_equal,
                                            [OP_JUMP_IF_UNEQUAL] = jump_if_unequal,
                                            [OP_JUMP_IF_LESS] = jump_if_less,
                                            [OP_JUMP_IF_AT_MOST] = jump_if_at_most,
                                            [OP_JUMP_IF_SAME] = jump_if_equal,
                                            [OP_REPEAT] = repeat,
                                            [OP_MOVE] = move,
                                            [OP_CHECK] = check,
                                            [OP_CALL] = call,
                                            [OP_DRAW] = draw,
                                            [OP_EXPONENTIAL] = exponential,
                                            [OP_OBSERVE] = observe,
                                            [OP_HOLD] = hold,
                                            [OP_CHARGE] = charge,
                                            PETRI_OPERATORS(APPLY_ROW)};
    return handlers[instruction->opcode];
}
