/* Named streams of random numbers, from Blackman and Vigna's xoshiro256++. A generator is a plain
 * value: a copy replays the same numbers. */
#pragma once

#include "base/hints.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state[4];
} SimRandom;

/* A generator that depends on these three only. Changing any of them gives unrelated numbers. */
SimRandom sim_random_stream(uint64_t seed, uint32_t replication, const char *name);

/* Private: holds a product of two words. */
__extension__ typedef unsigned __int128 SimProduct;

/* Private: 2^64 over the golden ratio. Its multiples are spread evenly. */
#define SIM_RANDOM_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

/* Private: the halves of a product, laid over each other. Two in a row mix every bit into all. */
static inline uint64_t sim_random_fold(uint64_t word)
{
    SimProduct product = (SimProduct)word * SIM_RANDOM_GOLDEN;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

/* A fresh generator that depends only on `stream` and the keys, in their order. Keying a draw by
 * what it is for, such as (query, partition), gives it the same value whenever it is made. */
static inline SimRandom sim_random_keyed(const SimRandom *stream, const int64_t *keys, size_t count)
{
    const uint64_t *state = stream->state;
    uint64_t hash = state[0];
    for (size_t i = 0; i < count; i++)
        hash = sim_random_fold(hash + (uint64_t)keys[i]);
    return (SimRandom){{sim_random_fold(hash ^ state[0]), sim_random_fold(hash ^ state[1]),
                        sim_random_fold(hash ^ state[2]), sim_random_fold(hash ^ state[3])}};
}

static inline uint64_t sim_random_bits(SimRandom *random)
{
    uint64_t *state = random->state;
    uint64_t a = state[0], b = state[1], c = state[2] ^ a, d = state[3] ^ b, sum = a + state[3];
    state[0] = a ^ d;
    state[1] = b ^ c;
    state[2] = c ^ b << 17;
    state[3] = d << 45 | d >> 19;
    return (sum << 23 | sum >> 41) + a;
}

/* Private: the upper 52 bits as a fraction that is neither 0 nor 1. */
static inline double sim_random_fraction(uint64_t bits)
{
    return (double)(int64_t)(bits >> 11 | 1) * 0x1p-53;
}

/* Uniform between 0 and 1, and never either. */
static inline double sim_random_uniform(SimRandom *random)
{
    return sim_random_fraction(sim_random_bits(random));
}

/* Each of 0 to n - 1 with exactly the same chance, by Lemire's method. `n` is at least 1. */
static inline uint64_t sim_random_below(SimRandom *random, uint64_t n)
{
    uint64_t bits = sim_random_bits(random);
    while (BASE_RARELY(bits * n < n) && bits * n < -n % n)
        bits = sim_random_bits(random);
    return (uint64_t)((SimProduct)bits * n >> 64);
}

/* Private: see ziggurat.c. */
enum { SIM_ZIGGURAT_LAYERS = 256 };
extern const double sim_ziggurat_widths[SIM_ZIGGURAT_LAYERS + 1];
double sim_ziggurat_overhang(SimRandom *random, size_t layer, double x);

/* Sets `x` to the point that these bits pick. Nearly always it is a draw of the exponential as it
 * stands, and then this is true; otherwise sim_ziggurat_overhang finishes the draw. */
static inline bool sim_ziggurat_point(uint64_t bits, double *x)
{
    size_t layer = bits % SIM_ZIGGURAT_LAYERS;
    *x = sim_random_fraction(bits) * sim_ziggurat_widths[layer];
    return BASE_USUALLY(*x < sim_ziggurat_widths[layer + 1]);
}

/* Exponential with mean 1, and never 0. */
static inline double sim_random_exponential(SimRandom *random)
{
    uint64_t bits = sim_random_bits(random);
    double x;
    return sim_ziggurat_point(bits, &x)
               ? x
               : sim_ziggurat_overhang(random, bits % SIM_ZIGGURAT_LAYERS, x);
}
