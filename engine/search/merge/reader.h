/* A cursor that can skip and bound, and that keeps account of what it reads. Postings are decoded
 * from the start of a block only as far as they are wanted. Skip entries are read in order, and
 * only once something asks for them. Documents have the shard's numbers. */
#pragma once

#include "engine/search/footprint.h"
#include "engine/search/query.h"

typedef struct {
    EngineCursor cursor; /* callers may step it with engine_cursor_next */
    uint32_t term;

    /* The block that was last aimed at. Past the list's end it ends at ENGINE_DOCUMENT_END. */
    uint32_t block, block_last;
    uint32_t block_steps;

    const uint8_t *skips;
    uint32_t skip_count, skips_read;
    EngineRanking ranking;
    double score_per_step;

    /* Where the cursor last jumped to. What it has decoded since is not yet in `work`. */
    uint32_t landing_position;
    uint64_t landing_byte;
    EngineWork work;
    EngineFootprint footprint;
} EngineReader;

/* Opens on the first posting of `list`, which is that of the query's `term`. */
void engine_reader_open(EngineReader *reader, const EngineList *list, const EngineQuery *query,
                        uint32_t term);
/* The postings, bytes and pages that were read. */
EngineWork engine_reader_close(EngineReader *reader);

static inline uint32_t engine_reader_document(const EngineReader *reader)
{
    return reader->cursor.posting.document;
}

void engine_reader_aim_further(EngineReader *reader, uint32_t target);
void engine_reader_seek_further(EngineReader *reader, uint32_t target);

/* Aims at the block that would hold `target`, without decoding. No later call on this reader may
 * name an earlier document. */
static inline void engine_reader_aim(EngineReader *reader, uint32_t target)
{
    if (reader->block_last < target || reader->skips_read == 0)
        engine_reader_aim_further(reader, target);
}

/* Moves to the first document from `target` on, or to ENGINE_DOCUMENT_END, and returns it. */
static inline uint32_t engine_reader_seek(EngineReader *reader, uint32_t target)
{
    if (engine_reader_document(reader) < target)
        engine_reader_seek_further(reader, target);
    return engine_reader_document(reader);
}

/* No posting of the block that is aimed at scores more. */
static inline EngineScore engine_reader_block_bound(const EngineReader *reader)
{
    return (EngineScore)(reader->score_per_step * reader->block_steps);
}

/* The same for the blocks from that one to the one that would hold `last`. */
EngineScore engine_reader_bound_until(EngineReader *reader, uint32_t last);

/* The last document of the block that lies `blocks` after the one that is aimed at, or
 * ENGINE_DOCUMENT_END if there is none. */
uint32_t engine_reader_look_ahead(EngineReader *reader, uint32_t blocks);
