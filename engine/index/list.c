#include "engine/index/list.h"

/* One before document 0, in unsigned arithmetic. */
#define BEFORE_FIRST UINT32_MAX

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
        engine_store(at, (uint64_t)ceil(greatest * ENGINE_WEIGHT_STEPS), 2);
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
    if (engine_list_skip_count(writer->count) == 0)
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
    g_autoptr(GString) skips = engine_list_skip_count(count) > 0 ? g_string_new(NULL) : NULL;
    for (uint32_t first = 0; first < count; first += ENGINE_BLOCK_POSTINGS)
        engine_list_add_block(&writer, postings + first, MIN(ENGINE_BLOCK_POSTINGS, count - first),
                              out, skips);
    if (skips)
        g_string_append_len(out, skips->str, (gssize)skips->len);
}

void engine_cursor_open(EngineCursor *cursor, const EngineList *list, uint32_t block)
{
    EngineSkip before = {.last_document = BEFORE_FIRST};
    if (block > 0)
        before = engine_skip_at(list->bytes + engine_list_skips_byte(list), block - 1);
    *cursor = (EngineCursor){
        .count = list->count,
        .gaps = engine_golomb_for(MAX(list->count, 1), list->among),
        .reader.bytes = list->bytes,
    };
    engine_cursor_jump(cursor, block, before);
}
