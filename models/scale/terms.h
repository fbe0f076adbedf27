/* How long a query term's list is in the whole collection, and on each of its partitions.
 *
 * A term that is rare in the sample is, on the whole, rarer than it looks, and some that it lacks
 * exist. Both follow from how many of the log's terms the sample has never, once and twice, as in
 * Good, "The population frequencies of species and the estimation of population parameters". */
#pragma once

#include "engine/index/index.h"
#include "engine/log/query_log.h"
#include "engine/search/options.h"
#include "sim/random.h"

typedef struct {
    double discount; /* a term seen n times is expected n - discount times in a second sample */
    double novelty;  /* and one never seen, this many times */
} ModelRarity;

ModelRarity model_rarity_fit(const EngineIndex *index, const EngineQueryLog *log,
                             EngineMatch match);

typedef struct {
    guint hash;      /* of its text */
    EngineTerm term; /* without documents if the index lacks it */
    unsigned mentions;
    bool needed; /* by every match */
} ModelQueryTerm;

/* The distinct terms of a query, as ModelQueryTerm. Unlike an EngineQuery, this keeps those that
 * the index lacks, and their companions. */
GArray *model_query_terms(const EngineIndex *index, const char *text, EngineMatch match);

/* The texts of all the log's terms, in the order of a lexicon. */
GStrv model_log_terms(const EngineIndex *index, const EngineQueryLog *log, EngineMatch match);

/* The postings of a term that has `seen` in the sample, in a collection `factor` times as large.
 * `random` decides whether an absent term exists there. */
double model_whole_postings(ModelRarity rarity, uint32_t seen, double factor, SimRandom *random);

/* Draws how many of a list's `postings` are on the first of `partitions`, which have `documents`
 * each. Dealing a list out this way keeps its length, and gives the imbalance of a random split. */
double model_deal_postings(double postings, uint32_t partitions, double documents,
                           SimRandom *random);

/* Of mean 0 and variance 1. */
double model_draw_normal(SimRandom *random);
