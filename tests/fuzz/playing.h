/* What the harnesses of nets do with one that loads: a little of every command. */
#pragma once

#include "petri/explore/properties.h"
#include "petri/inscription.h"
#include "petri/marking.h"
#include "tests/fuzz/fuzz.h"

enum { FUZZ_NET_BYTES = 4 << 20, FUZZ_MOST_TURNS = 300 };

/* The most turns that nested loops may take. A net is free to ask for more than there is time for.
 */
static inline double fuzz_turns(const PetriStatement *first)
{
    double most = 1;
    for (const PetriStatement *each = first; each; each = each->next) {
        double turns = MAX(fuzz_turns(each->body), fuzz_turns(each->otherwise));
        if (each->kind == PETRI_FOR)
            turns *= (double)each->other->slot.high - (double)each->value->slot.low + 1;
        most = MAX(most, turns);
    }
    return most;
}

static inline bool fuzz_is_brief(const PetriNet *net)
{
    double turns = fuzz_turns(net->initial);
    for (unsigned i = 0; i < net->transitions->len; i++) {
        double own = fuzz_turns(((const PetriTransition *)net->transitions->pdata[i])->body);
        turns = MAX(turns, own);
    }
    return turns <= FUZZ_MOST_TURNS;
}

static inline void fuzz_simulate(const PetriNet *net)
{
    g_autoptr(GError) error = NULL;
    PetriSimulationOptions options = {.seed = 1, .memory_bytes = FUZZ_NET_BYTES};
    g_autoptr(PetriSimulation) simulation = petri_simulation_new(net, options, &error);
    bool ran = simulation && petri_simulation_run(simulation, (PetriGoal){.firings = 300},
                                                  &error) != PETRI_FAILED;
    fuzz_check_outcome(ran, error);
    if (ran)
        g_free(petri_marking_text(net, simulation));
}

static inline void fuzz_explore(const PetriNet *net, PetriView view)
{
    g_autoptr(GError) error = NULL;
    PetriExploration exploration = {.view = view,
                                    .most_states = 30,
                                    .most_bytes = FUZZ_NET_BYTES,
                                    .most_seconds = 0.1,
                                    .threads = 1,
                                    .keeps_edges = true};
    g_autoptr(PetriGraph) graph = petri_explore(net, &exploration, &error);
    fuzz_check_outcome(graph, error);
    if (!graph || graph->states == 0)
        return;
    g_assert(graph->states <= exploration.most_states);
    petri_properties_free(petri_properties_new(graph));
    g_strfreev(petri_graph_trace(graph, graph->states - 1));
}

/* `choice` is any number, and picks the kind of graph. */
static inline void fuzz_play(const PetriNet *net, size_t choice)
{
    g_array_unref(petri_net_inscriptions(net));
    if (!fuzz_is_brief(net))
        return;
    fuzz_simulate(net);
    fuzz_explore(net, (PetriView)(choice % (PETRI_VIEW_COVER + 1)));
}
