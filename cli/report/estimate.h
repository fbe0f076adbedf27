/* Estimates, for people and for programs. */
#pragma once

#include "base/quantity.h"
#include "cli/json.h"
#include "sim/estimate.h"

typedef BaseText (*CliFormatter)(double value);

typedef struct {
    char text[96];
} CliText;

/* "(1.20 ms to 1.31 ms)", or why there is no such thing. */
CliText cli_format_interval(SimEstimate estimate, CliFormatter format);

void cli_add_estimate(JsonBuilder *json, const char *name, SimEstimate estimate);
