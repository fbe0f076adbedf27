/* Items of one size that are reused without a call to the allocator. */
#pragma once

#include "base/hints.h"

#include <stdbool.h>
#include <stddef.h>

/* So much memory after any item can be read. */
enum { PETRI_POOL_MARGIN_BYTES = 32 };

/* The spare ones are in a stack and not in a list, so that getting many waits for none of them. */
typedef struct {
    void **spares, **top;     /* the stack, and its end */
    struct PetriArena *arena; /* owns the items */
    size_t item_bytes, count, stack_size;
    struct PetriChunk *newest;
} PetriPool;

/* Makes spare items, all zero, for a pool that has none. */
void petri_pool_grow(PetriPool *pool);

/* Shows every item, in use or spare. */
void petri_pool_visit(const PetriPool *pool, void (*visit)(const void *item, void *data),
                      void *data);

static inline bool petri_pool_is_empty(const PetriPool *pool)
{
    return pool->top == pool->spares;
}

/* An item keeps what it held when it was put back. */
static inline void *petri_pool_get(PetriPool *pool)
{
    if (BASE_RARELY(petri_pool_is_empty(pool)))
        petri_pool_grow(pool);
    return *--pool->top;
}

static inline void petri_pool_put(PetriPool *pool, void *item)
{
    *pool->top++ = item;
}
