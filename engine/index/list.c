#include "engine/index/list.h"

/* One step is left above a weight of 1, which the rounding of a norm can just exceed. */
enum { SKIP_BYTES = 12, WEIGHT_STEPS = 65534 };

/* One before document 0, in unsigned arithmetic. */
#define BEFORE_FIRST UINT32_MAX

static uint32_t skips_for(uint32_t count)
{
    return count <= ENGINE_BLOCK_POSTINGS ? 0 : (count - 1) / ENGINE_BLOCK_POSTINGS + 1;
}

static void store_maxima(char *at, const EnginePosting *postings, uint32_t count,
                         const EngineDocuments *documents, EngineShard shard)
{
    for (EngineRanking ranking = 0; ranking < ENGINE_RANKINGS; ranking++, at += 2) {
        double greatest = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t document = engine_shard_document(shard, postings[i].document);
            double weight =
                engine_document_weight(ranking, documents, document, postings[i].frequency);
            greatest = MAX(greatest, weight);
        }
        engine_store(at, (uint64_t)ceil(greatest * WEIGHT_STEPS), 2);
    }
}

EngineListWriter engine_list_start(uint32_t count, const EngineDocuments *documents,
                                   EngineShard shard)
{
    EngineGolomb gaps = engine_golomb_for(count, engine_shard_size(shard, documents->count));
    return (EngineListWriter){documents, shard, gaps, count, BEFORE_FIRST, 0};
}

void engine_list_add_block(EngineListWriter *writer, const EnginePosting *postings, uint32_t count,
                           GString *blocks, GString *skips)
{
    size_t start = blocks->len;
    EngineBitWriter bits = {.out = blocks};
    for (uint32_t i = 0; i < count; i++) {
        engine_put_golomb(&bits, writer->gaps, postings[i].document - writer->previous - 1);
        engine_put_gamma(&bits, postings[i].frequency);
        writer->previous = postings[i].document;
    }
    engine_put_padding(&bits);
    writer->size_bytes += (uint32_t)(blocks->len - start);
    if (skips_for(writer->count) == 0)
        return;
    engine_append(skips, writer->previous, 4);
    engine_append(skips, writer->size_bytes, 4);
    engine_append(skips, 0, 4);
    store_maxima(skips->str + skips->len - 4, postings, count, writer->documents, writer->shard);
}

void engine_list_encode(GString *out, const EnginePosting *postings, uint32_t count,
                        const EngineDocuments *documents, EngineShard shard)
{
    EngineListWriter writer = engine_list_start(count, documents, shard);
    g_autoptr(GString) skips = skips_for(count) > 0 ? g_string_new(NULL) : NULL;
    for (uint32_t first = 0; first < count; first += ENGINE_BLOCK_POSTINGS)
        engine_list_add_block(&writer, postings + first, MIN(ENGINE_BLOCK_POSTINGS, count - first),
                              out, skips);
    if (skips)
        g_string_append_len(out, skips->str, (gssize)skips->len);
}

uint32_t engine_list_skip_count(const EngineList *list)
{
    return skips_for(list->count);
}

EngineSkip engine_list_skip(const EngineList *list, uint32_t block)
{
    const uint8_t *at =
        list->bytes + list->size_bytes - (size_t)(skips_for(list->count) - block) * SKIP_BYTES;
    return (EngineSkip){
        .last_document = (uint32_t)engine_load(at, 4),
        .end_byte = (uint32_t)engine_load(at + 4, 4),
        .greatest_weight = {(double)engine_load(at + 8, 2) / WEIGHT_STEPS,
                            (double)engine_load(at + 10, 2) / WEIGHT_STEPS},
    };
}

void engine_cursor_open(EngineCursor *cursor, const EngineList *list, uint32_t block)
{
    EngineSkip before = {.last_document = BEFORE_FIRST};
    if (block > 0)
        before = engine_list_skip(list, block - 1);
    uint64_t start_byte = before.end_byte;
    *cursor = (EngineCursor){
        .posting.document = before.last_document,
        .position = block * ENGINE_BLOCK_POSTINGS,
        .count = list->count,
        .gaps = engine_golomb_for(MAX(list->count, 1), list->among),
        .reader = {list->bytes, 8 * start_byte},
    };
    engine_cursor_next(cursor);
}
