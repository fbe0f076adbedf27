/* The ways to encode one block of a list. A block's first bit says which it uses, so a reader needs
 * to be told nothing. */
#pragma once

#include "engine/index/codes.h"

#include <stdbool.h>

enum { ENGINE_BLOCK_POSTINGS = 128, ENGINE_CODEC_BITS = 1 };

/* No document has as many words as these bits can count. */
enum { ENGINE_FREQUENCY_BITS = 26 };

typedef enum { ENGINE_CODEC_ELIAS_FANO, ENGINE_CODEC_GOLOMB, ENGINE_CODECS } EngineCodec;

/* As users type them, by value, ending with NULL. */
extern const char *const engine_codec_names[];

typedef struct {
    uint32_t document, frequency;
} EnginePosting;

/* What is known of a block without reading it. An encoder is not given the first two. */
typedef struct {
    const uint8_t *bytes;
    uint32_t size_bytes;
    uint32_t count;
    uint32_t first, span; /* its documents are among the `span` from `first` on */
    uint32_t list_count, list_among;
} EngineBlock;

typedef struct {
    /* `bits` holds the codec's bit and nothing else. Ends on a whole byte. */
    void (*encode)(EngineBitWriter *bits, const EngineBlock *block, const EnginePosting *postings);
    void (*decode)(const EngineBlock *block, EnginePosting *postings);
    /* Whether any bytes are `count` rising documents in the span, with their frequencies. If so it
     * sets `last`, and the other functions are safe. */
    bool (*check)(const EngineBlock *block, uint32_t *last);
    /* These two are NULL if a posting can be reached only by decoding those before it.
     * `find` gives the first document from `target` on, which is at least `first`, and returns
     * its place in the block, or the block's count if there is none. */
    uint32_t (*find)(const EngineBlock *block, uint32_t target, uint32_t *document);
    uint32_t (*frequency_at)(const EngineBlock *block, uint32_t place);
} EngineBlockCodec;

extern const EngineBlockCodec engine_elias_fano_codec, engine_golomb_codec;
extern const EngineBlockCodec *const engine_codecs[ENGINE_CODECS];

static inline EngineCodec engine_codec_of(const uint8_t *block_bytes)
{
    return *block_bytes % (1 << ENGINE_CODEC_BITS);
}
