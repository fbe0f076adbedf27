#include "models/scale/steps.h"

#include "engine/index/frequency_list.h"
#include "models/scale/pages.h"
#include "models/scale/terms.h"

uint32_t model_first_piece(const EngineSearchOptions *options)
{
    uint32_t K = options->K ? options->K : 2 * options->top;
    return (K + options->p - 1) / options->p;
}

/* Up or down at random, so that small amounts keep their mean. */
static uint64_t round_fairly(ModelPrediction *prediction, double amount)
{
    double whole = floor(amount);
    return (uint64_t)whole + (sim_random_uniform(&prediction->rounding) < amount - whole);
}

static double partition_documents(const ModelPrediction *prediction)
{
    return prediction->documents / prediction->options.p;
}

static void deal_lists(ModelPrediction *prediction, uint32_t partition)
{
    for (size_t i = 0; i < prediction->count; i++) {
        ModelPredictedTerm *term = &prediction->terms[i];
        double postings = model_deal_postings(term->undealt, prediction->options.p - partition,
                                              partition_documents(prediction), &term->random);
        term->undealt -= postings;
        prediction->lists[i].postings = postings;
        prediction->lists[i].bytes = ceil(postings * term->posting_bytes);
    }
}

/* A lognormal factor of mean 1, for how early a partition meets its best documents. */
static double draw_luck(ModelPrediction *prediction)
{
    if (prediction->luck == 0)
        return 1;
    double variance = log1p(prediction->luck * prediction->luck);
    return exp(sqrt(variance) * model_draw_normal(&prediction->rounding) - variance / 2);
}

/* A list of one block gains nothing from the collection's size, so the shrinkage spares that much
 * of each. */
static ModelAmounts prune(ModelPrediction *prediction, ModelAmounts plain)
{
    double first_blocks = 0;
    for (size_t i = 0; i < prediction->count; i++)
        first_blocks += MIN(prediction->lists[i].postings, ENGINE_BLOCK_POSTINGS);
    double spared = MIN(1, first_blocks / plain.of[MODEL_FETCHED]);
    double luck = draw_luck(prediction);
    ModelAmounts work;
    for (ModelMeasure measure = 0; measure < MODEL_MEASURES; measure++)
        work.of[measure] = (measure == MODEL_PAGES ? 1 : luck) * plain.of[measure] *
                           prediction->share.of[measure] *
                           MAX(spared, prediction->shrinkage.of[measure]);
    /* The two shrink by separate fits, but only what is fetched can be ranked. */
    if (prediction->options.protocol == ENGINE_PROTOCOL_MERGE)
        work.of[MODEL_RANKED] = MIN(work.of[MODEL_RANKED], work.of[MODEL_FETCHED]);
    return work;
}

/* How many results the partition returns. Where the sample shows no match, the terms may still
 * meet by chance. */
static double count_results(const ModelPrediction *prediction)
{
    double documents = partition_documents(prediction), with_all = 1, with_none = 1;
    for (size_t i = 0; i < prediction->count; i++) {
        double density = MIN(1, prediction->lists[i].postings / documents);
        with_all *= density;
        with_none *= 1 - density;
    }
    double share = prediction->options.match == ENGINE_MATCH_ANY
                       ? 1 - with_none
                       : MAX(prediction->results_per_document, with_all);
    return MIN(prediction->options.top, share * documents);
}

/* The extents so far. */
static unsigned count_listed(const ModelPrediction *prediction)
{
    return prediction->extents ? prediction->extents->len : 0;
}

static void predict_merge(ModelPrediction *prediction, uint32_t partition, ModelAmounts work,
                          GArray *steps)
{
    uint64_t fetched = round_fairly(prediction, MAX(1, work.of[MODEL_FETCHED]));
    uint64_t results = round_fairly(prediction, count_results(prediction));
    uint64_t ranked = round_fairly(prediction, work.of[MODEL_RANKED]);
    double pages = MAX(work.of[MODEL_PAGES], ceil(work.of[MODEL_BYTES] / ENGINE_PAGE_BYTES));
    EngineStep step = {{partition, 0},
                       {.fetched = fetched,
                        .ranked = ranked,
                        .bytes = (uint64_t)ceil(work.of[MODEL_BYTES]),
                        .pages = round_fairly(prediction, pages),
                        .words = 2 * MIN(results, fetched)},
                       .extents = 0};
    unsigned listed = count_listed(prediction);
    if (prediction->extents)
        model_prediction_list_pages(prediction, partition, step.work.pages);
    step.extents = count_listed(prediction) - listed;
    g_array_append_val(steps, step);
}

/* Shortens each list to what the filter lets through. Returns their total. */
static double filter_lists(ModelPrediction *prediction)
{
    double total = 0, shrinkage = prediction->shrinkage.of[MODEL_FETCHED];
    for (size_t i = 0; i < prediction->count; i++) {
        double *postings = &prediction->lists[i].postings;
        double first = MIN(*postings, model_first_piece(&prediction->options));
        double share = MIN(1, prediction->terms[i].later_share * shrinkage);
        *postings = first + (double)round_fairly(prediction, (*postings - first) * share);
        total += *postings;
    }
    return total;
}

/* A piece behind the first block is found through the table that ends the list. */
static void touch_offset(EngineFootprint *footprint, double list_bytes, double posting_bytes,
                         double start)
{
    if (start < ENGINE_FREQUENCY_BLOCK_POSTINGS)
        return;
    double blocks_left =
        ceil((list_bytes / posting_bytes - start) / ENGINE_FREQUENCY_BLOCK_POSTINGS);
    uint64_t byte = (uint64_t)MAX(0, list_bytes - blocks_left * ENGINE_FREQUENCY_OFFSET_BYTES);
    engine_footprint_touch(footprint, byte, byte + 1);
}

static EngineWork fetch_pieces(const ModelPrediction *prediction, double start, double piece)
{
    EngineWork work = {0};
    for (size_t i = 0; i < prediction->count; i++) {
        double end = MIN(start + piece, prediction->lists[i].postings);
        if (end <= start)
            continue;
        uint64_t start_byte = (uint64_t)ceil(start * prediction->terms[i].posting_bytes);
        uint64_t end_byte = (uint64_t)ceil(end * prediction->terms[i].posting_bytes);
        work.fetched += (uint64_t)(end - start);
        work.bytes += end_byte - start_byte;
        EngineFootprint footprint = {.extents = prediction->extents,
                                     .list = prediction->terms[i].list};
        engine_footprint_touch(&footprint, start_byte, MAX(end_byte, start_byte + 1));
        touch_offset(&footprint, prediction->lists[i].bytes, prediction->terms[i].posting_bytes,
                     start);
        work.pages += footprint.pages;
    }
    work.words = 2 * work.fetched;
    return work;
}

/* The rounds follow from the lists' lengths, as they do in the engine. */
static void predict_ranker(ModelPrediction *prediction, uint32_t partition, ModelAmounts work,
                           GArray *steps)
{
    const EngineSearchOptions *options = &prediction->options;
    double ranked_share = MIN(1, work.of[MODEL_RANKED] / filter_lists(prediction));
    double start = 0, piece = model_first_piece(options);
    for (uint32_t round = 0;; round++) {
        unsigned listed = count_listed(prediction);
        EngineWork fetching = fetch_pieces(prediction, start, piece);
        EngineStep step = {{partition, round}, fetching, count_listed(prediction) - listed};
        if (step.work.fetched == 0)
            return;
        step.work.ranked = round_fairly(prediction, ranked_share * (double)step.work.fetched);
        g_array_append_val(steps, step);
        start += piece;
        piece *= options->fixed_pieces ? 1 : 2;
    }
}

void model_prediction_steps(ModelPrediction *prediction, GArray *steps)
{
    const EngineSearchOptions *options = &prediction->options;
    for (uint32_t partition = 0; partition < options->p; partition++) {
        deal_lists(prediction, partition);
        ModelAmounts plain = model_plain_work(options, prediction->lists, prediction->count);
        if (plain.of[MODEL_FETCHED] == 0)
            continue;
        if (options->protocol == ENGINE_PROTOCOL_MERGE)
            predict_merge(prediction, partition, prune(prediction, plain), steps);
        else
            predict_ranker(prediction, partition, prune(prediction, plain), steps);
    }
}
