#include "models/scale/growth.h"

#include <gsl/gsl_sort_double.h>

enum { COLUMNS = 8, MOST_QUERIES = 2000, TAIL_PERCENT = 2, BUDGET_BYTES = 16 * 1000 * 1000 };

typedef struct {
    ModelAmounts done, plain;
} Outcome;

/* The least that the best partial score will be, once the terms that `part` lacks turn up. */
static double best_of_missing(EngineSearcher *searcher, uint32_t part)
{
    const EngineQuery *query = engine_searcher_query(searcher);
    const EngineList *lists = engine_searcher_lists(searcher, part);
    for (uint32_t i = 0; lists && i < query->scoring; i++) {
        if (lists[i].count == 0)
            return engine_query_partial_score(query, i, 1);
    }
    return 0;
}

/* A row of COLUMNS outcomes for each query: on the parts from 0 up, and round again if there are
 * fewer. So a column's part is inside the same column's part for any prober with larger ones. */
static Outcome *probe_log(const ModelProber *prober, const EngineQueryLog *asked, size_t queries,
                          bool foresee)
{
    Outcome *outcomes = g_new(Outcome, queries * COLUMNS);
    for (size_t i = 0; i < queries; i++) {
        const char *text =
            engine_query_log_at(asked, i * engine_query_log_count(asked) / queries).text;
        g_autoptr(EngineQuery) query = engine_query_new(prober->index, &prober->options, text);
        g_autoptr(EngineSearcher) searcher = engine_searcher_new(prober->shards, query);
        Outcome *row = outcomes + i * COLUMNS;
        for (uint32_t part = 0; part < COLUMNS; part++) {
            if (part >= prober->options.p) {
                row[part] = row[part - prober->options.p];
                continue;
            }
            g_autofree ModelProbe *probe =
                model_probe(searcher, part, 1, foresee ? best_of_missing(searcher, part) : 0);
            row[part] = (Outcome){probe->done, probe->plain};
        }
    }
    return outcomes;
}

static double share_of(const Outcome *outcomes, size_t count, ModelMeasure measure)
{
    double done = 0, plain = 0;
    for (size_t i = 0; i < count; i++) {
        done += outcomes[i].done.of[measure];
        plain += outcomes[i].plain.of[measure];
    }
    return plain > 0 ? done / plain : 1;
}

typedef struct {
    double mean, tail_mean, tail_start, tailward;
} Level;

/* The work on the `large` parts, if each query did the share that it does on the `probed` ones. */
static Level level_of(const Outcome *probed, const Outcome *large, size_t count,
                      ModelMeasure measure)
{
    double usual = share_of(probed, count, measure), total = 0;
    g_autofree double *work = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        double plain = probed[i].plain.of[measure];
        work[i] =
            large[i].plain.of[measure] * (plain > 0 ? probed[i].done.of[measure] / plain : usual);
        total += work[i];
    }
    Level level = {.mean = total / (double)count};
    gsl_sort(work, 1, count);
    size_t tail = MAX(1, count * TAIL_PERCENT / 100);
    for (size_t i = count - tail; i < count; i++)
        level.tail_mean += work[i] / (double)tail;
    level.tail_start = work[count - tail];
    for (size_t i = 0; i < count && total > 0; i++)
        level.tailward +=
            work[i] / total * (work[i] < level.tail_start ? work[i] / level.tail_start : 1);
    return level;
}

/* How many times smaller the nested parts are. A long step is less noisy, but there is no use in
 * looking further back than ahead, and parts whose lists are a block or two do not prune as larger
 * ones do. */
static uint32_t choose_step(const ModelProber *prober, double ratio)
{
    enum { SMALLEST_PART = 500 };
    double documents = (double)engine_index_summary(prober->index)->documents / prober->options.p;
    if (ratio < 4)
        return 2;
    return ratio < COLUMNS || documents / COLUMNS < SMALLEST_PART ? 4 : COLUMNS;
}

static double exponent(double small, double large, uint32_t step, double most)
{
    return small > 0 && large > 0 ? CLAMP(1 + log(large / small) / log(step), 0, most) : 1;
}

/* Work neither falls as a collection grows, nor outgrows its lists. Only a longer `top` can add a
 * little to its share. */
static ModelExponents exponents(double small, double large, double deep, uint32_t step)
{
    return (ModelExponents){exponent(small, large, step, 1), exponent(small, deep, step, 1.2)};
}

/* One query alone says little: whether a rare term falls early or late in a part decides how much
 * is pruned. So the growth is that of the log's queries together. */
void model_growth_fit(const ModelProber *prober, const EngineQueryLog *asked, double ratio,
                      ModelGrowth growth[static MODEL_MEASURES])
{
    EngineSearchOptions options = prober->options;
    uint32_t step = choose_step(prober, ratio);
    uint32_t parts = options.p, top = options.top, piece = options.K / parts;
    g_auto(ModelProber) small_prober =
        model_prober(prober->index, options, step * parts, top, piece, BUDGET_BYTES);
    g_auto(ModelProber) deep_prober =
        model_prober(prober->index, options, parts, step * top, step * piece, BUDGET_BYTES);
    size_t queries = MIN(engine_query_log_count(asked), MOST_QUERIES), count = queries * COLUMNS;
    g_autofree Outcome *on_small = probe_log(&small_prober, asked, queries, false);
    g_autofree Outcome *on_large = probe_log(prober, asked, queries, false);
    g_autofree Outcome *on_deep = probe_log(&deep_prober, asked, queries, false);
    for (ModelMeasure measure = 0; measure < MODEL_MEASURES; measure++) {
        Level small = level_of(on_small, on_large, count, measure);
        Level large = level_of(on_large, on_large, count, measure);
        Level deep = level_of(on_deep, on_large, count, measure);
        growth[measure] = (ModelGrowth){
            .mean = exponents(small.mean, large.mean, deep.mean, step),
            .tail = exponents(small.tail_mean, large.tail_mean, deep.tail_mean, step),
            .share = share_of(on_large, count, measure),
            .tail_work = large.tail_start,
            .tailward = large.tailward,
        };
    }
}

void model_growth_fit_shares(const ModelProber *prober, const EngineQueryLog *asked,
                             ModelGrowth growth[static MODEL_MEASURES])
{
    size_t queries = MIN(engine_query_log_count(asked), MOST_QUERIES);
    g_autofree Outcome *outcomes = probe_log(prober, asked, queries, false);
    for (ModelMeasure measure = 0; measure < MODEL_MEASURES; measure++)
        growth[measure].share = share_of(outcomes, queries * COLUMNS, measure);
}

static double shrink(ModelExponents exponents, double ratio, double top_ratio)
{
    return pow(top_ratio, exponents.growing_top - 1) *
           pow(ratio / top_ratio, exponents.fixed_top - 1);
}

/* The factor is linear in a query's work up to the tail's, and starts where it must for the mean to
 * come out right. Neither end is let stray from the mean's by more than a factor of 2. */
ModelShrinkage model_shrinkage(const ModelGrowth *growth, double ratio, double top_ratio)
{
    double mean = shrink(growth->mean, ratio, top_ratio), along = growth->tailward;
    if (along < 0.01 || along > 0.99)
        return (ModelShrinkage){mean, mean, growth->tail_work};
    double tail = CLAMP(shrink(growth->tail, ratio, top_ratio), mean / 2, 2 * mean);
    double light = CLAMP((mean - tail * along) / (1 - along), mean / 2, 2 * mean);
    return (ModelShrinkage){light, (mean - light * (1 - along)) / along, growth->tail_work};
}

double model_shrinkage_at(const ModelShrinkage *shrinkage, double work)
{
    double along = work < shrinkage->tail_work ? work / shrinkage->tail_work : 1;
    return shrinkage->light + (shrinkage->tail - shrinkage->light) * along;
}

static double postings_handled(const Outcome *probed, const Outcome *large, size_t count)
{
    return level_of(probed, large, count, MODEL_FETCHED).mean +
           level_of(probed, large, count, MODEL_RANKED).mean;
}

/* Bisects for the factor by which smaller parts' thresholds must rise to prune as much. */
EngineFilter model_growth_filter(const ModelProber *prober, const EngineQueryLog *asked,
                                 double ratio)
{
    enum { BISECTIONS = 6, MOST_RISE = 4 };
    EngineSearchOptions options = prober->options;
    uint32_t step = choose_step(prober, ratio);
    uint32_t piece = options.K / options.p;
    g_auto(ModelProber) small =
        model_prober(prober->index, options, step * options.p, options.top, piece, BUDGET_BYTES);
    size_t queries = MIN(engine_query_log_count(asked), MOST_QUERIES / 4),
           count = queries * COLUMNS;
    g_autofree Outcome *on_large = probe_log(prober, asked, queries, false);
    double wanted = postings_handled(on_large, on_large, count), low = 1, high = MOST_RISE;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = sqrt(low * high);
        small.options.filter = model_filter_tighten(options.filter, middle);
        g_autofree Outcome *on_small = probe_log(&small, asked, queries, true);
        *(postings_handled(on_small, on_large, count) > wanted ? &low : &high) = middle;
    }
    return model_filter_tighten(options.filter, 1 + (1 - 1 / low) * log(ratio) / log(step));
}
