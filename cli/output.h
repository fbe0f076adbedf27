/* Keeping a command from writing over a file that it needs. */
#pragma once

#include "models/scenario.h"

/* Refuses `output`, which the option `flag` names, if it is `other`, a file that the command reads
 * or also writes. Neither need exist yet, and either may be NULL. */
bool cli_output_spares(const char *flag, const char *output, const char *other, GError **error);

/* The same for each file that the scenario names. */
bool cli_output_spares_scenario(const char *flag, const char *output, const ModelScenario *scenario,
                                GError **error);
