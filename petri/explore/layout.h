/* The inside of a packing: packing.c lays it out, slices.c tabulates it, and expansion.c runs it.
 */
#pragma once

#include "petri/explore/packing.h"

enum { NO_FIELD = -1, WORD_BITS = 64 };

/* It passes if ((word | spare bits) - least) & mask is `wanted`. */
typedef struct {
    size_t word;
    uint64_t least, mask, wanted;
} Test;

/* The word becomes (word & kept) + delta. In one-bit fields, the bits of `clash` overflow. */
typedef struct {
    size_t word;
    uint64_t kept, delta, clash;
} Change;

/* The cells that a move lowers and raises, or those whose lowering and raising would matter to it,
 * as a bit for each modulo 64. */
typedef struct {
    uint64_t down, up;
} Cells;

typedef struct {
    const Test *tests;
    const Change *changes;
    unsigned test_count, change_count;
    uint32_t transition;
    int64_t priority;
    Cells moves, minds;
} Move;

static inline bool is_enabled_by(const Test *test, uint64_t word, uint64_t spares)
{
    return (((word | spares) - test->least) & test->mask) == test->wanted;
}

/* True only if `first` cannot enable `second`, `second` cannot disable `first`, and either order
 * has the same result. */
static inline bool are_independent(const Move *first, const Move *second)
{
    return !((second->moves.down & first->minds.down) | (second->moves.up & first->minds.up) |
             (first->moves.up & second->minds.down) | (first->moves.down & second->minds.up));
}

/* What the value of a slice, which is a few neighbouring fields, says of the marking. */
typedef struct {
    uint64_t allowed; /* a bit for each move that it does not hinder */
    uint32_t all, alike;
} Reading;

struct PetriPacking {
    PetriArena *arena;
    const PetriUnfolding *unfolding;
    unsigned bits, stride, fields_per_word;
    size_t width;
    uint64_t spares, ones;    /* the spare bit of each field in a word, and its lowest */
    int *positions;           /* by cell: its field's lowest bit, or NO_FIELD */
    PetriTokenCount constant; /* of the cells without a field */
    bool has_priorities;

    /* Each move is filed under one cell that it needs, by that field's highest bit, and is tried
     * only where that cell has tokens. The moves that need none come after the last. */
    Move *moves;
    unsigned *first_move, move_count;

    /* Where the moves fit the bits of a word, tables find all that are enabled at once. */
    Reading *readings; /* by word, slice and value; or NULL */
    unsigned slices_per_word, slice_bits;
    Change *rows;          /* by move and word */
    uint64_t *independent; /* by move: a bit for each that may come second */
};

/* slices.c: makes the tables, if the packing can have them. */
void petri_packing_slice(PetriPacking *packing);

/* With wider fields it cannot. */
enum { MOST_SLICED_BITS = 11 };
