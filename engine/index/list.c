#include "engine/index/list.h"

const char *const engine_codec_names[] = {
    [ENGINE_CODEC_ELIAS_FANO] = "elias-fano",
    [ENGINE_CODEC_GOLOMB] = "golomb",
    [ENGINE_CODECS] = NULL,
};

const EngineBlockCodec *const engine_codecs[ENGINE_CODECS] = {
    [ENGINE_CODEC_ELIAS_FANO] = &engine_elias_fano_codec,
    [ENGINE_CODEC_GOLOMB] = &engine_golomb_codec,
};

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
    return (EngineListWriter){documents, shard, .count = count};
}

void engine_list_add_block(EngineListWriter *writer, const EnginePosting *postings, uint32_t count,
                           GString *blocks, GString *skips)
{
    bool has_skips = engine_list_skip_count(writer->count) > 0;
    uint32_t among = engine_shard_size(writer->shard, writer->documents->count);
    uint32_t last = postings[count - 1].document;
    EngineBlock block = {
        .count = count,
        .first = writer->next,
        .span = has_skips ? last + 1 - writer->next : among,
        .list_count = writer->count,
        .list_among = among,
    };
    size_t start = blocks->len;
    EngineBitWriter bits = {.out = blocks};
    engine_put_bits(&bits, writer->codec, ENGINE_CODEC_BITS);
    engine_codecs[writer->codec]->encode(&bits, &block, postings);
    writer->next = last + 1;
    writer->size_bytes += (uint32_t)(blocks->len - start);
    if (!has_skips)
        return;
    engine_append(skips, last, 4);
    engine_append(skips, writer->size_bytes, 4);
    engine_append(skips, 0, 4);
    store_maxima(skips->str + skips->len - 4, postings, count, writer->documents, writer->shard);
}

void engine_list_add_all(EngineListWriter *writer, const EnginePosting *postings, GString *out)
{
    uint32_t count = writer->count;
    g_autoptr(GString) skips = engine_list_skip_count(count) > 0 ? g_string_new(NULL) : NULL;
    for (uint32_t first = 0; first < count; first += ENGINE_BLOCK_POSTINGS)
        engine_list_add_block(writer, postings + first, MIN(ENGINE_BLOCK_POSTINGS, count - first),
                              out, skips);
    if (skips)
        g_string_append_len(out, skips->str, (gssize)skips->len);
}

bool engine_list_check(const EngineList *list)
{
    uint32_t skip_count = engine_list_skip_count(list->count), last = 0;
    if (list->count == 0 || list->count > list->among || list->size_bytes > UINT32_MAX ||
        list->size_bytes <= (size_t)skip_count * ENGINE_SKIP_BYTES)
        return false;
    size_t left_bytes = engine_list_skips_byte(list);
    for (uint32_t number = 0; number < MAX(skip_count, 1); number++) {
        EngineBlock block = engine_list_block(list, number);
        if (block.size_bytes == 0 || block.size_bytes > left_bytes || block.span < block.count ||
            block.span > list->among - block.first ||
            !engine_codecs[engine_codec_of(block.bytes)]->check(&block, &last) ||
            (skip_count > 0 && last + 1 != block.first + block.span))
            return false;
        left_bytes -= block.size_bytes;
    }
    return left_bytes == 0;
}

void engine_cursor_open(EngineCursor *cursor, const EngineList *list, uint32_t block)
{
    cursor->list = *list;
    cursor->position = block * ENGINE_BLOCK_POSTINGS;
    engine_cursor_next(cursor);
}

void engine_cursor_next(EngineCursor *cursor)
{
    if (cursor->position >= cursor->list.count) {
        cursor->posting = (EnginePosting){.document = ENGINE_DOCUMENT_END};
        return;
    }
    if (cursor->position % ENGINE_BLOCK_POSTINGS == 0) {
        EngineBlock block =
            engine_list_block(&cursor->list, cursor->position / ENGINE_BLOCK_POSTINGS);
        engine_codecs[engine_codec_of(block.bytes)]->decode(&block, cursor->decoded);
    }
    cursor->posting = cursor->decoded[cursor->position++ % ENGINE_BLOCK_POSTINGS];
}
