/* The MODEL that a command is given, a scenario or a net, and the options that change it.
 * Reading one claims its files as inputs: see cli/output.h. */
#pragma once

#include "models/collection.h"
#include "petri/load.h"

/* As typed. */
typedef struct {
    char **set;
    char *n, *k, *p, *mode, *protocol, *net, *seed;
} CliModelOptions;

void cli_model_options_clear(CliModelOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliModelOptions, cli_model_options_clear)

/* Rows for a command's GOptionEntry table. */
// clang-format off
#define CLI_MODEL_ENTRIES(options)                                                                 \
    {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(options)->set,                                      \
     "Set a scenario's key or a net's parameter", "KEY=VALUE"},                                    \
    {"replicas", 'n', 0, G_OPTION_ARG_STRING, &(options)->n, "Short for --set cluster.n=N", "N"},  \
    {"brokers", 'k', 0, G_OPTION_ARG_STRING, &(options)->k, "Short for --set cluster.k=N", "N"},   \
    {"partitions", 'p', 0, G_OPTION_ARG_STRING, &(options)->p, "Short for --set cluster.p=N", "N"},\
    {"mode", 0, 0, G_OPTION_ARG_STRING, &(options)->mode, "async or sync", "MODE"},                \
    {"protocol", 0, 0, G_OPTION_ARG_STRING, &(options)->protocol, "merge or ranker", "NAME"},      \
    {"net", 0, 0, G_OPTION_ARG_STRING, &(options)->net,                                            \
     "Use your own copy of the cluster's net (see wpse nets)", "FILE"}
// clang-format on

typedef enum { CLI_SCENARIO, CLI_NET } CliModelKind;

/* By the file's extension. No file at all is the built-in scenario. */
bool cli_model_kind(const char *path, CliModelKind *kind, GError **error);

#define CLI_LOW_LOAD "load: {rate: 100/s}\n"
#define CLI_HIGH_LOAD "load: {users: 256}\n"

/* With no `path`, the built-in scenario, which ends with the lines of `variant`. Those must give a
 * load; NULL stands for CLI_LOW_LOAD. */
ModelScenario *cli_read_scenario(const char *path, const CliModelOptions *options,
                                 const char *variant, GError **error);

/* A ModelOverride for each option. Settings without a dot are a net's, unless `undotted_too`. */
GArray *cli_model_overrides(const CliModelOptions *options, bool undotted_too);

/* Warns of what is doubtful in it and in the scenario. */
ModelCollection *cli_open_collection(const ModelScenario *scenario, GError **error);

/* Whether the options set a scenario's key that starts so. */
bool cli_model_sets(const CliModelOptions *options, const char *prefix);

/* With a scenario, the settings whose names have no dot: they are for its net. */
GStrv cli_net_settings(const CliModelOptions *options);

/* Both refuse the options that only a scenario has. */
bool cli_options_suit_net(const CliModelOptions *options, GError **error);
PetriNet *cli_read_net(const char *path, const CliModelOptions *options, GError **error);
/* The same, with conditions as in PetriLoadOptions. */
PetriNet *cli_read_net_with(const char *path, const CliModelOptions *options,
                            const PetriCondition *conditions, GError **error);

/* Refuses a net that has externs, which only a scenario can answer. */
bool cli_net_stands_alone(const PetriNet *net, GError **error);
