/* A place's tokens, found by key in constant time.
 *
 * A place has an index for each set of words by which something looks its tokens up. The index has
 * a bucket for each key. Keys from small ranges number an array of buckets; others are hashed. */
#pragma once

#include "petri/net.h"
#include "petri/run/bucket.h"
#include "petri/run/pool.h"

/* One word of a key that numbers a bucket: the word less `low`, which is at most `last`, counts
 * `stride` bytes. */
typedef struct {
    uint64_t low, last, stride;
} PetriDigit;

struct PetriIndex {
    unsigned width, key_count; /* of a token, and of a key */
    int32_t *key_words;
    size_t bucket_bytes;

    char *array; /* NULL if it is hashed */
    PetriSlot *key_slots;

    PetriTable table;
    size_t used;           /* of its entries */
    PetriEntry *survivors; /* scratch, for when it fills up */
    PetriPool buckets;

    size_t link_offset; /* in a token; 0 if its one bucket only counts them */
    /* It holds the tokens that have the filter's constants: when they are ready or, if `unready`,
     * from when they are given. */
    PetriPattern filter;
    uint64_t filter_words, key_mask;
    bool unready;
    GPtrArray *listeners; /* see agenda.h */

    PetriDigit digits[]; /* if it is not hashed */
};

/* Of `key`, the words that are constants in `pattern` become the filter. */
PetriIndex *petri_index_new(PetriArena *arena, PetriPattern pattern, uint64_t key, bool unready,
                            size_t link_offset);

/* Whether it is what petri_index_new would make of these. */
bool petri_index_serves(const PetriIndex *index, PetriPattern pattern, uint64_t key, bool unready);

bool petri_index_admits(const PetriIndex *index, const PetriWord *words);

/* In these three, word i of the key is source[positions[i]], and the result is NULL if no bucket
 * has that key. `count` is the index's key count, given apart so that it can be a constant. */

static inline PetriBucket *petri_index_find_hashed(const PetriIndex *index, const PetriWord *source,
                                                   const int32_t *positions, unsigned count)
{
    return petri_table_find(&index->table, source, positions, count);
}

static inline PetriBucket *petri_index_find_numbered(const PetriIndex *index,
                                                     const PetriWord *source,
                                                     const int32_t *positions, unsigned count)
{
    char *bucket = index->array;
    for (unsigned i = 0; i < count; i++) {
        uint64_t digit = (uint64_t)source[positions[i]].whole - index->digits[i].low;
        if (BASE_RARELY(digit > index->digits[i].last))
            return NULL;
        bucket += digit * index->digits[i].stride;
    }
    return (void *)bucket;
}

static inline PetriBucket *petri_index_find(const PetriIndex *index, const PetriWord *source,
                                            const int32_t *positions)
{
    return index->array ? petri_index_find_numbered(index, source, positions, index->key_count)
                        : petri_index_find_hashed(index, source, positions, index->key_count);
}
