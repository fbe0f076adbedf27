#include "petri/explore/store.h"

#include "base/pages.h"

#include "base/hints.h"

#include <string.h>

enum {
    LINE_PLACES = 12,
    MOST_PER_LINE = 9,
    FIRST_TABLE_BITS = 2,
    LARGE_TABLE_BITS = 16, /* up to which it grows fourfold, so as to be rebuilt less often */
    AHEAD = 16,            /* codes between asking for a line and using it */
};

/* One cache line of the hash table. Each place has a byte of its code's hash, which is never 0, so
 * that a few operations on two words compare them all. A full line spills into the next. */
typedef struct {
    uint64_t tags[2]; /* of the even places and the odd, from the lowest byte up; then the count */
    uint32_t positions[LINE_PLACES];
} Line;

struct PetriStore {
    _Alignas(128) uint32_t count; /* other threads have the neighbouring stores */
    size_t width;
    uint64_t *words; /* the codes, end to end */
    size_t *starts;  /* of each, and of the next, if they differ in length */
    size_t capacity, word_capacity;

    Line *table; /* by a hash's upper bits */
    unsigned shift;
    size_t mask;
};

static inline uint64_t tag_of(uint64_t hash)
{
    return MAX(hash >> 24 & 0xff, 1);
}

static inline unsigned places_used(const Line *line)
{
    return (unsigned)(line->tags[1] >> 56);
}

/* Bit 4i + 3 is set if place i has the hash's tag, and rarely if it has not. */
static inline uint64_t matching_places(const Line *line, uint64_t hash)
{
    const uint64_t ones = UINT64_C(0x010101010101), tags = tag_of(hash) * ones;
    uint64_t even = line->tags[0] ^ tags, odd = line->tags[1] ^ tags;
    return ((even - ones) & ~even & ones << 7) >> 4 | ((odd - ones) & ~odd & ones << 7);
}

BASE_INLINE PetriCode code_at(const PetriStore *store, uint32_t position)
{
    if (store->width)
        return (PetriCode){store->words + position * store->width, store->width};
    return (PetriCode){store->words + store->starts[position],
                       store->starts[position + 1] - store->starts[position]};
}

BASE_INLINE bool are_equal(PetriCode a, PetriCode b)
{
    uint64_t differs = a.length ^ b.length;
    for (size_t i = 0; i < MIN(a.length, b.length); i++)
        differs |= a.words[i] ^ b.words[i];
    return !differs;
}

/* If it is not there, `room` is the line that it would go to. */
BASE_INLINE uint32_t find(const PetriStore *store, PetriCode code, uint64_t hash, Line **room)
{
    for (size_t at = hash >> store->shift;; at = (at + 1) & store->mask) {
        Line *line = *room = &store->table[at];
        for (uint64_t places = matching_places(line, hash); places; places &= places - 1) {
            uint32_t position = line->positions[__builtin_ctzll(places) / 4];
            if (are_equal(code, code_at(store, position)))
                return position;
        }
        if (places_used(line) < LINE_PLACES)
            return PETRI_NOT_STORED;
    }
}

BASE_INLINE void enter(Line *line, uint64_t hash, uint32_t position)
{
    unsigned place = places_used(line);
    line->positions[place] = position;
    line->tags[place % 2] |= tag_of(hash) << place / 2 * 8;
    line->tags[1] += UINT64_C(1) << 56;
}

static unsigned table_bits(size_t count)
{
    unsigned bits = FIRST_TABLE_BITS;
    while (count > (size_t)MOST_PER_LINE << bits)
        bits += bits < LARGE_TABLE_BITS ? 2 : 1;
    return bits;
}

size_t petri_store_table_bytes(size_t count)
{
    return sizeof(Line) << table_bits(count);
}

static void make_table(PetriStore *store, unsigned bits)
{
    size_t size_bytes = sizeof(Line) << bits;
    store->shift = 64 - bits;
    store->mask = ((size_t)1 << bits) - 1;
    g_aligned_free(store->table);
    store->table = base_pages_new(size_bytes);
}

static void fill_table(PetriStore *store)
{
    uint64_t hashes[AHEAD];
    for (uint32_t next = 0; next < store->count + AHEAD; next++) {
        uint64_t *hash = &hashes[next % AHEAD];
        if (next >= AHEAD) {
            size_t at = *hash >> store->shift;
            while (places_used(&store->table[at]) == LINE_PLACES)
                at = (at + 1) & store->mask;
            enter(&store->table[at], *hash, next - AHEAD);
        }
        if (next < store->count) {
            *hash = petri_code_hash(code_at(store, next));
            __builtin_prefetch(&store->table[*hash >> store->shift]);
        }
    }
}

static void make_room(PetriStore *store, const PetriSought *sought, size_t more)
{
    size_t count = store->count + more, words = count * store->width;
    if (!store->width) {
        words = store->starts[store->count];
        for (size_t i = 0; i < more; i++)
            words += sought[i].length;
        if (count > store->capacity) {
            store->capacity = 2 * count;
            store->starts = g_renew(size_t, store->starts, store->capacity + 1);
        }
    }
    if (words > store->word_capacity) {
        store->word_capacity = words + words / 2;
        store->words = g_renew(uint64_t, store->words, store->word_capacity);
    }
    if (count > MOST_PER_LINE * (store->mask + 1)) {
        make_table(store, table_bits(count));
        fill_table(store);
    }
}

BASE_INLINE uint32_t append(PetriStore *store, PetriCode code)
{
    size_t start = store->width ? store->count * store->width : store->starts[store->count];
    for (size_t i = 0; i < code.length; i++)
        store->words[start + i] = code.words[i];
    if (!store->width)
        store->starts[store->count + 1] = start + code.length;
    return store->count++;
}

BASE_INLINE void add_all(PetriStore *original, size_t width, const PetriSought *sought,
                         size_t count, const uint64_t *words, uint32_t *positions)
{
    /* Nothing else can alter a copy, so its fields stay in registers. */
    PetriStore store = *original;
    store.width = width;
    for (size_t i = 0; i < MIN(count, AHEAD); i++)
        __builtin_prefetch(&store.table[sought[i].hash >> store.shift]);
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&store.table[sought[MIN(i + AHEAD, count - 1)].hash >> store.shift]);
        PetriCode code = {words + sought[i].start, width ? width : sought[i].length};
        Line *room;
        uint32_t position = find(&store, code, sought[i].hash, &room);
        if (position == PETRI_NOT_STORED)
            enter(room, sought[i].hash, position = append(&store, code));
        positions[i] = position;
    }
    original->count = store.count;
}

void petri_store_add(PetriStore *store, const PetriSought *sought, size_t count,
                     const uint64_t *words, uint32_t *positions)
{
    make_room(store, sought, count);
    if (store->width == 1)
        add_all(store, 1, sought, count, words, positions);
    else if (store->width == 2)
        add_all(store, 2, sought, count, words, positions);
    else
        add_all(store, store->width, sought, count, words, positions);
}

PetriStore *petri_store_new(size_t width)
{
    PetriStore *store = g_aligned_alloc0(1, sizeof *store, _Alignof(PetriStore));
    store->width = width;
    store->starts = width ? NULL : g_new0(size_t, 1);
    make_table(store, FIRST_TABLE_BITS);
    return store;
}

void petri_store_free(PetriStore *store)
{
    g_free(store->words);
    g_free(store->starts);
    g_aligned_free(store->table);
    g_aligned_free(store);
}

PetriCode petri_store_code(const PetriStore *store, uint32_t position)
{
    return code_at(store, position);
}

uint32_t petri_store_find(const PetriStore *store, PetriCode code, uint64_t hash)
{
    Line *room;
    return find(store, code, hash, &room);
}

/* The newest code always has the last place that is used in its line. */
void petri_store_truncate(PetriStore *store, uint32_t count)
{
    for (; store->count > count; store->count--) {
        PetriCode code = code_at(store, store->count - 1);
        Line *line;
        find(store, code, petri_code_hash(code), &line);
        line->tags[1] -= UINT64_C(1) << 56;
        line->tags[places_used(line) % 2] &= ~(UINT64_C(0xff) << places_used(line) / 2 * 8);
    }
}
