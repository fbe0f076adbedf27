#define _DEFAULT_SOURCE /* for madvise */
#include "petri/explore/states.h"

#include <string.h>
#include <sys/mman.h>

enum {
    FIRST_TABLE_BITS = 5,
    LARGE_TABLE_BITS = 19, /* 32 MiB. Up to there it grows fourfold, to be rebuilt less often */
    MOST_PER_LINE = 9,
    AHEAD = 64,

    HUGE_PAGE_BYTES = 2 << 20
};

/* Every lookup is at a random place, so with small pages most would wait for an address too. */
static void make_table(PetriStates *states, unsigned bits)
{
    size_t size_bytes = sizeof *states->table << bits;
    states->shift = 64 - bits;
    states->mask = ((size_t)1 << bits) - 1;
    states->table = g_aligned_alloc(1, size_bytes, MIN(size_bytes, HUGE_PAGE_BYTES));
#ifdef MADV_HUGEPAGE
    madvise(states->table, size_bytes, MADV_HUGEPAGE);
#endif
    memset(states->table, 0, size_bytes);
}

void petri_states_init(PetriStates *states, size_t width)
{
    *states = (PetriStates){.width = width, .starts = width ? NULL : g_new0(size_t, 1)};
    make_table(states, FIRST_TABLE_BITS);
}

void petri_states_clear(PetriStates *states)
{
    g_free(states->words);
    g_free(states->starts);
    g_free(states->parents);
    g_aligned_free(states->table);
    *states = (PetriStates){0};
}

static unsigned table_bits_for(const PetriStates *states, size_t count)
{
    unsigned bits = 64 - states->shift;
    while (count > (size_t)MOST_PER_LINE << bits)
        bits += bits < LARGE_TABLE_BITS ? 2 : 1;
    return bits;
}

size_t petri_states_size_bytes(const PetriStates *states, size_t more)
{
    size_t count = states->count + more;
    size_t words = states->width ? count * states->width : states->starts[states->count] + count;
    return words * sizeof(uint64_t) + (sizeof(PetriLine) << table_bits_for(states, count)) +
           count * sizeof *states->parents;
}

static void grow_table(PetriStates *states, unsigned bits)
{
    g_aligned_free(states->table);
    make_table(states, bits);
    for (uint32_t first = 0; first < states->count; first += AHEAD) {
        uint64_t hashes[AHEAD];
        uint32_t count = MIN(AHEAD, states->count - first);
        for (uint32_t i = 0; i < count; i++) {
            hashes[i] = petri_code_hash(petri_states_code(states, first + i));
            petri_states_prefetch(states, hashes[i]);
        }
        for (uint32_t i = 0; i < count; i++)
            petri_states_enter(states, first + i, hashes[i]);
    }
}

void petri_states_reserve(PetriStates *states, size_t more, size_t more_words)
{
    size_t count = states->count + more;
    size_t words = more_words +
                   (states->width ? states->count * states->width : states->starts[states->count]);
    if (count > states->capacity) {
        states->capacity = 2 * count;
        states->parents = g_renew(uint32_t, states->parents, states->capacity);
        if (!states->width)
            states->starts = g_renew(size_t, states->starts, states->capacity + 1);
    }
    if (words > states->word_capacity) {
        states->word_capacity = words + words / 2;
        states->words = g_renew(uint64_t, states->words, states->word_capacity);
    }
    unsigned bits = table_bits_for(states, count);
    if (bits > 64 - states->shift)
        grow_table(states, bits);
}

uint32_t petri_states_append(PetriStates *states, PetriCode code, uint32_t parent)
{
    petri_states_reserve(states, 1, code.length);
    return petri_states_add(states, code, petri_code_hash(code), parent);
}
