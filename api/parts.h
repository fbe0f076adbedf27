/* What the library's files share. */
#pragma once

#include "api/wpse.h"
#include "plan/sweep/row.h"

struct wpse_model {
    char *path;
    GTree *options;      /* values by name */
    GPtrArray *settings; /* NAME=VALUE in the order given, ending with NULL */
    GArray *externs;     /* of PetriExtern, ending with one that is zero */
    void *(*new_state)(uint32_t replication, void *data);
    void (*free_state)(void *state, void *data);
    void *state_data;
    bool (*goes_on)(uint64_t done, void *data);
    void *watch_data;
};

/* Checks the options, and gives those that are not set their defaults. A scenario uses only the
 * threads and the progress. */
bool api_read_options(const wpse_model *model, bool is_net, PetriExperiment *run, GError **error);

/* These give NULL with an error. */
wpse_result *api_simulate_net(const wpse_model *model, GError **error);
wpse_result *api_simulate_scenario(const wpse_model *model, GError **error);

/* Takes the row. */
wpse_result *api_result_new(PlanRow *row, SimOutcome outcome);
wpse_result *api_result_of_error(const GError *error);
