/* The buckets of an index, each a ring of the tokens that have one key, oldest first; and the hash
 * table that finds them when their keys are too many for an array. */
#pragma once

#include "petri/word.h"
#include "sim/random.h"

typedef struct PetriBucket PetriBucket;
typedef struct PetriIndex PetriIndex;
typedef struct PetriSeed PetriSeed;

/* A token has one of these for each index of its place. */
typedef struct PetriLink PetriLink;
struct PetriLink {
    PetriLink *next, *previous;
    PetriBucket *bucket;
};

struct PetriBucket {
    PetriLink ring; /* its `bucket` is NULL */
    int64_t count;
    PetriSeed *seeds; /* see agenda.h */
    PetriWord key[];
};

static inline void petri_bucket_append(PetriBucket *bucket, PetriLink *link)
{
    PetriLink *last = bucket->ring.previous;
    *link = (PetriLink){&bucket->ring, last, bucket};
    last->next = bucket->ring.previous = link;
    bucket->count++;
}

/* The link still names its bucket afterwards. */
static inline void petri_link_remove(const PetriLink *link)
{
    PetriLink *next = link->next, *previous = link->previous;
    link->bucket->count--;
    previous->next = next;
    next->previous = previous;
}

typedef struct {
    uint64_t hash;
    PetriBucket *bucket;
} PetriEntry;

/* Open addressing. An empty bucket stays until the table fills up. */
typedef struct {
    PetriEntry *entries;
    unsigned shift;
    size_t mask;
} PetriTable;

/* In these two, word i of the key is source[positions[i]]. */

/* One to one for a single word, and spreads consecutive ids evenly over the upper bits. */
BASE_INLINE uint64_t petri_key_hash(const PetriWord *source, const int32_t *positions,
                                    unsigned count)
{
    uint64_t hash = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < count; i++)
        hash = ((hash ^ hash >> 29) + (uint64_t)source[positions[i]].whole) * SIM_RANDOM_GOLDEN;
    return hash;
}

/* NULL if no bucket has that key. */
BASE_INLINE PetriBucket *petri_table_find(const PetriTable *table, const PetriWord *source,
                                          const int32_t *positions, unsigned count)
{
    uint64_t hash = petri_key_hash(source, positions, count);
    for (size_t at = hash >> table->shift;; at = (at + 1) & table->mask) {
        PetriEntry entry = table->entries[at];
        if (!entry.bucket)
            return NULL;
        if (BASE_RARELY(entry.hash != hash))
            continue;
        bool same = true;
#pragma GCC unroll 4
        for (unsigned i = 1; i < count; i++) /* with the hash, these settle the first */
            same &= entry.bucket->key[i].whole == source[positions[i]].whole;
        if (BASE_USUALLY(same))
            return entry.bucket;
    }
}

/* Makes the bucket for a token's words, which the index's table does not have. */
PetriBucket *petri_index_add_bucket(PetriIndex *index, const PetriWord *words);
