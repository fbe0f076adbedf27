/* What a compiled net offers, and the steps that only its code takes. */
#pragma once

#include "petri/operator.h"
#include "petri/run/machine.h"

/* The one name that its library exports is PETRI_NATIVE_NAME, of this type. */
typedef struct {
    /* Takes the addresses of what the runtime declares, in the order of petri_runtime_imports. */
    void (*link)(const void *const *imports);
    bool (*loop)(PetriMachine *machine, double until);
    const PetriHandler *handlers; /* for the entries of its translation */
} PetriNative;

#define PETRI_NATIVE_NAME "petri_native"

/* A function for each operator, so that the compiler prunes petri_apply once for each. */
#define PETRI_OPERATOR_FUNCTION(name, real)                                                        \
    BASE_INLINE const char *petri_apply_##name(PetriWord a, PetriWord b, PetriWord *result)        \
    {                                                                                              \
        return petri_apply(PETRI_##name, a, b, result);                                            \
    }
PETRI_OPERATORS(PETRI_OPERATOR_FUNCTION)

BASE_INLINE bool petri_schedule(PetriMachine *machine, const PetriInstruction *at,
                                PetriToken *token, double now, double delay,
                                const PetriBucket *source)
{
    if (!petri_is_plainly_due(machine, now, now + delay))
        return petri_schedule_rarely(machine, at, token, delay);
    petri_add_event(machine, token, now + delay, source);
    return true;
}

/* Whether a token at the head of that level's queue would be the next to arrive. */
BASE_INLINE bool petri_comes_next(const PetriMachine *machine, unsigned level)
{
    return machine->firings < machine->pause && !(machine->busy & ((UINT64_C(1) << level) - 1));
}

static inline void petri_enqueue_first(PetriMachine *machine, PetriToken *token, unsigned level)
{
    if (machine->levels[level].first) {
        token->next = machine->levels[level].first;
        machine->levels[level].first = token;
    } else {
        petri_enqueue(machine, token, level);
    }
}
