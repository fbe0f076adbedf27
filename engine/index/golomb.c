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

const EngineBlockCodec engine_golomb_codec = {.encode = encode, .decode = decode};
