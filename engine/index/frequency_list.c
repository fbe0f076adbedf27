#include "engine/index/frequency_list.h"

enum { BLOCK = ENGINE_FREQUENCY_BLOCK_POSTINGS, OFFSET_BYTES = ENGINE_FREQUENCY_OFFSET_BYTES };

static size_t offset_bytes_for(uint32_t postings)
{
    return postings == 0 ? 0 : (size_t)(postings - 1) / BLOCK * OFFSET_BYTES;
}

static void encode_run(EngineBitWriter *writer, const EnginePosting *run, uint32_t count,
                       uint32_t among)
{
    engine_put_gamma(writer, run->frequency);
    engine_put_gamma(writer, count);
    engine_put_bits(writer, run->document, g_bit_storage(among));
    if (count == 1)
        return;
    EngineGolomb gaps = engine_golomb_for(count - 1, run[count - 1].document - run->document);
    engine_put_gamma(writer, gaps.divisor);
    for (uint32_t i = 1; i < count; i++)
        engine_put_golomb(writer, gaps, run[i].document - run[i - 1].document - 1);
}

void engine_frequency_list_encode(GString *out, const EnginePosting *postings, uint32_t count,
                                  uint32_t among)
{
    g_autoptr(GString) offsets = g_string_new(NULL);
    EngineBitWriter writer = {.out = out};
    size_t list_start = out->len;
    for (uint32_t first = 0, end; first < count; first = end) {
        if (first > 0 && first % BLOCK == 0) {
            engine_put_padding(&writer);
            engine_append(offsets, out->len - list_start, OFFSET_BYTES);
        }
        end = first + 1;
        while (end < count && end % BLOCK && postings[end].frequency == postings[first].frequency)
            end++;
        encode_run(&writer, postings + first, end - first, among);
    }
    engine_put_padding(&writer);
    g_string_append_len(out, offsets->str, (gssize)offsets->len);
}

size_t engine_frequency_list_offset_byte(const EngineList *list, uint32_t position)
{
    size_t block = position / BLOCK;
    return block ? list->size_bytes - offset_bytes_for(list->count) + (block - 1) * OFFSET_BYTES
                 : 0;
}

static void start_run(EngineFrequencyCursor *cursor)
{
    EngineBitReader *reader = &cursor->reader;
    if (cursor->position % BLOCK == 0)
        reader->bit += -reader->bit % 8;
    cursor->start_bit = reader->bit;
    if (cursor->position == cursor->count) {
        cursor->frequency = 0;
        return;
    }
    cursor->frequency = engine_get_gamma(reader);
    cursor->left_in_run = engine_get_gamma(reader);
    cursor->document = engine_get_bits(reader, cursor->document_bits);
    if (cursor->left_in_run > 1)
        cursor->gaps = engine_golomb(engine_get_gamma(reader));
}

void engine_frequency_cursor_open(EngineFrequencyCursor *cursor, const EngineList *list,
                                  uint32_t position)
{
    size_t offset_byte = engine_frequency_list_offset_byte(list, position);
    uint64_t start = offset_byte ? engine_load(list->bytes + offset_byte, OFFSET_BYTES) : 0;
    *cursor = (EngineFrequencyCursor){
        .position = position - position % BLOCK,
        .count = list->count,
        .document_bits = g_bit_storage(list->among),
        .reader = {list->bytes, 8 * start},
    };
    start_run(cursor);
    uint32_t passed[BLOCK];
    while (cursor->position < position)
        engine_frequency_cursor_read(cursor, position, passed);
}

uint32_t engine_frequency_cursor_read(EngineFrequencyCursor *cursor, uint32_t end,
                                      uint32_t documents[static BLOCK])
{
    uint32_t count = MIN(cursor->left_in_run, end - cursor->position);
    EngineBitReader reader = cursor->reader; /* copies can live in registers */
    EngineGolomb gaps = cursor->gaps;
    uint32_t document = documents[0] = cursor->document;
    for (uint32_t i = 1; i < count; i++)
        documents[i] = document += 1 + engine_get_golomb(&reader, gaps);

    cursor->reader = reader;
    cursor->start_bit = reader.bit;
    cursor->position += count;
    cursor->left_in_run -= count;
    if (cursor->left_in_run == 0)
        start_run(cursor);
    else
        cursor->document = document + 1 + engine_get_golomb(&cursor->reader, gaps);
    return count;
}

size_t engine_frequency_cursor_passed_bytes(const EngineFrequencyCursor *cursor)
{
    return (cursor->start_bit + 7) / 8 + offset_bytes_for(cursor->position);
}
