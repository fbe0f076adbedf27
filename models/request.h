/* What a request to run a model means, alike for the program and for the library. */
#pragma once

#include "petri/experiment.h"

/* By the file's extension. Fails if that is neither a net's nor a scenario's. */
bool model_path_is_net(const char *path, bool *is_net, GError **error);

/* Whether NAME or NAME=VALUE, given with a scenario, is no key but a parameter of its net. */
bool model_setting_is_for_net(const char *setting);

/* A scenario takes the first two, and has keys in place of the rest. */
typedef enum {
    MODEL_OPTION_SEED,
    MODEL_OPTION_THREADS,
    MODEL_OPTION_FIRINGS,
    MODEL_OPTION_UNTIL,
    MODEL_OPTION_PRECISION,
    MODEL_OPTION_REPLICATIONS,
    MODEL_OPTIONS
} ModelOption;

/* In that order, then NULL. */
extern const char *const model_option_names[];

/* A run for which no option is given. */
PetriExperiment model_default_experiment(void);

/* The caller adds the option's name to an error. */
bool model_option_read(ModelOption option, const char *text, PetriExperiment *run, GError **error);
