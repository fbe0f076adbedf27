/* What must hold between the values of a scenario, once each has been read. */
#pragma once

#include "models/scenario.h"

/* `source` is the scenario's text. Only the built-in scenario may leave its work to the caller. */
bool model_check_rules(ModelScenario *scenario, const BaseSource *source, bool built_in,
                       GError **error);
