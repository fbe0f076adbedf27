/* One worker's part of the index: it turns texts into postings, and sorts those into a run whenever
 * its memory is full. For one thread at a time. */
#pragma once

#include "engine/build/run.h"

typedef struct EngineInverter EngineInverter;

/* `language` is that of a known stemmer, or NULL. Borrows `scratch`. */
EngineInverter *engine_inverter_new(const char *language, size_t memory_bytes,
                                    BaseScratch *scratch);
void engine_inverter_free(EngineInverter *inverter);

typedef struct {
    uint32_t length; /* L and W of weights.h */
    float norm;
    uint32_t long_words;
} EngineInverted;

/* Each `document` is later than the one before. */
EngineInverted engine_inverter_add(EngineInverter *inverter, uint32_t document, const char *text,
                                   size_t size_bytes);

/* Writes its last run, and gives its memory back. */
void engine_inverter_end(EngineInverter *inverter);

/* After that, moves its runs to `runs`. */
void engine_inverter_yield(EngineInverter *inverter, GArray *runs);
