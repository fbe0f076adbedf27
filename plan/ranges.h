/* Which clusters are worth trying, judged from the lengths of the lists and with no simulation. */
#pragma once

#include "models/collection.h"

typedef struct {
    char *machines, *n, *p; /* values as a grid takes them, a few hundred combinations in all */
    double matching;        /* the share of the queries that have a word in the index */
} PlanRanges;

/* The scenario has a rate and a collection. `latency_s` is its tightest bound on latency, or
 * INFINITY. The ranges reach well past what exhaustive search on small machines would need. */
bool plan_ranges_suggest(const ModelScenario *scenario, const ModelCollection *collection,
                         double latency_s, PlanRanges *ranges, GError **error);

void plan_ranges_clear(PlanRanges *ranges);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanRanges, plan_ranges_clear)
