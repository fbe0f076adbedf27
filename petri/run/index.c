#include "petri/run/index.h"

#include <string.h>

enum {
    MOST_NUMBERED_BUCKETS = 1 << 17,
    FIRST_TABLE_BITS = 6,
    /* Arrays take their memory before any token comes, so past this a net's indexes are hashed. */
    MOST_BYTES_WITH_ARRAYS = 256 << 20,
};

static void empty(PetriBucket *bucket)
{
    *bucket = (PetriBucket){.ring = {&bucket->ring, &bucket->ring, NULL}};
}

/* The number of possible keys, or 0 if there are too many for an array. */
static size_t count_keys(const PetriIndex *index)
{
    size_t count = 1;
    for (unsigned i = 0; i < index->key_count; i++) {
        PetriSlot slot = index->key_slots[i];
        uint64_t last = (uint64_t)slot.high - (uint64_t)slot.low;
        if (slot.real || last >= MOST_NUMBERED_BUCKETS / count)
            return 0;
        count *= last + 1;
    }
    return count;
}

static void make_array(PetriArena *arena, PetriIndex *index, size_t count)
{
    index->array = petri_arena_alloc(arena, count * index->bucket_bytes);
    size_t stride = index->bucket_bytes;
    for (unsigned i = index->key_count; i-- > 0;) {
        uint64_t low = (uint64_t)index->key_slots[i].low;
        index->digits[i] = (PetriDigit){low, (uint64_t)index->key_slots[i].high - low, stride};
        stride *= index->digits[i].last + 1;
    }
    for (size_t at = 0; at < count * index->bucket_bytes; at += index->bucket_bytes) {
        PetriBucket *bucket = (void *)(index->array + at);
        empty(bucket);
        for (unsigned i = 0; i < index->key_count; i++) {
            PetriDigit digit = index->digits[i];
            bucket->key[i].whole = (int64_t)(digit.low + at / digit.stride % (digit.last + 1));
        }
    }
}

/* A table that is outgrown stays in the arena. Together they are smaller than the last. */
static void make_table(PetriIndex *index, unsigned bits)
{
    index->table.shift = 64 - bits;
    index->table.mask = ((size_t)1 << bits) - 1;
    index->table.entries = PETRI_NEW(index->buckets.arena, PetriEntry, index->table.mask + 1);
    index->survivors = PETRI_NEW(index->buckets.arena, PetriEntry, (index->table.mask + 1) / 4);
}

PetriIndex *petri_index_new(PetriArena *arena, PetriPattern pattern, uint64_t key, bool unready,
                            size_t link_offset)
{
    const PetriColour *colour = pattern.place->colour;
    PetriIndex *index =
        petri_arena_alloc(arena, sizeof *index + colour->width * sizeof(PetriDigit));
    *index = (PetriIndex){
        .width = colour->width,
        .key_words = PETRI_NEW(arena, int32_t, colour->width),
        .key_slots = PETRI_NEW(arena, PetriSlot, colour->width),
        .link_offset = link_offset,
        .filter = pattern,
        .filter_words = key & petri_pattern_constants(pattern),
        .key_mask = key & ~petri_pattern_constants(pattern),
        .unready = unready,
        .listeners = petri_arena_list(arena),
    };
    for (unsigned word = 0; word < colour->width; word++) {
        if (index->key_mask & petri_bit(word)) {
            index->key_words[index->key_count] = (int32_t)word;
            index->key_slots[index->key_count++] = colour->slots[word];
        }
    }
    index->bucket_bytes = sizeof(PetriBucket) + index->key_count * sizeof(PetriWord);
    size_t count = count_keys(index);
    if (count == 1 || (count > 0 && petri_arena_size_bytes(arena) < MOST_BYTES_WITH_ARRAYS)) {
        make_array(arena, index, count);
    } else {
        index->buckets = (PetriPool){.arena = arena, .item_bytes = index->bucket_bytes};
        make_table(index, FIRST_TABLE_BITS);
    }
    return index;
}

bool petri_index_serves(const PetriIndex *index, PetriPattern pattern, uint64_t key, bool unready)
{
    uint64_t constants = key & petri_pattern_constants(pattern);
    bool same = index->unready == unready && index->filter_words == constants &&
                index->key_mask == (key & ~constants);
    for (unsigned word = 0; same && word < pattern.place->colour->width; word++) {
        if (constants & petri_bit(word))
            same = petri_is_whole(pattern.terms[word], index->filter.terms[word]->constant.whole);
    }
    return same;
}

bool petri_index_admits(const PetriIndex *index, const PetriWord *words)
{
    for (unsigned word = 0; word < index->filter.place->colour->width; word++) {
        if (index->filter_words & petri_bit(word) &&
            !petri_is_whole(index->filter.terms[word], words[word].whole))
            return false;
    }
    return true;
}

static void enter(PetriIndex *index, PetriEntry entry)
{
    size_t at = entry.hash >> index->table.shift;
    while (index->table.entries[at].bucket)
        at = (at + 1) & index->table.mask;
    index->table.entries[at] = entry;
    index->used++;
}

/* Drops the buckets that nothing needs, and leaves the table at most a quarter full. Doing it
 * here, in bulk, spares every removal of a token from touching the table. */
static void make_room(PetriIndex *index)
{
    size_t size = index->table.mask + 1, kept = 0;
    PetriEntry *old = index->table.entries;
    for (size_t at = 0; at < size; at++) {
        PetriBucket *bucket = old[at].bucket;
        if (bucket && (bucket->count > 0 || bucket->seeds))
            old[kept++] = old[at];
        else if (bucket)
            petri_pool_put(&index->buckets, bucket);
    }
    if (kept > size / 4) {
        make_table(index, 64 - index->table.shift + 1);
    } else {
        old = memcpy(index->survivors, old, kept * sizeof *old);
        memset(index->table.entries, 0, size * sizeof *old);
    }
    index->used = 0;
    for (size_t i = 0; i < kept; i++)
        enter(index, old[i]);
}

PetriBucket *petri_index_add_bucket(PetriIndex *index, const PetriWord *words)
{
    if (index->used > index->table.mask / 2)
        make_room(index);
    PetriBucket *bucket = petri_pool_get(&index->buckets);
    empty(bucket);
    for (unsigned i = 0; i < index->key_count; i++)
        bucket->key[i] = words[index->key_words[i]];
    enter(index, (PetriEntry){petri_key_hash(words, index->key_words, index->key_count), bucket});
    return bucket;
}
