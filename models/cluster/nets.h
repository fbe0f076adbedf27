/* A scenario's net: the built-in files of models/nets, or a user's copy of them. */
#pragma once

#include "models/scenario.h"
#include "petri/load.h"

#define MODEL_MAIN_NET "cluster.tcpn"

/* Ends with an entry whose name is NULL. */
extern const PetriFile model_nets[];

/* The net for a scenario, whose source stops after `queries`. `settings` is NULL, or NAME=VALUE
 * for parameters that a user's copy has added, ending with NULL. */
PetriNet *model_net_load(const ModelScenario *scenario, uint64_t queries,
                         const char *const *settings, GError **error);
/* The same, with conditions as in PetriLoadOptions. */
PetriNet *model_net_load_with(const ModelScenario *scenario, uint64_t queries,
                              const char *const *settings, const PetriCondition *conditions,
                              GError **error);
