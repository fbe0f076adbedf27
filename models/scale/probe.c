#include "models/scale/probe.h"

#include "engine/search/merge/merge.h"
#include "engine/search/ranker/ranker.h"

/* For a list in document order that is not empty. */
static bool can_pick(const EngineList *list)
{
    return engine_codecs[engine_codec_of(list->bytes)]->find != NULL;
}

/* The share of a list's blocks that `seeks` to random places enter. Opening it enters the first. */
static double share_entered(double postings, double seeks)
{
    double first = MIN(1, ENGINE_BLOCK_POSTINGS / postings);
    return first - (1 - first) * expm1(-seeks * first);
}

ModelAmounts model_plain_work(const EngineSearchOptions *options, const ModelList *lists,
                              size_t count)
{
    double shortest = INFINITY; /* of the lists that every match needs */
    for (const ModelList *list = lists; list < lists + count; list++)
        shortest = list->needed ? MIN(shortest, list->postings) : shortest;
    ModelAmounts plain = {0};
    if (shortest == 0)
        return plain;

    bool merges = options->protocol == ENGINE_PROTOCOL_MERGE;
    bool skips = merges && options->algorithm != ENGINE_ALGORITHM_EXHAUSTIVE;
    double seeks = skips ? shortest : INFINITY, matches = skips || !merges ? shortest : INFINITY;
    for (const ModelList *list = lists; list < lists + count; list++) {
        if (list->postings == 0)
            continue;
        double entered = share_entered(list->postings, seeks);
        double pages = ceil(list->bytes / ENGINE_PAGE_BYTES);
        plain.of[MODEL_FETCHED] +=
            list->picks ? MIN(list->postings, 1 + seeks) : entered * list->postings;
        plain.of[MODEL_RANKED] += MIN(list->postings, matches);
        plain.of[MODEL_BYTES] += entered * list->bytes;
        plain.of[MODEL_PAGES] += MAX(1, -pages * expm1(-seeks / pages));
    }
    return plain;
}

ModelProber model_prober(const EngineIndex *index, EngineSearchOptions options, uint32_t parts,
                         uint32_t top, uint32_t piece, size_t budget_bytes)
{
    options.p = parts;
    options.top = top;
    /* Unfiltered, any pieces fetch and rank the same postings, and doubling takes few rounds. */
    options.fixed_pieces &= options.filter.insert > 0;
    options.K = (uint32_t)MIN((uint64_t)piece * parts, UINT32_MAX / 2);
    return (ModelProber){index, options, engine_shards_new(index, &options, budget_bytes)};
}

void model_prober_clear(ModelProber *prober)
{
    g_clear_pointer(&prober->shards, engine_shards_free);
}

static void add_work(ModelProbe *probe, EngineWork work)
{
    probe->done.of[MODEL_FETCHED] += (double)work.fetched;
    probe->done.of[MODEL_RANKED] += (double)work.ranked;
    probe->done.of[MODEL_BYTES] += (double)work.bytes;
    probe->done.of[MODEL_PAGES] += (double)work.pages;
}

/* Returns the postings of their plain work. */
static double add_lists(ModelProbe *probe, const EngineQuery *query, const EngineList *lists)
{
    uint32_t first_piece = query->options.K / query->options.p;
    g_autofree ModelList *lengths = g_new(ModelList, query->count);
    for (uint32_t i = 0; i < query->count; i++) {
        lengths[i] = (ModelList){lists[i].count, (double)lists[i].size_bytes,
                                 .needed = query->terms[i].needed};
        lengths[i].picks = query->options.protocol == ENGINE_PROTOCOL_MERGE && lists[i].count > 0 &&
                           can_pick(&lists[i]);
        probe->terms[i].list.postings += lengths[i].postings;
        probe->terms[i].list.bytes += lengths[i].bytes;
        probe->terms[i].later += lists[i].count - MIN(lists[i].count, first_piece);
    }
    ModelAmounts plain = model_plain_work(&query->options, lengths, query->count);
    for (ModelMeasure measure = 0; measure < MODEL_MEASURES; measure++)
        probe->plain.of[measure] += plain.of[measure];
    return plain.of[MODEL_FETCHED];
}

static void probe_merge(ModelProbe *probe, EngineSearcher *searcher, uint32_t part, double plain)
{
    g_autoptr(EngineHits) reply = engine_hits_new();
    EngineWork work = engine_merge_rank(searcher, part, reply);
    add_work(probe, work);
    probe->squares += (double)work.fetched * (double)work.fetched / plain;
    probe->results += reply->len;
}

EngineFilter model_filter_tighten(EngineFilter filter, double factor)
{
    return (EngineFilter){MIN(1, factor * filter.insert), MIN(1, factor * filter.add)};
}

static ModelProbe *new_probe(const EngineQuery *query)
{
    return g_malloc0(sizeof(ModelProbe) + query->count * sizeof(ModelProbedTerm));
}

/* The part has a ranker to itself, so that the filter's thresholds are those of its size. Returns
 * the last threshold for fetching. */
static double run_ranker(ModelProbe *probe, EngineSearcher *searcher, uint32_t part,
                         EngineFilter filter)
{
    const EngineQuery *query = engine_searcher_query(searcher);
    g_autofree EngineQuery *view =
        g_memdup2(query, sizeof *query + query->count * sizeof *query->terms);
    view->options.filter = filter;
    g_autoptr(EngineRanker) ranker = engine_ranker_new(view);
    g_autoptr(GArray) asked = g_array_new(false, false, sizeof(uint32_t));
    g_auto(EnginePieces) pieces = {0};
    do {
        EngineRequest request = engine_ranker_request(ranker);
        EngineWork work = engine_fetch(searcher, part, request, &pieces);
        work.ranked = engine_ranker_rank(ranker, &pieces);
        add_work(probe, work);
        for (size_t i = 0; request.round > 0 && i < pieces.count; i++)
            probe->terms[pieces.postings[i].term].later_fetched++;
        engine_ranker_end_round(ranker, asked);
    } while (asked->len > 0);
    return engine_ranker_request(ranker).least_partial;
}

static void probe_ranker(ModelProbe *probe, EngineSearcher *searcher, uint32_t part,
                         double least_best)
{
    const EngineQuery *query = engine_searcher_query(searcher);
    EngineFilter filter = query->options.filter;
    if (least_best > 0 && filter.insert > 0) {
        /* A trial shows the best score, through a threshold that must not be zero. */
        g_autofree ModelProbe *trial = new_probe(query);
        filter.add = MAX(filter.add, 1e-12 * filter.insert);
        double best = run_ranker(trial, searcher, part, filter) / filter.add;
        if (best > 0 && best < least_best)
            filter = model_filter_tighten(filter, least_best / best);
    }
    run_ranker(probe, searcher, part, filter);
}

ModelProbe *model_probe(EngineSearcher *searcher, uint32_t first, uint32_t count, double least_best)
{
    const EngineQuery *query = engine_searcher_query(searcher);
    ModelProbe *probe = new_probe(query);
    for (uint32_t part = first; part < first + count; part++) {
        EngineShard shard = {part, query->options.p};
        probe->documents += engine_shard_size(shard, query->documents->count);
        const EngineList *lists = engine_searcher_lists(searcher, part);
        if (!lists)
            continue;
        double plain = add_lists(probe, query, lists);
        if (query->options.protocol == ENGINE_PROTOCOL_MERGE)
            probe_merge(probe, searcher, part, plain);
        else
            probe_ranker(probe, searcher, part, least_best);
    }
    return probe;
}
