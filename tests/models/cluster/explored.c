#include "tests/models/cluster/explored.h"

#include "models/cluster/nets.h"
#include "tests/petri/explore/follower.h"

enum { MOST_STATES = 300000 };

void cluster_clear(Cluster *cluster)
{
    petri_graph_free(cluster->graph);
    model_explorable_free(cluster->explorable);
    model_scenario_free(cluster->scenario);
}

static const char *write_broken_nets(Sabotage sabotage)
{
    unsigned replaced = 0;
    for (const PetriFile *file = model_nets; file->name; file++) {
        g_autoptr(GString) text = g_string_new(file->text);
        g_autofree char *name = g_strconcat("broken/", file->name, NULL);
        replaced += g_string_replace(text, sabotage.text, sabotage.replacement, 0);
        test_write(name, text->str);
    }
    CU_ASSERT(replaced > 0);
    return test_path("broken/" MODEL_MAIN_NET);
}

static void *new_context(void *explorable)
{
    return model_explorable_new_context(explorable);
}

Cluster cluster_explore(const char *text, const char *variant, const char *size, PetriView view,
                        const Sabotage *sabotage)
{
    static const ModelCollection none = {0};
    g_autoptr(GError) error = NULL;
    g_autofree char *sets = g_strjoin(";", variant, size, NULL);
    Cluster cluster = {.scenario = test_scenario(text, sets)};
    cluster.scenario->cluster.net = sabotage ? write_broken_nets(*sabotage) : NULL;
    cluster.explorable =
        model_explorable_new(cluster.scenario, &none, NULL, NULL, view == PETRI_VIEW_TIMED, &error);
    ASSERT_NO_ERROR(error);
    PetriExploration exploration = {view,
                                    .most_states = MOST_STATES,
                                    .threads = 1,
                                    .keeps_edges = true,
                                    .new_context = new_context,
                                    .free_context = model_explorable_free_context,
                                    .data = cluster.explorable};
    cluster.graph = petri_explore(model_explorable_net(cluster.explorable), &exploration, &error);
    ASSERT_NO_ERROR(error);
    CU_ASSERT_EQUAL_FATAL(cluster.graph->end, PETRI_EXPLORED);
    return cluster;
}

void cluster_assert_runs_are_paths(const Cluster *cluster)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        void *context = model_explorable_new_context(cluster->explorable);
        Followed followed = follow_simulation(
            (Following){cluster->graph->rule, seed, G_MAXUINT, context, .graph = cluster->graph});
        model_explorable_free_context(context);
        CU_ASSERT(!followed.lost && followed.stop == PETRI_ENDED);
    }
}
