/* How pruned work grows with the number of documents, fitted on nested samples. */
#pragma once

#include "engine/log/query_log.h"
#include "models/scale/probe.h"

/* Work grows as documents^exponent, so 1 means that nothing more is pruned. */
typedef struct {
    double fixed_top;   /* with `top` as it is */
    double growing_top; /* when `top` grows in step with the documents */
} ModelExponents;

/* Of one measure. The costliest queries have exponents of their own, since they are often costly
 * for having nothing to prune by. */
typedef struct {
    ModelExponents mean, tail;
    double share;     /* of the plain work, that the log's queries do */
    double tail_work; /* the least that a query of the tail does on one of the prober's parts */
    double tailward;  /* the mean of min(1, work / tail_work), weighted by work */
} ModelGrowth;

/* Compares what `prober` finds with the same on smaller parts, over queries spread through the
 * log, for use at `ratio` times the documents. */
void model_growth_fit(const ModelProber *prober, const EngineQueryLog *asked, double ratio,
                      ModelGrowth growth[static MODEL_MEASURES]);

/* Sets only the shares, for a third of the time. */
void model_growth_fit_shares(const ModelProber *prober, const EngineQueryLog *asked,
                             ModelGrowth growth[static MODEL_MEASURES]);

/* What becomes of a query's share of the plain work in a larger collection. */
typedef struct {
    double light, tail, tail_work;
} ModelShrinkage;

/* For `ratio` times the documents, searched for `top_ratio` times as many results. */
ModelShrinkage model_shrinkage(const ModelGrowth *growth, double ratio, double top_ratio);

/* The factor for a query that did `work` on one of the prober's parts. */
double model_shrinkage_at(const ModelShrinkage *shrinkage, double work);

/* The filter that prunes the prober's parts as its own prunes `ratio` times the documents. Its
 * thresholds are shares of the best score, which rises with the logarithm of the documents. */
EngineFilter model_growth_filter(const ModelProber *prober, const EngineQueryLog *asked,
                                 double ratio);
