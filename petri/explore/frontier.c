#include "petri/explore/frontier.h"

#include <string.h>

void petri_frontier_clear(PetriFrontier *frontier)
{
    g_free(frontier->births);
    g_free(frontier->starts);
    g_free(frontier->words);
}

static size_t words_in(const PetriFrontier *frontier)
{
    return frontier->count ? frontier->starts[frontier->count] - frontier->starts[0] : 0;
}

size_t petri_frontier_size_bytes(const PetriFrontier *frontier)
{
    return frontier->count * (sizeof(PetriBirth) + sizeof(size_t)) +
           words_in(frontier) * sizeof(uint64_t);
}

static void make_room(PetriFrontier *frontier, size_t count, size_t words)
{
    if (count >= frontier->capacity) {
        frontier->capacity = 2 * count + 1;
        frontier->births = g_renew(PetriBirth, frontier->births, frontier->capacity);
        frontier->starts = g_renew(size_t, frontier->starts, frontier->capacity);
    }
    if (words >= frontier->word_capacity) {
        frontier->word_capacity = 2 * words + 1;
        frontier->words = g_renew(uint64_t, frontier->words, frontier->word_capacity);
    }
}

void petri_frontier_reserve(PetriFrontier *frontier, size_t more, size_t more_words)
{
    make_room(frontier, frontier->count + more, words_in(frontier) + more_words);
    if (frontier->count == 0)
        frontier->starts[0] = 0;
}

void petri_frontier_copy(PetriFrontier *part, const PetriFrontier *whole, uint32_t first,
                         uint32_t count)
{
    uint32_t index = first - whole->first;
    size_t words = whole->starts[index + count] - whole->starts[index];
    make_room(part, count, words);
    memmove(part->words, whole->words + (whole->starts[index] - whole->starts[0]),
            words * sizeof *part->words);
    memmove(part->starts, whole->starts + index, (count + 1) * sizeof *part->starts);
    memmove(part->births, whole->births + index, count * sizeof *part->births);
    part->first = first;
    part->count = count;
}
