#include "engine/search/merge/reader.h"

/* Keeps a bound above every score under it, however the two products are rounded. */
#define ROUNDING_MARGIN (1 + 1e-12)

void engine_reader_open(EngineReader *reader, const EngineList *list, const EngineQuery *query,
                        uint32_t term)
{
    /* A list without skip entries is one block, which may hold any document at any weight. */
    *reader = (EngineReader){
        .term = term,
        .block_last = ENGINE_DOCUMENT_END,
        .block_steps = list->count > 0 ? ENGINE_WEIGHT_STEPS + 1 : 0,
        .skips = list->count > 0 ? list->bytes + engine_list_skips_byte(list) : NULL,
        .skip_count = engine_list_skip_count(list->count),
        .ranking = query->options.ranking,
        .score_per_step =
            query->terms[term].weight * (ENGINE_SCORE_ONE * ROUNDING_MARGIN / ENGINE_WEIGHT_STEPS),
    };
    engine_cursor_open(&reader->cursor, list, 0);
}

static void count_bytes(EngineReader *reader, uint64_t start, uint64_t end)
{
    reader->work.bytes += end - start;
    engine_footprint_touch(&reader->footprint, start, end);
}

static void count_decoded(EngineReader *reader)
{
    reader->work.fetched += reader->cursor.position - reader->landing_position;
    count_bytes(reader, reader->landing_byte, (reader->cursor.reader.bit + 7) / 8);
}

EngineWork engine_reader_close(EngineReader *reader)
{
    count_decoded(reader);
    if (reader->skips_read > 0) {
        uint64_t start = (uint64_t)(reader->skips - reader->cursor.reader.bytes);
        count_bytes(reader, start, start + (uint64_t)reader->skips_read * ENGINE_SKIP_BYTES);
    }
    reader->work.pages = reader->footprint.pages;
    return reader->work;
}

static uint32_t last_of(const EngineReader *reader, uint32_t block)
{
    return engine_skip_at(reader->skips, block).last_document;
}

static uint32_t steps_of(const EngineReader *reader, uint32_t block)
{
    EngineSkip skip = engine_skip_at(reader->skips, block);
    return reader->ranking == ENGINE_RANKING_BM25 ? skip.greatest_steps[ENGINE_RANKING_BM25]
                                                  : skip.greatest_steps[ENGINE_RANKING_COSINE];
}

static void count_skips_through(EngineReader *reader, uint32_t block)
{
    reader->skips_read = MAX(reader->skips_read, MIN(block + 1, reader->skip_count));
}

void engine_reader_aim_further(EngineReader *reader, uint32_t target)
{
    if (reader->skip_count == 0)
        return;
    uint32_t block = reader->block;
    while (block < reader->skip_count && last_of(reader, block) < target)
        block++;
    count_skips_through(reader, block);
    bool ended = block == reader->skip_count;
    reader->block = block;
    reader->block_last = ended ? ENGINE_DOCUMENT_END : last_of(reader, block);
    reader->block_steps = ended ? 0 : steps_of(reader, block);
}

void engine_reader_seek_further(EngineReader *reader, uint32_t target)
{
    engine_reader_aim(reader, target);
    if (reader->block > 0 && reader->block == reader->skip_count) {
        reader->cursor.posting.document = ENGINE_DOCUMENT_END;
        return;
    }
    EngineCursor cursor = reader->cursor; /* a copy can live in registers */
    if (reader->block * ENGINE_BLOCK_POSTINGS > cursor.position) {
        count_decoded(reader);
        EngineSkip before = engine_skip_at(reader->skips, reader->block - 1);
        reader->landing_position = reader->block * ENGINE_BLOCK_POSTINGS;
        reader->landing_byte = before.end_byte;
        engine_cursor_jump(&cursor, reader->block, before);
    }
    while (cursor.posting.document < target)
        engine_cursor_next(&cursor);
    reader->cursor = cursor;
}

EngineScore engine_reader_bound_until(EngineReader *reader, uint32_t last)
{
    uint32_t steps = reader->block_steps, block = reader->block;
    while (block + 1 < reader->skip_count && last_of(reader, block) < last) {
        uint32_t next_steps = steps_of(reader, ++block);
        steps = MAX(steps, next_steps);
    }
    count_skips_through(reader, block);
    return (EngineScore)(reader->score_per_step * steps);
}

uint32_t engine_reader_look_ahead(EngineReader *reader, uint32_t blocks)
{
    uint32_t block = reader->block + blocks;
    if (block >= reader->skip_count)
        return ENGINE_DOCUMENT_END;
    count_skips_through(reader, block);
    return last_of(reader, block);
}
