#include "engine/search/search.h"

#include "engine/search/merge/merge.h"
#include "engine/search/ranker/ranker.h"

/* The receiving side of either protocol, with the searchers that it calls. */
typedef struct {
    const EngineQuery *query;
    EngineSearcher *searcher;
    GArray *asked;        /* the partitions of the current round */
    EngineRanker *ranker; /* NULL in the merge protocol */
    EnginePieces pieces;
    EngineHits *heap, *hits;
} Exchange;

static Exchange exchange_start(EngineShards *shards, const EngineQuery *query)
{
    bool merges = query->options.protocol == ENGINE_PROTOCOL_MERGE;
    return (Exchange){
        .query = query,
        .searcher = engine_searcher_new(shards, query),
        .asked = g_array_new(false, false, sizeof(uint32_t)),
        .ranker = merges ? NULL : engine_ranker_new(query),
        .heap = merges ? engine_hits_new() : NULL,
        .hits = merges ? engine_hits_new() : NULL,
    };
}

static EngineWork exchange_ask(Exchange *exchange, EngineReply reply)
{
    if (exchange->ranker) {
        EngineRequest request = engine_ranker_request(exchange->ranker);
        request.round = reply.round;
        EngineWork work =
            engine_fetch(exchange->searcher, reply.partition, request, &exchange->pieces);
        work.ranked = engine_ranker_rank(exchange->ranker, &exchange->pieces);
        return work;
    }
    if (reply.round > 0)
        return (EngineWork){0};
    EngineWork work = engine_merge_rank(exchange->searcher, reply.partition, exchange->hits);
    engine_merge_take(exchange->query, exchange->heap, exchange->hits);
    return work;
}

static void exchange_end_round(Exchange *exchange)
{
    if (exchange->ranker)
        engine_ranker_end_round(exchange->ranker, exchange->asked);
    else
        g_array_set_size(exchange->asked, 0);
}

static EngineHits *exchange_finish(Exchange *exchange)
{
    EngineHits *answer = exchange->heap;
    if (exchange->ranker) {
        answer = engine_ranker_answer(exchange->ranker);
        engine_ranker_free(exchange->ranker);
        engine_pieces_clear(&exchange->pieces);
    } else {
        engine_top_sort(answer);
        g_array_unref(exchange->hits);
    }
    g_array_unref(exchange->asked);
    engine_searcher_free(exchange->searcher);
    return answer;
}

EngineHits *engine_search(EngineShards *shards, const EngineQuery *query, GArray *steps)
{
    return engine_search_paged(shards, query, steps, NULL);
}

EngineHits *engine_search_paged(EngineShards *shards, const EngineQuery *query, GArray *steps,
                                GArray *extents)
{
    Exchange exchange = exchange_start(shards, query);
    engine_searcher_list_pages(exchange.searcher, extents);
    g_array_set_size(exchange.asked, query->count ? engine_query_occupied_partitions(query) : 0);
    for (uint32_t partition = 0; partition < exchange.asked->len; partition++)
        g_array_index(exchange.asked, uint32_t, partition) = partition;

    for (uint32_t round = 0; exchange.asked->len > 0; round++) {
        for (unsigned i = 0; i < exchange.asked->len; i++) {
            EngineStep step = {.reply = {g_array_index(exchange.asked, uint32_t, i), round}};
            unsigned listed = extents ? extents->len : 0;
            step.work = exchange_ask(&exchange, step.reply);
            step.extents = extents ? extents->len - listed : 0;
            if (steps && step.work.fetched > 0)
                g_array_append_val(steps, step);
        }
        exchange_end_round(&exchange);
    }
    return exchange_finish(&exchange);
}

static int by_round_then_partition(const void *first, const void *second)
{
    const EngineReply *a = first, *b = second;
    if (a->round != b->round)
        return a->round < b->round ? -1 : 1;
    return (a->partition > b->partition) - (a->partition < b->partition);
}

EngineHits *engine_search_from(EngineShards *shards, const EngineQuery *query,
                               const EngineReply *replies, size_t count)
{
    g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(EngineReply));
    g_array_append_vals(sorted, replies, (unsigned)count);
    g_array_sort(sorted, by_round_then_partition);

    Exchange exchange = exchange_start(shards, query);
    for (unsigned i = 0; i < sorted->len; i++) {
        const EngineReply *reply = &g_array_index(sorted, EngineReply, i);
        bool repeated = i > 0 && by_round_then_partition(reply - 1, reply) == 0;
        if (i > 0 && reply[-1].round != reply->round)
            exchange_end_round(&exchange);
        if (!repeated && reply->partition < query->options.p)
            exchange_ask(&exchange, *reply);
    }
    return exchange_finish(&exchange);
}
