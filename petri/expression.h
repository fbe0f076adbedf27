/* Expressions of the compiled form. Each yields one word: the compiler has expanded functions
 * and taken tuples, records and unions apart. They are immutable and may share operands. */
#pragma once

#include "base/error.h"
#include "petri/colour.h"
#include "petri/operator.h"
#include "sim/distribution.h"

typedef struct PetriExpression PetriExpression;
typedef struct PetriPlace PetriPlace;

/* A C function that nets may declare and call. */
typedef struct {
    const char *name;
    const char *signature; /* of the words in and out: "int, real -> int", or "int -> unit" */
    bool stateful;
    PetriCall call;
} PetriExtern;

typedef enum {
    PETRI_CONSTANT,
    PETRI_VARIABLE,
    PETRI_NOW,
    PETRI_APPLY,  /* `operation` on one or two operands */
    PETRI_SELECT, /* operand 1 if operand 0 is true, else operand 2; only that one is evaluated */
    PETRI_CHECK,  /* operand 0, which must lie within `slot` */
    PETRI_COUNT,  /* the tokens of `place`, ready or not, that equal the operands not NULL */
    PETRI_CALL,   /* `function` of the operands */
    PETRI_DRAW,   /* from `family`: `key_count` keys, then its arguments */
} PetriExpressionKind;

/* What an expression or any of its operands does. */
typedef enum {
    PETRI_TIMED = 1,    /* depends on the clock */
    PETRI_COUNTS = 2,   /* depends on the marking */
    PETRI_MAY_FAIL = 4, /* is undefined for some ordinary operands, so order matters */
} PetriTraits;

struct PetriExpression {
    PetriExpressionKind kind;
    BasePosition at;
    PetriSlot slot; /* what is known of the result */
    unsigned traits;
    unsigned size; /* of the tree, counting shared operands each time */
    union {
        PetriWord constant;
        unsigned variable;
        PetriOperator operation;
        const PetriPlace *place;
        struct {
            const PetriExtern *function;
            PetriSlot results; /* as the net declares them */
        };
        struct {
            const SimFamily *family;
            unsigned stream, key_count;
        };
    };
    unsigned operand_count;
    const PetriExpression **operands;
};

#define PETRI_ANY_WHOLE ((PetriSlot){.low = INT64_MIN, .high = INT64_MAX})
#define PETRI_ANY_REAL ((PetriSlot){.real = true})

/* Copies `operands`, and derives the size and traits from them. The caller fills in the rest. */
PetriExpression *petri_expression_new(PetriArena *arena, PetriExpressionKind kind, BasePosition at,
                                      const PetriExpression *const *operands, unsigned count);

/* These fold what is known at once. An operation that would fail is left to fail if it runs. */
const PetriExpression *petri_whole(PetriArena *arena, int64_t whole);
const PetriExpression *petri_real(PetriArena *arena, double real);
const PetriExpression *petri_operation(PetriArena *arena, BasePosition at, PetriOperator operation,
                                       const PetriExpression *a, const PetriExpression *b);
const PetriExpression *petri_select(PetriArena *arena, const PetriExpression *condition,
                                    const PetriExpression *yes, const PetriExpression *no);
const PetriExpression *petri_and(PetriArena *arena, const PetriExpression *a,
                                 const PetriExpression *b);
const PetriExpression *petri_check(PetriArena *arena, BasePosition at, const PetriExpression *value,
                                   PetriSlot bounds);

static inline bool petri_is_whole(const PetriExpression *expression, int64_t whole)
{
    return expression->kind == PETRI_CONSTANT && expression->constant.whole == whole;
}

static inline bool petri_slot_within(PetriSlot inner, PetriSlot outer)
{
    return inner.real || (inner.low >= outer.low && inner.high <= outer.high);
}

/* Adds each part of `expression` that is of that kind to `found`. `expression` may be NULL. */
void petri_expression_collect(const PetriExpression *expression, PetriExpressionKind kind,
                              GPtrArray *found);

/* Whether all its variables are among those flagged. True of NULL. */
bool petri_expression_needs_only(const PetriExpression *expression, const bool *variables);
bool petri_expression_uses(const PetriExpression *expression, unsigned variable);

/* The value when `variable` is `given`. False if that depends on anything else, or is undefined. */
bool petri_expression_value_at(const PetriExpression *expression, unsigned variable,
                               PetriWord given, PetriWord *value);
