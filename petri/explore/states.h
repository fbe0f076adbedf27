/* The states found so far, numbered in the order of adding. The struct is public only so that
 * lookups can be inlined. */
#pragma once

#include "base/hints.h"
#include "petri/game/code.h"
#include "sim/random.h"

#define PETRI_NO_STATE UINT32_MAX
#define PETRI_MAX_STATES UINT32_C(4000000000)

enum { PETRI_LINE_STATES = 12 };

/* One cache line of the hash table. Each state has a byte of its hash, which is never 0, so that a
 * few operations on two words compare them all. A full line spills into the next. */
typedef struct {
    uint64_t
        tags[2]; /* of the even places and of the odd, from the lowest byte up; then the count */
    uint32_t states[PETRI_LINE_STATES];
} PetriLine;

typedef struct {
    uint32_t count;
    size_t width;      /* words in every code, or 0 if they differ */
    uint64_t *words;   /* the codes, end to end */
    size_t *starts;    /* of each, and of the next, if they differ */
    uint32_t *parents; /* the state from which each was first reached */
    size_t capacity, word_capacity;

    PetriLine *table; /* by a hash's upper bits */
    unsigned shift;
    size_t mask;
} PetriStates;

void petri_states_init(PetriStates *states, size_t width);
void petri_states_clear(PetriStates *states);

/* The memory that it takes once `more` are added, but for their codes if those differ in length. */
size_t petri_states_size_bytes(const PetriStates *states, size_t more);

/* Adds one that is not there, and returns its number. */
uint32_t petri_states_append(PetriStates *states, PetriCode code, uint32_t parent);
/* Makes room for petri_states_add to be called so often, with so many words in all. */
void petri_states_reserve(PetriStates *states, size_t more, size_t more_words);

/* It lasts until the next is added. */
static inline PetriCode petri_states_code(const PetriStates *states, uint32_t state)
{
    if (states->width)
        return (PetriCode){states->words + state * states->width, states->width};
    return (PetriCode){states->words + states->starts[state],
                       states->starts[state + 1] - states->starts[state]};
}

static inline uint64_t petri_code_hash(PetriCode code)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < code.length; i++)
        hash = sim_random_fold(hash ^ code.words[i]) + 1;
    return hash * SIM_RANDOM_GOLDEN;
}

static inline void petri_states_prefetch(const PetriStates *states, uint64_t hash)
{
    __builtin_prefetch(&states->table[hash >> states->shift]);
}

/* Private. */
static inline uint64_t petri_line_tag(uint64_t hash)
{
    return MAX(hash >> 24 & 0xff, 1);
}

static inline unsigned petri_line_count(const PetriLine *line)
{
    return (unsigned)(line->tags[1] >> 56);
}

/* Private: bit 4i + 3 is set if place i has the hash's tag, and rarely if it has not. */
static inline uint64_t petri_line_matches(const PetriLine *line, uint64_t hash)
{
    const uint64_t ones = UINT64_C(0x010101010101), tags = petri_line_tag(hash) * ones;
    uint64_t even = line->tags[0] ^ tags, odd = line->tags[1] ^ tags;
    return ((even - ones) & ~even & ones << 7) >> 4 | ((odd - ones) & ~odd & ones << 7);
}

/* Asks for the code of the state that has this hash, if any has. Its line should have come. */
static inline void petri_states_prefetch_code(const PetriStates *states, uint64_t hash)
{
    const PetriLine *line = &states->table[hash >> states->shift];
    uint64_t matches = petri_line_matches(line, hash) | petri_bit(4 * PETRI_LINE_STATES - 1);
    uint32_t guess = line->states[__builtin_ctzll(matches) / 4];
    __builtin_prefetch(states->width ? states->words + guess * states->width
                                     : (const void *)&states->starts[guess]);
}

BASE_INLINE bool petri_codes_equal(PetriCode a, PetriCode b)
{
    uint64_t differs = a.length ^ b.length;
    for (size_t i = 0; i < MIN(a.length, b.length); i++)
        differs |= a.words[i] ^ b.words[i];
    return !differs;
}

/* Its number, or PETRI_NO_STATE. */
BASE_INLINE uint32_t petri_states_find(const PetriStates *states, PetriCode code, uint64_t hash)
{
    for (size_t at = hash >> states->shift;; at = (at + 1) & states->mask) {
        const PetriLine *line = &states->table[at];
        for (uint64_t matches = petri_line_matches(line, hash); matches; matches &= matches - 1) {
            uint32_t state = line->states[__builtin_ctzll(matches) / 4];
            if (petri_codes_equal(code, petri_states_code(states, state)))
                return state;
        }
        if (petri_line_count(line) < PETRI_LINE_STATES)
            return PETRI_NO_STATE;
    }
}

/* Private. */
BASE_INLINE void petri_states_enter(PetriStates *states, uint32_t state, uint64_t hash)
{
    size_t at = hash >> states->shift;
    while (petri_line_count(&states->table[at]) == PETRI_LINE_STATES)
        at = (at + 1) & states->mask;
    PetriLine *line = &states->table[at];
    unsigned place = petri_line_count(line);
    line->states[place] = state;
    line->tags[place % 2] |= petri_line_tag(hash) << place / 2 * 8;
    line->tags[1] += UINT64_C(1) << 56;
}

/* As petri_states_append, where room has been made. */
BASE_INLINE uint32_t petri_states_add(PetriStates *states, PetriCode code, uint64_t hash,
                                      uint32_t parent)
{
    uint32_t state = states->count++;
    size_t start = states->width ? state * states->width : states->starts[state];
    for (size_t i = 0; i < code.length; i++)
        states->words[start + i] = code.words[i];
    if (!states->width)
        states->starts[state + 1] = start + code.length;
    states->parents[state] = parent;
    petri_states_enter(states, state, hash);
    return state;
}
