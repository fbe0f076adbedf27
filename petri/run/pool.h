/* Items of one size that are reused without a call to the allocator. */
#pragma once

#include "base/hints.h"

#include <stddef.h>

/* So much memory after any item can be read. */
enum { PETRI_POOL_MARGIN_BYTES = 32 };

typedef struct PetriSpare PetriSpare;
struct PetriSpare {
    PetriSpare *next;
};

typedef struct {
    PetriSpare *spare;
    struct PetriArena *arena; /* owns the items */
    size_t item_bytes;
    struct PetriChunk *newest;
} PetriPool;

/* Makes more spare items, all zero but for their first word. */
void petri_pool_grow(PetriPool *pool);

/* Shows every item, in use or spare. */
void petri_pool_visit(const PetriPool *pool, void (*visit)(const void *item, void *data),
                      void *data);

/* An item keeps what it held when it was put back, but for its first word. */
static inline void *petri_pool_get(PetriPool *pool)
{
    if (BASE_RARELY(!pool->spare))
        petri_pool_grow(pool);
    PetriSpare *item = pool->spare;
    pool->spare = item->next;
    return item;
}

static inline void petri_pool_put(PetriPool *pool, void *item)
{
    PetriSpare *spare = item;
    spare->next = pool->spare;
    pool->spare = spare;
}
