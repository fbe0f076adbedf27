#include "models/scale/predict.h"

#include "models/scale/steps.h"
#include "models/scale/terms.h"

/* More would add time and little else: parts that small have nothing to prune. */
enum { MOST_PARTS_PROBED = 64 };

struct ModelPredictor {
    EngineSearchOptions options;
    double documents, factor;
    bool picks; /* as in ModelList */
    ModelRarity rarity;
    SimRandom random;
    ModelProber prober;
    ModelGrowth growth[MODEL_MEASURES];
    ModelShrinkage shrinkage[MODEL_MEASURES]; /* from the prober's parts to the collection */
};

static uint32_t reduce(double count, double ratio)
{
    return (uint32_t)CLAMP(round(count / ratio), 1, ENGINE_MAX_K);
}

/* Pruning goes by the score of the last of the `top`, so a tenth of the documents searched for a
 * tenth as many results prune much as the whole does. What that leaves out, and whatever lies
 * beyond one result, comes from the fitted growth. */
static void plan_probes(ModelPredictor *predictor, const EngineIndex *index,
                        const EngineQueryLog *log, size_t budget_bytes)
{
    const EngineSearchOptions *options = &predictor->options;
    /* A searcher prunes by its own partition's scores, and a ranker by the whole collection's. */
    double samples =
        predictor->factor / (options->protocol == ENGINE_PROTOCOL_MERGE ? options->p : 1);
    uint32_t parts = (uint32_t)MIN(ceil(1 / samples), ENGINE_MAX_PARTITIONS);
    double ratio = samples * parts;
    uint32_t top = reduce(options->top, MAX(ratio, 1));
    uint32_t piece = reduce((double)model_first_piece(options) * options->p, MAX(ratio, 1));
    predictor->prober = model_prober(index, *options, parts, top, piece, budget_bytes);

    if (options->filter.insert > 0) { /* tighter thresholds take the place of the exponents */
        model_growth_fit_shares(&predictor->prober, log, predictor->growth);
        predictor->prober.options.filter = model_growth_filter(&predictor->prober, log, ratio);
        for (ModelMeasure measure = 0; measure < MODEL_MEASURES; measure++)
            predictor->shrinkage[measure] = (ModelShrinkage){.light = 1, .tail = 1};
        return;
    }
    model_growth_fit(&predictor->prober, log, ratio, predictor->growth);
    for (ModelMeasure measure = 0; measure < MODEL_MEASURES; measure++)
        predictor->shrinkage[measure] =
            model_shrinkage(&predictor->growth[measure], ratio, (double)options->top / top);
}

ModelPredictor *model_predictor_new(const EngineIndex *index, const EngineQueryLog *log,
                                    const EngineSearchOptions *options, double documents,
                                    size_t budget_bytes)
{
    ModelPredictor *predictor = g_new(ModelPredictor, 1);
    *predictor = (ModelPredictor){
        .options = *options,
        .documents = documents,
        .factor = documents / engine_index_summary(index)->documents,
        .picks = engine_codecs[engine_index_codec(index)]->find != NULL,
        .rarity = model_rarity_fit(index, log, options->match),
        .random = sim_random_stream(0, 0, "scaled lists"),
    };
    plan_probes(predictor, index, log, budget_bytes);
    return predictor;
}

void model_predictor_free(ModelPredictor *predictor)
{
    model_prober_clear(&predictor->prober);
    g_free(predictor);
}

size_t model_predictor_kept_bytes(const ModelPredictor *predictor)
{
    return engine_shards_kept_bytes(predictor->prober.shards);
}

static void add_term(const ModelPredictor *predictor, ModelPrediction *prediction,
                     const ModelQueryTerm *found)
{
    int64_t key = found->hash;
    ModelPredictedTerm term = {.random = sim_random_keyed(&predictor->random, &key, 1),
                               .later_share = 1};
    /* One that the sample lacks is numbered after all that it has. */
    term.list = found->term.documents > 0 ? found->term.number : (UINT64_C(1) << 32) + found->hash;
    term.undealt = model_whole_postings(predictor->rarity, found->term.documents, predictor->factor,
                                        &term.random);
    term.undealt = MIN(term.undealt, predictor->documents);
    /* Until a probe meets the list: a Golomb code takes about 1.5 bits more than the logarithm of
     * the mean gap, and a rare term's frequency about as many again. */
    term.posting_bytes = (log2(predictor->documents / MAX(term.undealt, 1)) + 3) / 8;
    prediction->lists[prediction->count] =
        (ModelList){.needed = found->needed, .picks = predictor->picks};
    prediction->terms[prediction->count++] = term;
}

/* The partial score of the rarest term that the sample lacks and the collection has, or 0. */
static double best_of_newcomers(const ModelPredictor *predictor, const ModelPrediction *prediction,
                                const ModelQueryTerm *found)
{
    EngineRanking ranking = predictor->options.ranking;
    double best = 0, squares = 0;
    for (size_t i = 0; i < prediction->count; i++) {
        if (prediction->terms[i].undealt == 0)
            continue;
        double spacing = MIN(predictor->documents / prediction->terms[i].undealt, UINT32_MAX);
        double weight = found[i].mentions * engine_term_weight(ranking, 1, (uint32_t)spacing);
        if (found[i].term.documents == 0)
            best = MAX(best, weight * engine_frequency_weight(ranking, 1));
        else
            squares += weight * weight;
    }
    return ranking == ENGINE_RANKING_COSINE && squares > 0 ? best / sqrt(squares) : best;
}

static void learn_term(ModelPredictedTerm *term, const EngineTerm *found, const ModelProbe *probe,
                       const EngineQuery *query)
{
    for (uint32_t i = 0; found->documents > 0 && i < query->count; i++) {
        const ModelProbedTerm *probed = &probe->terms[i];
        if (query->terms[i].term.number != found->number)
            continue;
        if (probed->list.postings > 0)
            term->posting_bytes = probed->list.bytes / probed->list.postings;
        if (probed->later > 0)
            term->later_share = probed->later_fetched / probed->later;
    }
}

/* Zero for a single part, which cannot show it. */
static double luck_among(const ModelProbe *probe, uint32_t parts)
{
    double done = probe->done.of[MODEL_FETCHED];
    if (parts == 1 || done == 0)
        return 0;
    double variance = probe->squares * probe->plain.of[MODEL_FETCHED] / (done * done) - 1;
    return variance > 1e-9 ? sqrt(variance * parts / (parts - 1)) : 0;
}

static void learn_from_sample(const ModelPredictor *predictor, ModelPrediction *prediction,
                              const char *text, const ModelQueryTerm *found)
{
    const ModelProber *prober = &predictor->prober;
    g_autoptr(EngineQuery) query = engine_query_new(prober->index, &prober->options, text);
    g_autoptr(EngineSearcher) searcher = engine_searcher_new(prober->shards, query);
    uint32_t parts = MIN(engine_query_occupied_partitions(query), MOST_PARTS_PROBED);
    g_autofree ModelProbe *probe =
        model_probe(searcher, 0, parts, best_of_newcomers(predictor, prediction, found));

    prediction->luck = luck_among(probe, parts);
    prediction->results_per_document = probe->results / probe->documents;
    for (ModelMeasure measure = 0; measure < MODEL_MEASURES; measure++) {
        double done = probe->done.of[measure], plain = probe->plain.of[measure];
        prediction->share.of[measure] = plain > 0 ? done / plain : predictor->growth[measure].share;
        prediction->shrinkage.of[measure] =
            model_shrinkage_at(&predictor->shrinkage[measure], done / parts);
    }
    for (size_t i = 0; i < prediction->count; i++)
        learn_term(&prediction->terms[i], &found[i].term, probe, query);
}

void model_predict(const ModelPredictor *predictor, const char *text, GArray *steps,
                   GArray *extents)
{
    g_autoptr(GArray) terms =
        model_query_terms(predictor->prober.index, text, predictor->options.match);
    const ModelQueryTerm *found = (const void *)terms->data;
    g_autofree ModelPredictedTerm *predicted = g_new(ModelPredictedTerm, terms->len);
    g_autofree ModelList *lists = g_new(ModelList, terms->len);
    ModelPrediction prediction = {
        .options = predictor->options,
        .documents = predictor->documents,
        .rounding = sim_random_keyed(&predictor->random, &(int64_t){g_str_hash(text)}, 1),
        .extents = extents,
        .terms = predicted,
        .lists = lists,
    };
    for (unsigned i = 0; i < terms->len; i++)
        add_term(predictor, &prediction, &found[i]);
    learn_from_sample(predictor, &prediction, text, found);
    model_prediction_steps(&prediction, steps);
}
