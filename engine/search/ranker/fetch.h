/* The searchers' step of the ranker protocol, and its two messages. A searcher remembers nothing
 * between rounds: the request says all that it needs. */
#pragma once

#include "engine/search/shards.h"

/* The same request goes to every partition that is asked in a round. */
typedef struct {
    uint32_t round;       /* from 0 */
    double least_partial; /* the filter has stopped the lists below this partial score */
} EngineRequest;

typedef struct {
    uint32_t term;         /* its place in the query */
    EnginePosting posting; /* with the collection's number for the document */
} EngineFetched;

/* A partition's reply. Start from zeros, reuse it freely, and clear it at the end. */
typedef struct {
    uint32_t partition;
    double next_partial;     /* of the best posting still unsent, or -1 if the lists have run out */
    EngineFetched *postings; /* term by term */
    size_t count, capacity;
} EnginePieces;

void engine_pieces_clear(EnginePieces *pieces);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EnginePieces, engine_pieces_clear)

/* Replaces `reply` with the round's piece of each of the partition's frequency-sorted lists. */
EngineWork engine_fetch(EngineSearcher *searcher, uint32_t partition, EngineRequest request,
                        EnginePieces *reply);
