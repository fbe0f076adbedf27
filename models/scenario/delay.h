/* A time that a scenario gives as a constant or as a distribution. */
#pragma once

#include "sim/distribution.h"

/* A constant has the family "constant". All zero where the key does not apply. */
typedef struct {
    const SimFamily *family;
    const double *arguments;
    size_t count;
    double mean;
} ModelDelay;

static inline double model_delay_draw(ModelDelay delay, SimRandom *random)
{
    return delay.family ? delay.family->draw(random, delay.arguments, delay.count) : 0;
}
