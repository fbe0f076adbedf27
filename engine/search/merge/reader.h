/* A cursor that can skip and bound, and that keeps account of what it reads. It reads skip entries
 * in order, and only the blocks that it stops in. There it picks single postings out, if the codec
 * can, until it is worth decoding them all. Documents have the shard's numbers. */
#pragma once

#include "engine/search/footprint.h"
#include "engine/search/query.h"

typedef struct {
    uint32_t document; /* that it stands on, or ENGINE_DOCUMENT_END */
    uint32_t term;

    /* The block that was last aimed at. Past the list's end it ends at ENGINE_DOCUMENT_END. */
    uint32_t aimed, aimed_last, aimed_steps;

    EngineList list;
    const uint8_t *skips;
    uint32_t skip_count, skips_read;
    EngineRanking ranking;
    double score_per_step;
    EngineWork work;
    EngineFootprint footprint;

    /* The block that it stands in. */
    EngineBlock block;
    const EngineBlockCodec *codec;
    uint32_t number, place;
    uint32_t picked; /* postings that were read singly */
    bool is_decoded;
    EnginePosting decoded[ENGINE_BLOCK_POSTINGS + 1]; /* ending with ENGINE_DOCUMENT_END */
} EngineReader;

/* Opens on the first posting of `list`, which is that of the query's `term`. */
void engine_reader_open(EngineReader *reader, const EngineList *list, const EngineQuery *query,
                        uint32_t term, EngineFootprint footprint);
/* The postings, bytes and pages that were read. */
EngineWork engine_reader_close(EngineReader *reader);

void engine_reader_aim_further(EngineReader *reader, uint32_t target);
void engine_reader_seek_further(EngineReader *reader, uint32_t target);

/* Aims at the block that would hold `target`, without decoding. No later call on this reader may
 * name an earlier document. */
static inline void engine_reader_aim(EngineReader *reader, uint32_t target)
{
    if (reader->aimed_last < target)
        engine_reader_aim_further(reader, target);
}

/* Moves to the first document from `target` on, or to ENGINE_DOCUMENT_END, and returns it. */
static inline uint32_t engine_reader_seek(EngineReader *reader, uint32_t target)
{
    if (reader->document < target)
        engine_reader_seek_further(reader, target);
    return reader->document;
}

/* The posting that it stands on. */
static inline EnginePosting engine_reader_posting(const EngineReader *reader)
{
    if (reader->is_decoded)
        return reader->decoded[reader->place];
    return (EnginePosting){reader->document,
                           reader->codec->frequency_at(&reader->block, reader->place)};
}

/* That posting and the rest of its block, then ENGINE_DOCUMENT_END. The reader stays where it is,
 * which is not at the end. */
const EnginePosting *engine_reader_rest_of_block(EngineReader *reader);

/* No posting of the block that is aimed at scores more. */
static inline EngineScore engine_reader_block_bound(const EngineReader *reader)
{
    return (EngineScore)(reader->score_per_step * reader->aimed_steps);
}

/* The same for the blocks from that one to the one that would hold `last`. */
EngineScore engine_reader_bound_until(EngineReader *reader, uint32_t last);

/* The last document of the block that lies `blocks` after the one that is aimed at, or
 * ENGINE_DOCUMENT_END if there is none. */
uint32_t engine_reader_look_ahead(EngineReader *reader, uint32_t blocks);
