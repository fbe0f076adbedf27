/* The parts of `wpse simulate`: one for each kind of model. */
#pragma once

#include "cli/command.h"
#include "cli/model.h"
#include "cli/plot.h"
#include "cli/progress.h"
#include "models/cluster/simulate.h"
#include "petri/experiment.h"
#include "plots/trace.h"

/* As typed. */
typedef struct {
    const char *path; /* NULL for the built-in scenario */
    CliModelOptions model;
    char *answers, *firings, *until, *precision, *replications, *trace, *trace_firings;
    char *capacity; /* the target, which may be empty; NULL without the option */
    gboolean as_json;
    ModelExplaining explains;
    unsigned threads;
    CliPlot *plot;
} CliSimulation;

void cli_simulation_clear(CliSimulation *request);

// clang-format off
#define CLI_NET_RUN_ENTRIES(request)                                                               \
    {"firings", 0, 0, G_OPTION_ARG_STRING, &(request)->firings,                                    \
     "A net: stop after this many firings in all", "N"},                                           \
    {"until", 0, 0, G_OPTION_ARG_STRING, &(request)->until, "A net: stop at this time", "TIME"},   \
    {"precision", 0, 0, G_OPTION_ARG_STRING, &(request)->precision,                                \
     "A net: stop when its means are this precise (default 2%)", "SHARE"},                         \
    {"replications", 0, 0, G_OPTION_ARG_STRING, &(request)->replications,                          \
     "A net: run it this many times", "N"}
// clang-format on

/* Refuses the options that are for the other kind of model. */
bool cli_simulation_suits(const CliSimulation *request, CliModelKind kind, GError **error);
/* Converts a net's options. */
bool cli_net_experiment(const CliSimulation *request, PetriExperiment *experiment, GError **error);
/* Refuses a net that cannot run alone, or not with those. */
bool cli_net_can_run(const PetriNet *net, const CliSimulation *request, GError **error);

CliStatus cli_simulate_net(const CliSimulation *request);
/* `variant` is as for cli_read_scenario. */
CliStatus cli_simulate_scenario(const CliSimulation *request, const char *variant);
CliStatus cli_simulate_workflow(const CliSimulation *request, const ModelScenario *scenario);
/* The highest rate at which a scenario meets a target. */
CliStatus cli_simulate_capacity(const CliSimulation *request);
/* The built-in scenario, in each mode at low and at high traffic. */
CliStatus cli_simulate_built_in(const CliSimulation *request);

/* The --trace of a scenario, or of a net if `scenario` is NULL. Without the option it is NULL, and
 * no error is set. */
PlotTrace *cli_trace_open(const CliSimulation *request, const ModelScenario *scenario,
                          GError **error);
/* Does nothing for NULL. */
bool cli_trace_save(const CliSimulation *request, PlotTrace *trace, GError **error);

/* Runs a scenario with progress and Ctrl-C, and warns of whatever cut it short. `trace` may be
 * NULL. */
ModelResult *cli_run_scenario(const CliSimulation *request, const ModelScenario *scenario,
                              const ModelCollection *collection, const PlotTrace *trace,
                              GError **error);
/* Warns if a result may not mean what it seems to. */
void cli_warn_of_doubts(const ModelScenario *scenario, const ModelResult *result);
CliStatus cli_result_status(const ModelResult *result);
