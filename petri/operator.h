/* Arithmetic on words: the one definition that constant folding and the simulator both use. */
#pragma once

#include "petri/word.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* X(name, whether its result is real) */
#define PETRI_OPERATORS(X)                                                                         \
    X(ADD, false)                                                                                  \
    X(SUBTRACT, false)                                                                             \
    X(MULTIPLY, false)                                                                             \
    X(DIV, false)                                                                                  \
    X(MOD, false)                                                                                  \
    X(MIN, false)                                                                                  \
    X(MAX, false)                                                                                  \
    X(EQUAL, false)                                                                                \
    X(LESS, false)                                                                                 \
    X(AT_MOST, false)                                                                              \
    X(REAL_LESS, false)                                                                            \
    X(REAL_AT_MOST, false)                                                                         \
    X(REAL_ADD, true)                                                                              \
    X(REAL_SUBTRACT, true)                                                                         \
    X(REAL_MULTIPLY, true)                                                                         \
    X(REAL_DIVIDE, true)                                                                           \
    X(REAL_MIN, true)                                                                              \
    X(REAL_MAX, true)                                                                              \
    X(POWER, true)                                                                                 \
    X(TO_REAL, true)                                                                               \
    X(SQRT, true)                                                                                  \
    X(LOG, true)                                                                                   \
    X(LOG2, true)                                                                                  \
    X(EXP, true)                                                                                   \
    X(FLOOR, false)                                                                                \
    X(CEIL, false)                                                                                 \
    X(ROUND, false)

#define PETRI_OPERATOR_NAME(name, real) PETRI_##name,
typedef enum { PETRI_OPERATORS(PETRI_OPERATOR_NAME) } PetriOperator;

static inline const char *petri_set_whole(PetriWord *result, int64_t whole)
{
    result->whole = whole;
    return NULL;
}

static inline const char *petri_set_real(PetriWord *result, double real)
{
    result->real = real + 0.0; /* turns minus zero into zero */
    return isfinite(real) ? NULL : "the result is not a finite number";
}

static inline const char *petri_overflow_if(bool overflowed)
{
    return overflowed ? "the result does not fit in an int" : NULL;
}

static inline const char *petri_set_rounded(PetriWord *result, double rounded)
{
    return fabs(rounded) < 0x1p63 ? petri_set_whole(result, (int64_t)rounded)
                                  : petri_overflow_if(true);
}

/* Rounds down, so that a remainder has the sign of the divisor. */
static inline const char *petri_divide(int64_t a, int64_t b, bool remainder, PetriWord *result)
{
    if (b == 0)
        return "division by zero";
    if (b == -1)
        return petri_overflow_if(__builtin_mul_overflow(a, remainder ? 0 : -1, &result->whole));
    bool below = a % b != 0 && (a < 0) != (b < 0);
    return petri_set_whole(result, remainder ? a % b + (below ? b : 0) : a / b - below);
}

/* Returns NULL, or why there is no result. An operator with one operand ignores `b`. */
__attribute__((always_inline)) static inline const char *
petri_apply(PetriOperator operation, PetriWord a, PetriWord b, PetriWord *result)
{
    switch (operation) {
    case PETRI_ADD:
        return petri_overflow_if(__builtin_add_overflow(a.whole, b.whole, &result->whole));
    case PETRI_SUBTRACT:
        return petri_overflow_if(__builtin_sub_overflow(a.whole, b.whole, &result->whole));
    case PETRI_MULTIPLY:
        return petri_overflow_if(__builtin_mul_overflow(a.whole, b.whole, &result->whole));
    case PETRI_DIV:
    case PETRI_MOD:
        return petri_divide(a.whole, b.whole, operation == PETRI_MOD, result);
    case PETRI_MIN:
        return petri_set_whole(result, a.whole < b.whole ? a.whole : b.whole);
    case PETRI_MAX:
        return petri_set_whole(result, a.whole > b.whole ? a.whole : b.whole);
    case PETRI_EQUAL:
        return petri_set_whole(result, a.whole == b.whole);
    case PETRI_LESS:
        return petri_set_whole(result, a.whole < b.whole);
    case PETRI_AT_MOST:
        return petri_set_whole(result, a.whole <= b.whole);
    case PETRI_REAL_LESS:
        return petri_set_whole(result, a.real < b.real);
    case PETRI_REAL_AT_MOST:
        return petri_set_whole(result, a.real <= b.real);
    case PETRI_REAL_ADD:
        return petri_set_real(result, a.real + b.real);
    case PETRI_REAL_SUBTRACT:
        return petri_set_real(result, a.real - b.real);
    case PETRI_REAL_MULTIPLY:
        return petri_set_real(result, a.real * b.real);
    case PETRI_REAL_DIVIDE:
        return b.whole == 0 ? "division by zero" : petri_set_real(result, a.real / b.real);
    case PETRI_REAL_MIN:
        return petri_set_real(result, a.real < b.real ? a.real : b.real);
    case PETRI_REAL_MAX:
        return petri_set_real(result, a.real > b.real ? a.real : b.real);
    case PETRI_POWER:
        return petri_set_real(result, pow(a.real, b.real));
    case PETRI_TO_REAL:
        result->real = (double)a.whole;
        return NULL;
    case PETRI_SQRT:
        return petri_set_real(result, sqrt(a.real));
    case PETRI_LOG:
        return petri_set_real(result, log(a.real));
    case PETRI_LOG2:
        return petri_set_real(result, log2(a.real));
    case PETRI_EXP:
        return petri_set_real(result, exp(a.real));
    case PETRI_FLOOR:
        return petri_set_rounded(result, floor(a.real));
    case PETRI_CEIL:
        return petri_set_rounded(result, ceil(a.real));
    case PETRI_ROUND:
        return petri_set_rounded(result, round(a.real));
    }
    __builtin_unreachable();
}
