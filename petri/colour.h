/* Colours, and how their values lie in a token.
 *
 * A value is a flat run of 64-bit words. A tuple or a record is its members in turn. A union is
 * its tag followed by room for every variant's payload, the unused ones holding their fillers,
 * so that a word always has one meaning and equal values have equal words. An enumeration is a
 * union without payloads. */
#pragma once

#include "petri/arena.h"
#include "petri/word.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PETRI_BOOL,
    PETRI_INT, /* with bounds, a range */
    PETRI_REAL,
    PETRI_TIME,  /* a real that takes no part in matching, so that exploring can erase it */
    PETRI_TUPLE, /* with no members, unit */
    PETRI_RECORD,
    PETRI_UNION,
} PetriColourKind;

/* One word of a value. */
typedef struct {
    bool real, time;
    int64_t low, high; /* of a whole word, inclusive */
} PetriSlot;

typedef struct PetriColour PetriColour;

typedef struct {
    const char *name; /* NULL in a tuple */
    const PetriColour *colour;
    unsigned offset; /* of its first word */
} PetriMember;

struct PetriColour {
    PetriColourKind kind;
    const char *name; /* as declared, or else spelled out */
    unsigned member_count, width, depth;
    const PetriMember *members;
    const PetriSlot *slots;
};

/* Bool, int, real or time. */
PetriColour *petri_colour_basic(PetriArena *arena, PetriColourKind kind);
PetriColour *petri_colour_range(PetriArena *arena, int64_t low, int64_t high);
/* Keeps `members`, and sets their offsets. */
PetriColour *petri_colour_compound(PetriArena *arena, PetriColourKind kind, PetriMember *members,
                                   unsigned count);

/* The number of values, or -1 if they are endless or too many to count. */
int64_t petri_colour_size(const PetriColour *colour);

/* What the word holds in a union's unused payload. */
static inline PetriWord petri_slot_filler(PetriSlot slot)
{
    return (PetriWord){.whole = slot.real ? 0 : CLAMP(0, slot.low, slot.high)};
}

/* Appends the value as the language would write it. */
void petri_colour_print(const PetriColour *colour, const PetriWord *words, GString *text);
/* The same, with "_" for each time. */
void petri_colour_print_untimed(const PetriColour *colour, const PetriWord *words, GString *text);
