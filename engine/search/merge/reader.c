#include "engine/search/merge/reader.h"

/* Keeps a bound above every score under it, however the two products are rounded. */
#define ROUNDING_MARGIN (1 + 1e-12)

/* Decoding a block takes about as long as picking this many postings out of it. */
enum { MOST_PICKED = 16 };

static void count_bytes(EngineReader *reader, const uint8_t *bytes, uint64_t size_bytes)
{
    uint64_t start = (uint64_t)(bytes - reader->list.bytes);
    reader->work.bytes += size_bytes;
    engine_footprint_touch(&reader->footprint, start, start + size_bytes);
}

/* Stands in the block that is aimed at. */
static void enter_block(EngineReader *reader)
{
    reader->number = reader->aimed;
    reader->block = engine_list_block(&reader->list, reader->number);
    reader->codec = engine_codecs[engine_codec_of(reader->block.bytes)];
    reader->place = reader->picked = 0;
    reader->is_decoded = false;
    count_bytes(reader, reader->block.bytes, reader->block.size_bytes);
}

const EnginePosting *engine_reader_rest_of_block(EngineReader *reader)
{
    if (!reader->is_decoded) {
        reader->codec->decode(&reader->block, reader->decoded);
        reader->decoded[reader->block.count].document = ENGINE_DOCUMENT_END;
        reader->is_decoded = true;
        reader->work.fetched += reader->block.count - reader->picked;
    }
    return reader->decoded + reader->place;
}

static void seek_in_block(EngineReader *reader, uint32_t target)
{
    if (reader->is_decoded || reader->picked == MOST_PICKED || !reader->codec->find) {
        const EnginePosting *posting = engine_reader_rest_of_block(reader);
        while (posting->document < target)
            posting++;
        reader->place = (uint32_t)(posting - reader->decoded);
        reader->document = posting->document;
        return;
    }
    reader->place = reader->codec->find(&reader->block, target, &reader->document);
    if (reader->place == reader->block.count) {
        reader->document = ENGINE_DOCUMENT_END;
        return;
    }
    reader->picked++;
    reader->work.fetched++;
}

void engine_reader_open(EngineReader *reader, const EngineList *list, const EngineQuery *query,
                        uint32_t term, EngineFootprint footprint)
{
    memset(reader, 0, offsetof(EngineReader, decoded));
    reader->document = reader->aimed_last = ENGINE_DOCUMENT_END;
    reader->term = term;
    reader->footprint = footprint;
    reader->list = *list;
    if (list->count == 0)
        return;
    reader->skips = list->bytes + engine_list_skips_byte(list);
    reader->skip_count = engine_list_skip_count(list->count);
    reader->ranking = query->options.ranking;
    reader->score_per_step =
        query->terms[term].weight * (ENGINE_SCORE_ONE * ROUNDING_MARGIN / ENGINE_WEIGHT_STEPS);
    /* A list without skip entries is one block, which may hold any document at any weight. */
    reader->aimed_steps = ENGINE_WEIGHT_STEPS + 1;
    if (reader->skip_count > 0)
        engine_reader_aim_further(reader, 0);
    enter_block(reader);
    seek_in_block(reader, 0);
}

EngineWork engine_reader_close(EngineReader *reader)
{
    if (reader->skips_read > 0)
        count_bytes(reader, reader->skips, (uint64_t)reader->skips_read * ENGINE_SKIP_BYTES);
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
    uint32_t block = reader->aimed;
    while (block < reader->skip_count && last_of(reader, block) < target)
        block++;
    count_skips_through(reader, block);
    bool ended = block == reader->skip_count;
    reader->aimed = block;
    reader->aimed_last = ended ? ENGINE_DOCUMENT_END : last_of(reader, block);
    reader->aimed_steps = ended ? 0 : steps_of(reader, block);
}

void engine_reader_seek_further(EngineReader *reader, uint32_t target)
{
    engine_reader_aim(reader, target);
    if (reader->aimed != reader->number) {
        if (reader->aimed == reader->skip_count) {
            reader->document = ENGINE_DOCUMENT_END;
            return;
        }
        enter_block(reader);
    }
    seek_in_block(reader, target);
}

EngineScore engine_reader_bound_until(EngineReader *reader, uint32_t last)
{
    uint32_t steps = reader->aimed_steps, block = reader->aimed;
    while (block + 1 < reader->skip_count && last_of(reader, block) < last) {
        uint32_t next_steps = steps_of(reader, ++block);
        steps = MAX(steps, next_steps);
    }
    count_skips_through(reader, block);
    return (EngineScore)(reader->score_per_step * steps);
}

uint32_t engine_reader_look_ahead(EngineReader *reader, uint32_t blocks)
{
    uint32_t block = reader->aimed + blocks;
    if (block >= reader->skip_count)
        return ENGINE_DOCUMENT_END;
    count_skips_through(reader, block);
    return last_of(reader, block);
}
