/* A codec in which one posting can be read without those before it. See Ottaviano and Venturini,
 * "Partitioned Elias-Fano indexes".
 *
 * The block has n postings in a span of U documents, and the i-th is v documents into the span.
 * l = floor(log2(U / n)), or 0 if U < 4 n. A frequency f has w = floor(log2 f).
 *
 *   part      bits
 *   marks     if l = 0: U, with bit v set; or else n + ((U - 1) >> l), with bit i + (v >> l) set
 *   lows      for each posting, the low l bits of v
 *   widths    for each posting, unary(w)
 *   tails     for each posting, the low w bits of f
 *
 * Half of the padding, rounded down, comes before the tails, so the block's size locates them. */
#include "engine/index/codec.h"

enum {
    CHUNK_BITS = 56, /* whole bytes that one load gives from any bit */
    MOST_BLOCK_BYTES = 16 * ENGINE_BLOCK_POSTINGS, /* more than any postings need */
};

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* Where the parts start, in bits. */
typedef struct {
    uint32_t low_width;
    uint32_t lows, widths, tails;
} Layout;

enum { MARKS = ENGINE_CODEC_BITS };

BASE_INLINE Layout layout_of(const EngineBlock *block)
{
    uint32_t count = block->count, span = block->span, width = 0;
    if (span >= 4 * count) {
        width = (uint32_t)(__builtin_clz(count) - __builtin_clz(span));
        width -= span >> width < count;
    }
    Layout layout = {width, .lows = MARKS + (width ? count + ((span - 1) >> width) : span)};
    layout.widths = layout.lows + count * width;
    layout.tails = (layout.widths + count + 8 * block->size_bytes) / 2;
    return layout;
}

static void put_zeros(EngineBitWriter *bits, uint32_t count)
{
    for (; count > 32; count -= 32)
        engine_put_bits(bits, 0, 32);
    engine_put_bits(bits, 0, count);
}

static uint64_t low_bits(uint64_t value, uint32_t width)
{
    return value & ((UINT64_C(1) << width) - 1);
}

static uint32_t width_of(uint32_t frequency)
{
    return 31 - (uint32_t)__builtin_clz(frequency);
}

static void encode(EngineBitWriter *bits, const EngineBlock *block, const EnginePosting *postings)
{
    Layout layout = layout_of(block);
    uint32_t width = layout.low_width, marked = 0, tail_bits = 0;
    for (uint32_t i = 0; i < block->count; i++) {
        uint32_t mark = ((postings[i].document - block->first) >> width) + (width ? i : 0);
        engine_put_unary(bits, mark - marked);
        marked = mark + 1;
    }
    put_zeros(bits, layout.lows - MARKS - marked);
    for (uint32_t i = 0; width && i < block->count; i++)
        engine_put_bits(bits, low_bits(postings[i].document - block->first, width), width);
    for (uint32_t i = 0; i < block->count; i++) {
        engine_put_unary(bits, width_of(postings[i].frequency));
        tail_bits += width_of(postings[i].frequency);
    }
    put_zeros(bits, -(layout.widths + block->count + 2 * tail_bits) % 8 / 2);
    for (uint32_t i = 0; i < block->count; i++) {
        uint32_t frequency = postings[i].frequency;
        engine_put_bits(bits, low_bits(frequency, width_of(frequency)), width_of(frequency));
    }
    engine_put_padding(bits);
}

BASE_INLINE uint64_t chunk_at(const uint8_t *bytes, uint32_t bit)
{
    return low_bits(engine_peek_bits(&(EngineBitReader){bytes, bit}), CHUNK_BITS);
}

BASE_INLINE uint32_t field_at(const uint8_t *bytes, uint32_t bit, uint32_t width)
{
    return engine_get_bits(&(EngineBitReader){bytes, bit}, width);
}

/* Goes through the set bits from some bit on. */
typedef struct {
    const uint8_t *bytes;
    uint32_t bit; /* of the chunk */
    uint64_t chunk;
} Ones;

BASE_INLINE Ones ones_from(const uint8_t *bytes, uint32_t bit)
{
    return (Ones){bytes, bit, chunk_at(bytes, bit)};
}

BASE_INLINE uint32_t next_one(Ones *ones)
{
    while (BASE_RARELY(ones->chunk == 0))
        *ones = ones_from(ones->bytes, ones->bit + CHUNK_BITS);
    uint32_t bit = ones->bit + (uint32_t)__builtin_ctzll(ones->chunk);
    ones->chunk &= ones->chunk - 1;
    return bit;
}

/* The widths that end within one chunk have their tails within one chunk too. */
static void decode_frequencies(const uint8_t *bytes, Layout layout, EnginePosting *postings,
                               uint32_t count)
{
    for (uint32_t i = 0, tail_bits = 0; i < count;) {
        uint64_t widths = chunk_at(bytes, layout.widths + i + tail_bits);
        uint64_t tails = chunk_at(bytes, layout.tails + tail_bits);
        do {
            uint32_t width = (uint32_t)__builtin_ctzll(widths);
            uint64_t top_bit = widths & -widths;
            postings[i++].frequency = (uint32_t)(top_bit | (tails & (top_bit - 1)));
            widths = widths >> 1 >> width;
            tails >>= width;
            tail_bits += width;
        } while (widths && i < count);
    }
}

BASE_INLINE void decode_documents(const EngineBlock *block, Layout layout, EnginePosting *postings)
{
    const uint8_t *bytes = block->bytes;
    uint32_t count = block->count, first = block->first, width = layout.low_width;
    Ones marks = ones_from(bytes, MARKS);
    if (width == 0) {
        for (uint32_t i = 0; i < count; i++)
            postings[i].document = first + next_one(&marks) - MARKS;
    } else {
        for (uint32_t i = 0, low = layout.lows; i < count; i++, low += width)
            postings[i].document =
                first + ((next_one(&marks) - MARKS - i) << width) + field_at(bytes, low, width);
    }
}

static void decode(const EngineBlock *block, EnginePosting *postings)
{
    Layout layout = layout_of(block);
    decode_documents(block, layout, postings);
    decode_frequencies(block->bytes, layout, postings, block->count);
}

/* Each byte of the result counts the set bits in that byte and those below it. */
BASE_INLINE uint64_t running_counts(uint64_t chunk)
{
    chunk -= chunk >> 1 & EACH_BYTE(0x55);
    chunk = (chunk & EACH_BYTE(0x33)) + (chunk >> 2 & EACH_BYTE(0x33));
    return EACH_BYTE((chunk + (chunk >> 4)) & EACH_BYTE(0x0f));
}

/* How many of the eight `counts` are at most `most`. All are below 128. */
BASE_INLINE uint32_t count_at_most(uint64_t counts, uint32_t most)
{
    return (uint32_t)(EACH_BYTE((EACH_BYTE(most | 0x80) - counts) >> 7 & EACH_BYTE(1)) >> 56);
}

/* The bit after the `count`-th one (or zero) from `bit` on, which is there; `bit` itself for 0.
 * After Vigna, "Broadword implementation of rank/select queries". */
BASE_INLINE uint32_t pass(const uint8_t *bytes, uint32_t bit, uint32_t count, bool zeros)
{
    if (count-- == 0)
        return bit;
    uint64_t chunk, counts, flip = zeros ? low_bits(UINT64_MAX, CHUNK_BITS) : 0;
    for (; (counts = running_counts(chunk = chunk_at(bytes, bit) ^ flip)) >> 56 <= count;
         bit += CHUNK_BITS)
        count -= (uint32_t)(counts >> 56);
    uint32_t shift = 8 * count_at_most(counts, count);
    uint64_t spread = EACH_BYTE(chunk >> shift & 0xff) & UINT64_C(0x8040201008040201);
    uint64_t within = EACH_BYTE((spread + EACH_BYTE(0x7f)) >> 7 & EACH_BYTE(1));
    return bit + shift + count_at_most(within, count - (counts << 8 >> shift & 0xff)) + 1;
}

BASE_INLINE uint32_t count_ones(const uint8_t *bytes, uint32_t bit, uint32_t width)
{
    uint32_t count = 0;
    for (; width >= CHUNK_BITS; width -= CHUNK_BITS, bit += CHUNK_BITS)
        count += (uint32_t)(running_counts(chunk_at(bytes, bit)) >> 56);
    return count + (uint32_t)(running_counts(low_bits(chunk_at(bytes, bit), width)) >> 56);
}

static uint32_t find_in_bitmap(const EngineBlock *block, uint32_t offset, uint32_t *document)
{
    uint32_t place = count_ones(block->bytes, MARKS, offset);
    Ones marks = ones_from(block->bytes, MARKS + offset);
    if (place < block->count)
        *document = block->first + next_one(&marks) - MARKS;
    return place;
}

static uint32_t find(const EngineBlock *block, uint32_t target, uint32_t *document)
{
    uint32_t offset = target - block->first;
    if (offset >= block->span)
        return block->count;
    Layout layout = layout_of(block);
    uint32_t width = layout.low_width;
    if (width == 0)
        return find_in_bitmap(block, offset, document);
    Ones marks = ones_from(block->bytes, pass(block->bytes, MARKS, offset >> width, true));
    uint32_t place = marks.bit - MARKS - (offset >> width);
    for (; place < block->count; place++) {
        *document = block->first + ((next_one(&marks) - MARKS - place) << width) +
                    field_at(block->bytes, layout.lows + place * width, width);
        if (*document >= target)
            break;
    }
    return place;
}

static uint32_t frequency_at(const EngineBlock *block, uint32_t place)
{
    Layout layout = layout_of(block);
    uint32_t start = pass(block->bytes, layout.widths, place, false);
    uint32_t width = (uint32_t)__builtin_ctzll(chunk_at(block->bytes, start));
    uint32_t tail = layout.tails + (start - layout.widths - place);
    return UINT32_C(1) << width | field_at(block->bytes, tail, width);
}

/* With the right number of widths before them, the tails fit the block. */
static bool check_frequencies(const EngineBlock *block, Layout layout)
{
    for (uint32_t bit = layout.widths; bit + ENGINE_FREQUENCY_BITS <= layout.tails;) {
        uint32_t widths = field_at(block->bytes, bit, ENGINE_FREQUENCY_BITS);
        if (widths == 0)
            return false;
        bit += width_of(widths) + 1;
    }
    return count_ones(block->bytes, layout.widths, layout.tails - layout.widths) == block->count;
}

static bool check(const EngineBlock *block, uint32_t *last)
{
    Layout layout = layout_of(block);
    uint32_t count = block->count;
    if (block->size_bytes > MOST_BLOCK_BYTES || layout.widths + count > 8 * block->size_bytes ||
        count_ones(block->bytes, MARKS, layout.lows - MARKS) != count ||
        !check_frequencies(block, layout))
        return false;
    if (layout.low_width == 0) {
        *last = block->first + pass(block->bytes, MARKS, count, false) - 1 - MARKS;
        return true;
    }
    EnginePosting postings[ENGINE_BLOCK_POSTINGS];
    decode_documents(block, layout, postings);
    bool rises = true;
    uint32_t next = block->first;
    for (uint32_t i = 0; i < count; next = postings[i++].document + 1)
        rises &= postings[i].document >= next;
    *last = next - 1;
    return rises && next - block->first <= block->span;
}

const EngineBlockCodec engine_elias_fano_codec = {encode, decode, check, find, frequency_at};
