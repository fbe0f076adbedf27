#include "petri/run/pool.h"

#include "petri/arena.h"

/* Chunks start small, since a net may have thousands of places with a token each. */
enum { FEWEST_ITEMS = 4, MOST_ITEMS = 4096 };

typedef struct PetriChunk {
    struct PetriChunk *older;
    size_t count;
    char items[];
} Chunk;

void petri_pool_grow(PetriPool *pool)
{
    size_t count = pool->newest ? MIN(2 * pool->newest->count, MOST_ITEMS) : FEWEST_ITEMS;
    Chunk *chunk = petri_arena_alloc(pool->arena, sizeof *chunk + count * pool->item_bytes +
                                                      PETRI_POOL_MARGIN_BYTES);
    *chunk = (Chunk){pool->newest, count};
    pool->newest = chunk;
    pool->count += count;
    if (pool->count > pool->stack_size) {
        pool->stack_size = 2 * pool->count;
        pool->top = pool->spares = PETRI_NEW(pool->arena, void *, pool->stack_size);
    }
    do
        petri_pool_put(pool, chunk->items + --count * pool->item_bytes);
    while (count > 0);
}

void petri_pool_visit(const PetriPool *pool, void (*visit)(const void *item, void *data),
                      void *data)
{
    for (const Chunk *chunk = pool->newest; chunk; chunk = chunk->older) {
        for (size_t i = 0; i < chunk->count; i++)
            visit(chunk->items + i * pool->item_bytes, data);
    }
}
