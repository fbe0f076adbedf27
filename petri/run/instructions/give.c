/* The instructions that make tokens. */
#include "petri/run/instruction.h"

/* Makes room for more tokens and then has the instruction run again. */
G_GNUC_NO_INLINE static const PetriInstruction *grow(const PetriInstruction *self,
                                                     PetriMachine *machine)
{
    return petri_make_room(machine, self, self->data) ? self : NULL;
}

/* Copying is made for each common width of token, with the loop unrolled. X(name, width) */
#define WIDTHS(X)                                                                                  \
    X(0, 0)                                                                                        \
    X(1, 1) X(2, 2) X(3, 3) X(4, 4) X(5, 5) X(6, 6) X(7, 7) X(8, 8) X(9, 9) X(any, self->count)
enum { ANY_WIDTH = 10 };

BASE_INLINE PetriToken *new_token(const PetriInstruction *self, PetriWord *registers,
                                  unsigned width)
{
    const int32_t *list = self->list;
    PetriToken *token = petri_token_new(self->data);
#pragma GCC unroll ANY_WIDTH
    for (unsigned word = 0; word < width; word++)
        token->words[word] = registers[list[word]];
    registers[self->a].pointer = token;
    return token;
}

BASE_INLINE const PetriInstruction *give(const PetriInstruction *self, PetriWord *registers,
                                         PetriMachine *machine, unsigned width, bool back)
{
    PetriStore *store = self->data;
    if (BASE_RARELY(petri_pool_is_empty(&store->tokens)))
        return grow(self, machine);
    PetriToken *token = new_token(self, registers, width);
    if (back && BASE_USUALLY(store->unmatched == 0))
        return PETRI_GO_ON;
    store->unmatched += back;
    petri_enqueue(machine, token, store->level);
    return back ? PETRI_GO_BY(self->jump) : PETRI_GO_ON;
}

PETRI_HANDLER(schedule_rarely)
{
    return petri_schedule_rarely(machine, self, PETRI_TOKEN, registers[self->b].real) ? PETRI_GO_ON
                                                                                      : NULL;
}

/* Apart from `give_later`, so that there is one copy of the calendar's code. */
PETRI_HANDLER(schedule)
{
    double now = registers[PETRI_REGISTER_NOW].real, due = now + registers[self->b].real;
    if (!petri_is_plainly_due(machine, now, due))
        return schedule_rarely(self, registers);
    petri_add_event(machine, PETRI_TOKEN, due, NULL);
    return PETRI_GO_ON;
}

#define COPYING_HANDLERS(name, width)                                                              \
    PETRI_HANDLER(give_##name)                                                                     \
    {                                                                                              \
        return give(self, registers, machine, width, false);                                       \
    }                                                                                              \
    PETRI_HANDLER(give_back_##name)                                                                \
    {                                                                                              \
        return give(self, registers, machine, width, true);                                        \
    }                                                                                              \
    PETRI_HANDLER(give_later_##name)                                                               \
    {                                                                                              \
        if (BASE_RARELY(petri_pool_is_empty(&((const PetriStore *)self->data)->tokens)))           \
            return grow(self, machine);                                                            \
        new_token(self, registers, width);                                                         \
        return schedule(self, registers);                                                          \
    }

WIDTHS(COPYING_HANDLERS)

#define ROW(name, width) {give_##name, give_later_##name, give_back_##name},

PetriHandler petri_give_handler(const PetriInstruction *instruction)
{
    static const PetriHandler handlers[][3] = {WIDTHS(ROW)};
    return handlers[MIN(instruction->count, ANY_WIDTH)][instruction->opcode - OP_GIVE];
}
