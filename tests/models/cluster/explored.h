/* A scenario's graph, for proofs. */
#pragma once

#include "models/cluster/explorable.h"
#include "petri/explore/graph.h"
#include "tests/models/clusters.h"

/* In a copy of the nets, `text` is replaced wherever it stands. */
typedef struct {
    const char *text, *replacement;
} Sabotage;

typedef struct {
    ModelScenario *scenario;
    ModelExplorable *explorable;
    PetriGraph *graph;
} Cluster;

void cluster_clear(Cluster *cluster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cluster, cluster_clear)

/* The graph must be complete. `variant` and `size` are overrides, and `sabotage` may be NULL. */
Cluster cluster_explore(const char *text, const char *variant, const char *size, PetriView view,
                        const Sabotage *sabotage);

/* Random runs must end, and be paths of the graph. */
void cluster_assert_runs_are_paths(const Cluster *cluster);
