/* The code that a simulation runs: matching plans and transition bodies, for a register machine.
 *
 * Each instruction is a small function that ends by calling the next, which an optimising compiler
 * turns into a jump. It returns an instruction instead where the code loops, and every so often,
 * so that the stack stays shallow with any compiler. NULL ends the code. */
#pragma once

#include "petri/run/state.h"

/* a, b and c are registers unless it says otherwise, and `list` names `count` more. A token that is
 * found or recalled brings its words into the registers after a. */
typedef enum {
    OP_END,
    OP_YIELD,
    OP_JUMP,
    OP_JUMP_IF_EQUAL,   /* a and b */
    OP_JUMP_IF_UNEQUAL, /* a and b */
    OP_JUMP_IF_LESS,    /* a than b */
    OP_JUMP_IF_AT_MOST, /* a is at most b */
    OP_JUMP_IF_SAME,    /* tokens a and b */
    OP_REPEAT,          /* if a is less than b, add 1 to it and jump back */
    OP_MOVE,            /* a = b */
    OP_CHECK,           /* fail unless a is from b to c */
    OP_CALL,            /* a = the extern of expression `data`, on the list */
    OP_DRAW,            /* a = the draw of expression `data`, on the list */
    OP_EXPONENTIAL,     /* a = the next of generator `data`, with mean b, which is valid */
    OP_OBSERVE,         /* a, on watch `data` */
    OP_HOLD,            /* a, on watch `data`, for the time that passes */
    OP_CHARGE,          /* a, under the key b, to counter `data` */

    OP_GIVE,       /* a = a new token of the list for store `data`, ready now */
    OP_GIVE_LATER, /* the same, ready after b */
    OP_GIVE_BACK,  /* the same, ready now and sure to wait; see given_back in emit/tokens.c */

    OP_FIND,      /* a = the oldest token of index `data` with the list as key, or jump */
    OP_NEXT,      /* a = the next with that key, and jump back, if there is one */
    OP_COUNT,     /* a = the tokens of index `data` with the list as key */
    OP_CENSUS,    /* a = the tokens of store `data`, by looking at each */
    OP_LINK,      /* token a into index `data` */
    OP_LINK_LIKE, /* the same, with the key of token b, which was just unlinked from it */
    OP_TALLY,     /* add the number b to the count at `data` */
    OP_UNLINK,    /* token a from index `data` */

    OP_RELEASE,          /* token a, to store `data` */
    OP_STAMP,            /* token a as stored */
    OP_STAMP_GIVEN,      /* token a, of store `data` */
    OP_CANCEL_IF_COMING, /* token a, and then jump */
    OP_END_IF_CANCELLED, /* releasing token a */
    OP_WAKE,             /* listener `data`, if token a's bucket holds from b to c, as numbers */
    OP_PROPOSE,          /* the tokens in the list to agenda `data`, with b as their `least` */
    OP_JUMP_IF_PROPOSED, /* to agenda `data` */
    OP_RECALL,           /* a = the token that agenda `data` has for arc number b */
    OP_FIRED,            /* count a firing, in `data` too */
    OP_TRACE,            /* the firing of transition `data` with the tokens in the list */

    OP_APPLY, /* plus an operator: a = that of b and c */
} PetriOpcode;

struct PetriInstruction {
    PetriHandler run;
    void *data;
    const int32_t *list;
    int32_t a;
    union {
        struct {
            int32_t b, c;
        };
        int32_t key[2]; /* of OP_FIND: the start of its list, one load nearer */
    };
    int32_t jump; /* in instructions, from this one */
    uint16_t count;
    bool key_in_range; /* of OP_FIND and OP_COUNT: each word of the key is sure to be */
    PetriOpcode opcode;
};

/* The function for an instruction that is otherwise complete, by its group above. Where some
 * instructions often follow each other, the first's function may do them all. The others stay,
 * since a jump may lead to one. */
PetriHandler petri_value_handler(const PetriInstruction *instruction);
PetriHandler petri_give_handler(const PetriInstruction *instruction);
PetriHandler petri_index_handler(const PetriInstruction *instruction);
PetriHandler petri_firing_handler(const PetriInstruction *instruction);

/* The machine is fetched by those that use it, which leaves the others one argument fewer to
 * pass on. */
#define PETRI_HANDLER(name)                                                                        \
    BASE_INLINE const PetriInstruction *name##_in(const PetriInstruction *, PetriWord *,           \
                                                  PetriMachine *);                                 \
    G_GNUC_NO_INLINE static const PetriInstruction *name(const PetriInstruction *self,             \
                                                         PetriWord *registers)                     \
    {                                                                                              \
        return name##_in(self, registers, registers[PETRI_REGISTER_MACHINE].pointer);              \
    }                                                                                              \
    BASE_INLINE const PetriInstruction *name##_in(const PetriInstruction *self G_GNUC_UNUSED,      \
                                                  PetriWord *registers G_GNUC_UNUSED,              \
                                                  PetriMachine *machine G_GNUC_UNUSED)

BASE_INLINE const PetriInstruction *petri_go_to(const PetriInstruction *next, PetriWord *registers)
{
    __asm__("" : "+r"(next)); /* or GCC keeps both addresses, and takes twice the instructions */
    return next->run(next, registers);
}

#define PETRI_GO_BY(distance) petri_go_to(&self[distance], registers)
#define PETRI_GO_ON PETRI_GO_BY(1)
#define PETRI_TOKEN ((PetriToken *)registers[self->a].pointer)

static inline void petri_execute(PetriMachine *machine, const PetriInstruction *code)
{
    do
        code = code->run(code, machine->registers);
    while (code);
}

/* Words are copied in runs of a fixed length, which costs less than to stop at the last. So a block
 * of registers has room for the whole run, and memory after a token may be read. */
enum { PETRI_SHORT_RUN = 3, PETRI_LONG_RUN = 7 };

G_STATIC_ASSERT(PETRI_SHORT_RUN * sizeof(PetriWord) <= PETRI_POOL_MARGIN_BYTES);

static inline unsigned petri_block_size(unsigned width)
{
    return 1 + (width <= PETRI_SHORT_RUN ? PETRI_SHORT_RUN : MAX(width, PETRI_LONG_RUN));
}

/* Fills a block of registers: the token, then its words. */
static inline void petri_token_unpack(PetriToken *token, unsigned width, PetriWord *block)
{
    block[0].pointer = token;
#pragma GCC unroll PETRI_SHORT_RUN
    for (unsigned word = 0; word < PETRI_SHORT_RUN; word++)
        block[1 + word] = token->words[word];
    if (BASE_USUALLY(width <= PETRI_SHORT_RUN))
        return;
#pragma GCC unroll PETRI_LONG_RUN
    for (unsigned word = PETRI_SHORT_RUN; word < PETRI_LONG_RUN; word++)
        block[1 + word] = token->words[word];
    for (size_t word = width; word > PETRI_LONG_RUN; word--)
        block[word] = token->words[word - 1];
}
