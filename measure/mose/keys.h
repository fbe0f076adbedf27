/* What a real MOSE makes of a scenario: the keys that it honours, and the ranks that it takes.
 *
 * Rank 0 is the load generator. Each replica follows with a rank for its brokers, and then one for
 * each of its searchers. */
#pragma once

#include "measure/result.h"
#include "models/collection.h"

/* Refuses, by name, a key that it can neither honour nor take for a part of the model. */
bool measure_check_keys(const ModelScenario *scenario, GError **error);

/* Lists the keys that it honours, with absolute paths. */
void measure_list_inputs(const ModelScenario *scenario, MeasureResult *result);

/* What the ranks must agree on. The caller frees it. */
char *measure_digest(const ModelScenario *scenario, const ModelCollection *collection);

static inline uint64_t measure_rank_count(const ModelScenario *scenario)
{
    return 1 + scenario->cluster.n * (scenario->cluster.p + 1);
}

static inline int measure_brokers_rank(const ModelScenario *scenario, uint32_t replica)
{
    return (int)(1 + replica * (scenario->cluster.p + 1));
}

static inline uint32_t measure_replica_of(const ModelScenario *scenario, int rank)
{
    return (uint32_t)((uint64_t)(rank - 1) / (scenario->cluster.p + 1));
}

MeasureRole measure_role_of(const ModelScenario *scenario, int rank);

/* "rank 3 (searcher 2 of replica 1)". The caller frees it. */
char *measure_describe_rank(const ModelScenario *scenario, int rank);
