#include "sim/random.h"

#include <glib.h>

/* Adds `word` to `hash` by a step of SplitMix64, which is one-to-one in each. */
static uint64_t absorb(uint64_t hash, uint64_t word)
{
    hash += (word + 1) * SIM_RANDOM_GOLDEN;
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    return hash ^ hash >> 31;
}

SimRandom sim_random_stream(uint64_t seed, uint32_t replication, const char *name)
{
    SimRandom random;
    for (size_t word = 0; word < G_N_ELEMENTS(random.state); word++) {
        uint64_t hash = absorb(0, word);
        hash = absorb(hash, seed);
        hash = absorb(hash, replication);
        for (const char *letter = name; *letter; letter++)
            hash = absorb(hash, (unsigned char)*letter);
        random.state[word] = hash;
    }
    return random;
}
