#include "engine/search/ranker/fetch.h"

#include "engine/index/frequency_list.h"
#include "engine/search/footprint.h"

enum { MOST_DOUBLINGS = 32 }; /* by when any list has ended */

void engine_pieces_clear(EnginePieces *pieces)
{
    g_free(pieces->postings);
    *pieces = (EnginePieces){0};
}

static void reserve(EnginePieces *pieces, size_t more)
{
    if (pieces->count + more <= pieces->capacity)
        return;
    pieces->capacity = 2 * (pieces->count + more);
    pieces->postings = g_renew(EngineFetched, pieces->postings, pieces->capacity);
}

/* How many postings of a list come before the round's piece. */
static uint64_t piece_start(const EngineSearchOptions *options, uint64_t round)
{
    uint32_t K = options->K ? options->K : 2 * options->top;
    uint64_t first_piece = (K + options->p - 1) / options->p;
    if (options->fixed_pieces)
        return first_piece * round;
    return first_piece * ((UINT64_C(1) << MIN(round, MOST_DOUBLINGS)) - 1);
}

static void fetch_piece(const EngineSearcher *searcher, uint32_t term, const EngineList *list,
                        uint32_t start, uint32_t end, double least_partial, EnginePieces *reply,
                        EngineWork *work)
{
    const EngineQuery *query = engine_searcher_query(searcher);
    EngineShard shard = {reply->partition, query->options.p};
    EngineFrequencyCursor cursor;
    engine_frequency_cursor_open(&cursor, list, start);
    uint64_t start_bit = cursor.start_bit;
    size_t passed_bytes = engine_frequency_cursor_passed_bytes(&cursor);
    reserve(reply, end - start);

    while (cursor.position < list->count) {
        uint32_t frequency = cursor.frequency;
        double partial = engine_query_partial_score(query, term, frequency);
        if (cursor.position == end || partial < least_partial) {
            reply->next_partial = MAX(reply->next_partial, partial);
            break;
        }
        uint32_t documents[ENGINE_FREQUENCY_BLOCK_POSTINGS];
        uint32_t count = engine_frequency_cursor_read(&cursor, end, documents);
        EngineFetched *out = reply->postings + reply->count;
        for (uint32_t i = 0; i < count; i++)
            out[i] = (EngineFetched){term, {engine_shard_document(shard, documents[i]), frequency}};
        reply->count += count;
    }
    if (cursor.position > start) {
        work->bytes += engine_frequency_cursor_passed_bytes(&cursor) - passed_bytes;
        EngineFootprint footprint = engine_searcher_footprint(searcher, term);
        engine_footprint_touch(&footprint, start_bit / 8, (cursor.start_bit + 7) / 8);
        size_t offset_byte = engine_frequency_list_offset_byte(list, start);
        if (offset_byte > 0)
            engine_footprint_touch(&footprint, offset_byte,
                                   offset_byte + ENGINE_FREQUENCY_OFFSET_BYTES);
        work->pages += footprint.pages;
    }
}

EngineWork engine_fetch(EngineSearcher *searcher, uint32_t partition, EngineRequest request,
                        EnginePieces *reply)
{
    const EngineQuery *query = engine_searcher_query(searcher);
    g_assert(query->options.protocol == ENGINE_PROTOCOL_RANKER);
    reply->partition = partition;
    reply->next_partial = -1;
    reply->count = 0;

    EngineWork work = {0};
    uint64_t start = piece_start(&query->options, request.round);
    uint64_t end = piece_start(&query->options, request.round + UINT64_C(1));
    const EngineList *lists = engine_searcher_lists(searcher, partition);
    for (uint32_t term = 0; lists && term < query->count; term++) {
        const EngineList *list = &lists[term];
        if (start < list->count)
            fetch_piece(searcher, term, list, (uint32_t)start, (uint32_t)MIN(end, list->count),
                        request.least_partial, reply, &work);
    }
    work.fetched = reply->count;
    work.words = 2 * work.fetched;
    return work;
}
