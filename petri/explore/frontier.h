/* A run of states with their codes and births, apart from the stores, which other threads change.
 * All zero is an empty one. */
#pragma once

#include "petri/explore/successors.h"

typedef struct {
    uint32_t first, count;
    PetriBirth *births;
    size_t *starts; /* of each code, and of the next, counted from anywhere */
    uint64_t *words;
    size_t capacity, word_capacity;
} PetriFrontier;

void petri_frontier_clear(PetriFrontier *frontier);
size_t petri_frontier_size_bytes(const PetriFrontier *frontier);

/* Makes room to push so many, with so many words in all. */
void petri_frontier_reserve(PetriFrontier *frontier, size_t more, size_t more_words);

static inline void petri_frontier_push(PetriFrontier *frontier, PetriCode code, PetriBirth birth)
{
    size_t start = frontier->starts[frontier->count];
    uint64_t *words = frontier->words + (start - frontier->starts[0]);
    for (size_t i = 0; i < code.length; i++)
        words[i] = code.words[i];
    frontier->births[frontier->count++] = birth;
    frontier->starts[frontier->count] = start + code.length;
}

/* Of the state `first + index`. */
static inline PetriCode petri_frontier_code(const PetriFrontier *frontier, uint32_t index)
{
    const size_t *start = &frontier->starts[index];
    return (PetriCode){frontier->words + (start[0] - frontier->starts[0]), start[1] - start[0]};
}

/* Makes `part` the `count` states of `whole` from the state `first` on. They may be the same. */
void petri_frontier_copy(PetriFrontier *part, const PetriFrontier *whole, uint32_t first,
                         uint32_t count);
