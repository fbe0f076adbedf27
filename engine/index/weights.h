/* The two rankings. A posting scores its term's weight times its document's weight.
 *
 *            term weight                                document weight, in (0, 1]
 *   bm25     (k1 + 1) ln(1 + (N - n + 0.5) / (n + 0.5))   f / (f + k1 (1 - b + b L / mean L))
 *   cosine   ln(1 + N / n)                                (1 + ln f) / W
 *
 * n of the N documents hold the term. This one holds it f times among its L words, and W is the
 * length of its vector of 1 + ln f. All of these describe the collection, never a partition. */
#pragma once

#include "engine/index/codes.h"

#include <math.h>

#define ENGINE_BM25_K1 1.2
#define ENGINE_BM25_B 0.75

typedef enum { ENGINE_RANKING_BM25, ENGINE_RANKING_COSINE, ENGINE_RANKINGS } EngineRanking;

/* A row of the table is L as a u32, then W as an IEEE 754 single. */
enum { ENGINE_DOCUMENT_ROW_BYTES = 8 };

typedef struct {
    const uint8_t *table;
    uint32_t count;
    double saturation_per_word; /* k1 b / mean L */
} EngineDocuments;

static inline EngineDocuments engine_documents(const void *table, uint32_t count, uint64_t words)
{
    double mean_length = (double)MAX(words, 1) / MAX(count, 1);
    return (EngineDocuments){table, count, ENGINE_BM25_K1 * ENGINE_BM25_B / mean_length};
}

static inline void engine_append_document_row(GString *table, uint32_t length, float norm)
{
    uint32_t norm_bits;
    memcpy(&norm_bits, &norm, sizeof norm_bits);
    engine_append(table, length, 4);
    engine_append(table, norm_bits, 4);
}

typedef struct {
    uint32_t length;
    float norm;
} EngineDocumentRow;

static inline EngineDocumentRow engine_document_row(const EngineDocuments *documents,
                                                    uint32_t document)
{
    const uint8_t *at = documents->table + (size_t)document * ENGINE_DOCUMENT_ROW_BYTES;
    EngineDocumentRow row = {.length = (uint32_t)engine_load(at, 4)};
    uint32_t norm_bits = (uint32_t)engine_load(at + 4, 4);
    memcpy(&row.norm, &norm_bits, sizeof row.norm);
    return row;
}

static inline double engine_log_frequency(uint32_t frequency)
{
    return frequency == 1 ? 1 : 1 + log(frequency);
}

static inline double engine_term_weight(EngineRanking ranking, uint32_t holding, uint32_t among)
{
    if (ranking == ENGINE_RANKING_COSINE)
        return log1p((double)among / holding);
    return (ENGINE_BM25_K1 + 1) * log1p((among - holding + 0.5) / (holding + 0.5));
}

/* W is under 1 only in a forged file, whose scores must still be finite. */
static inline double engine_document_weight(EngineRanking ranking, const EngineDocuments *documents,
                                            uint32_t document, uint32_t frequency)
{
    EngineDocumentRow row = engine_document_row(documents, document);
    if (ranking == ENGINE_RANKING_COSINE)
        return engine_log_frequency(frequency) / (row.norm > 1 ? row.norm : 1);
    return frequency / (frequency + ENGINE_BM25_K1 * (1 - ENGINE_BM25_B) +
                        documents->saturation_per_word * row.length);
}

/* The document weight with the document's length left out, so that it falls along a
 * frequency-sorted list. */
static inline double engine_frequency_weight(EngineRanking ranking, uint32_t frequency)
{
    if (ranking == ENGINE_RANKING_COSINE)
        return engine_log_frequency(frequency);
    return frequency / (frequency + ENGINE_BM25_K1);
}
