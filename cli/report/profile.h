/* A collection's size, its scale and its queries' work. */
#pragma once

#include "cli/json.h"
#include "models/profile.h"

/* Prints nothing for the empty profile of work.service. */
void cli_print_profile(const ModelProfile *profile);

/* Adds "collection", "partition", "work" and "extrapolated" to the object that is open. */
void cli_add_profile_json(JsonBuilder *json, const ModelProfile *profile);
