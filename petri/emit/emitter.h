/* What the files of this folder share. */
#pragma once

#include "petri/match/plan.h"
#include "petri/run/agenda.h"

typedef int32_t PetriRegister;
typedef int32_t PetriLabel;

/* A token that the code has in hand. */
typedef struct {
    PetriPattern pattern; /* which it is known to match */
    PetriRegister token;
    const PetriRegister *words;
} PetriHeld;

/* A direct transition that is firing on an arrival. */
typedef struct {
    const PetriJoin *join;
    const PetriArc *arriving;
    const PetriHeld *tokens; /* by arc */
} PetriArrival;

typedef struct {
    PetriSimulation *simulation;
    PetriArena *arena;      /* for what the code points to */
    GArray *code, *origins; /* an instruction's `jump` is a label until the end */
    GArray *labels;         /* where each stands */
    GArray *entries;
    GArray *constants;
    GHashTable *constant_registers;
    PetriRegister next_register, register_count;
    BasePosition at; /* of what is being emitted */

    /* The piece of code in hand. */
    PetriRegister *variables;
    bool *bound;
    GHashTable *computed; /* the register of each expression that is sure to have been evaluated */
    GPtrArray *computed_order;
    const PetriArrival *arrival; /* or NULL */
    bool runs_once;              /* so that it is not worth an index */
} PetriEmitter;

/* emitter.c */

PetriEmitter *petri_emitter_new(PetriSimulation *simulation);
void petri_emitter_free(PetriEmitter *emitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriEmitter, petri_emitter_free)

/* Past the limit, which is when callers should stop asking. */
bool petri_emitter_is_full(const PetriEmitter *emitter);
/* Hands the code and the registers to the simulation, and sets the entries. */
void petri_emitter_finish(PetriEmitter *emitter);

/* Starts a piece of code, which `entry` will point to, or a part of one with variables of its
 * own if `entry` is NULL. */
void petri_emit_start(PetriEmitter *emitter, const PetriInstruction **entry,
                      unsigned variable_count);
void petri_emit_instruction(PetriEmitter *emitter, PetriInstruction instruction);
#define PETRI_EMIT(emitter, ...)                                                                   \
    petri_emit_instruction(emitter, (PetriInstruction){.opcode = __VA_ARGS__})

PetriLabel petri_new_label(PetriEmitter *emitter);
void petri_place_label(PetriEmitter *emitter, PetriLabel label);
/* The first of `count` in a row. */
PetriRegister petri_new_registers(PetriEmitter *emitter, unsigned count);
PetriRegister petri_constant_register(PetriEmitter *emitter, int64_t whole);
void petri_bind_variable(PetriEmitter *emitter, unsigned variable, PetriRegister holder);

/* Bracket code that may be skipped, so that what it computes is not relied on afterwards. */
unsigned petri_start_optional(const PetriEmitter *emitter);
void petri_end_optional(PetriEmitter *emitter, unsigned mark);

/* expressions.c */

/* Returns the register that holds the value, which must not be written to. */
PetriRegister petri_emit_value(PetriEmitter *emitter, const PetriExpression *expression);

PetriRegister *petri_emit_values(PetriEmitter *emitter, const PetriExpression *const *expressions,
                                 unsigned count);
/* Jumps if the condition is `wanted`. */
void petri_emit_branch(PetriEmitter *emitter, const PetriExpression *condition, bool wanted,
                       PetriLabel target);

/* tokens.c */

/* An index with the registers that hold a key. */
typedef struct {
    PetriIndex *index;
    const PetriRegister *key;
    bool in_range; /* each word of the key is sure to be within its bounds in the place */
} PetriLookup;

/* The index of the pattern's place by the words in `key`, which is made if there is none. */
PetriIndex *petri_index_for(PetriSimulation *simulation, PetriPattern pattern, uint64_t key,
                            bool unready);

PetriLookup petri_emit_lookup(PetriEmitter *emitter, PetriPattern pattern, uint64_t key,
                              bool unready);
PetriRegister petri_emit_count(PetriEmitter *emitter, PetriLookup lookup);
/* A token in the block that starts at `token`. */
PetriHeld petri_hold(PetriEmitter *emitter, PetriPattern pattern, PetriRegister token);
PetriHeld petri_hold_new(PetriEmitter *emitter, PetriPattern pattern);
void petri_emit_find(PetriEmitter *emitter, PetriLookup lookup, PetriHeld held, PetriLabel none);

void petri_emit_give(PetriEmitter *emitter, const PetriStatement *give);
/* Stores a token that has become ready. */
void petri_emit_store(PetriEmitter *emitter, PetriHeld held);

typedef enum { PETRI_STORED, PETRI_ARRIVING, PETRI_ANYWHERE } PetriWhereabouts;
/* Removing a token takes both of these, with no token given between them. The second is for the
 * indexes that hold tokens from when they are given. */
void petri_emit_release(PetriEmitter *emitter, PetriHeld held, PetriWhereabouts whereabouts);
void petri_emit_uncount(PetriEmitter *emitter, PetriHeld held);

/* statements.c */

void petri_emit_statements(PetriEmitter *emitter, const PetriStatement *first);
/* Fires with these tokens, by arc. */
void petri_emit_firing(PetriEmitter *emitter, const PetriTransition *transition,
                       const PetriHeld *tokens);
/* The registers of the tokens, by arc, with NULL in that of a weighted arc. */
const PetriRegister *petri_token_registers(PetriEmitter *emitter, const PetriTransition *transition,
                                           const PetriHeld *tokens);

/* search.c */

/* Fires and ends if the arriving token completes a binding on that arc, and otherwise goes on. */
void petri_emit_direct(PetriEmitter *emitter, const PetriJoin *join, const PetriArc *arc);
void petri_emit_search(PetriEmitter *emitter, const PetriJoin *join, PetriListener *listener);

/* listeners.c */

/* Attaches a listener for each event that may enable the transition. */
void petri_add_listeners(PetriSimulation *simulation, const PetriJoin *join);
