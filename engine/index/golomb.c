/* The codec of Orlando, Perego and Silvestri, "Design of a parallel and distributed web search
 * engine". A posting is golomb(documents skipped since the last posting), then gamma(frequency).
 * The divisor is that of the whole list. */
#include "engine/index/codec.h"

static void encode(EngineBitWriter *bits, const EngineBlock *block, const EnginePosting *postings)
{
    EngineGolomb gaps = engine_golomb_for(block->list_count, block->list_among);
    for (uint32_t i = 0, next = block->first; i < block->count; next = postings[i++].document + 1) {
        engine_put_golomb(bits, gaps, postings[i].document - next);
        engine_put_gamma(bits, postings[i].frequency);
    }
    engine_put_padding(bits);
}

static void decode(const EngineBlock *block, EnginePosting *postings)
{
    EngineGolomb gaps = engine_golomb_for(block->list_count, block->list_among);
    EngineBitReader bits = {block->bytes, ENGINE_CODEC_BITS};
    for (uint32_t i = 0, count = block->count, next = block->first; i < count; i++, next++) {
        postings[i].document = next += engine_get_golomb(&bits, gaps);
        postings[i].frequency = engine_get_gamma(&bits);
    }
}

/* Whether the unary number that the reader stands at ends within the block. */
static bool unary_ends(EngineBitReader bits, const EngineBlock *block)
{
    uint64_t end = UINT64_C(8) * block->size_bytes;
    while (bits.bit < end && engine_peek_bits(&bits) == 0)
        bits.bit += 56;
    return bits.bit < end && bits.bit + (unsigned)__builtin_ctzll(engine_peek_bits(&bits)) < end;
}

static bool check(const EngineBlock *block, uint32_t *last)
{
    EngineGolomb gaps = engine_golomb_for(block->list_count, block->list_among);
    EngineBitReader bits = {block->bytes, ENGINE_CODEC_BITS};
    uint64_t passed = 0;
    for (uint32_t i = 0; i < block->count; i++) {
        if (!unary_ends(bits, block))
            return false;
        passed += UINT64_C(1) + engine_get_golomb(&bits, gaps);
        if (!unary_ends(bits, block) || engine_get_gamma(&bits) >> ENGINE_FREQUENCY_BITS)
            return false;
    }
    *last = block->first + (uint32_t)passed - 1;
    return passed <= block->span && (bits.bit + 7) / 8 == block->size_bytes;
}

const EngineBlockCodec engine_golomb_codec = {.encode = encode, .decode = decode, .check = check};
