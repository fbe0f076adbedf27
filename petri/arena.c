#include "petri/arena.h"

#include "base/hints.h"
#include "base/pages.h"

#include <string.h>

enum { OVERHEAD_BYTES = 64, LEAST_CARVED_BYTES = 16 << 10 };

typedef struct {
    void *object;
    GDestroyNotify destroy;
} Owned;

struct PetriArena {
    GArray *owned;
    size_t size_bytes;
    char *slab; /* a huge page, of which the first `slab_bytes` are unused */
    size_t slab_bytes;
};

PetriArena *petri_arena_new(void)
{
    PetriArena *arena = g_new0(PetriArena, 1);
    arena->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    return arena;
}

void petri_arena_free(PetriArena *arena)
{
    for (unsigned i = arena->owned->len; i-- > 0;) {
        Owned owned = g_array_index(arena->owned, Owned, i);
        owned.destroy(owned.object);
    }
    g_array_unref(arena->owned);
    g_free(arena);
}

void *petri_arena_own(PetriArena *arena, void *object, GDestroyNotify destroy)
{
    Owned owned = {object, destroy};
    g_array_append_val(arena->owned, owned);
    arena->size_bytes += OVERHEAD_BYTES;
    return object;
}

static void *carve(PetriArena *arena, size_t size_bytes)
{
    if (arena->slab_bytes < size_bytes) {
        arena->slab = petri_arena_own(arena, base_pages_new(BASE_HUGE_PAGE_BYTES), g_aligned_free);
        arena->slab_bytes = BASE_HUGE_PAGE_BYTES;
    }
    arena->slab_bytes =
        (arena->slab_bytes - size_bytes) / BASE_CACHE_LINE_BYTES * BASE_CACHE_LINE_BYTES;
    return arena->slab + arena->slab_bytes;
}

/* Once an arena has outgrown the processor's cache, its larger blocks come from huge pages. */
void *petri_arena_alloc(PetriArena *arena, size_t size_bytes)
{
    arena->size_bytes += size_bytes;
    if (arena->size_bytes > BASE_HUGE_PAGE_BYTES / 2 && size_bytes >= LEAST_CARVED_BYTES &&
        size_bytes <= BASE_HUGE_PAGE_BYTES / 4)
        return carve(arena, size_bytes);
    return petri_arena_own(arena, g_malloc0(MAX(size_bytes, 1)), g_free);
}

GPtrArray *petri_arena_list(PetriArena *arena)
{
    return petri_arena_own(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

char *petri_arena_printf(PetriArena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    arena->size_bytes += strlen(text);
    return petri_arena_own(arena, text, g_free);
}

size_t petri_arena_size_bytes(const PetriArena *arena)
{
    return arena->size_bytes;
}
