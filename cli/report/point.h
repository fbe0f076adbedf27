/* The values of a grid's point, as a sweep and a plan give them to programs. */
#pragma once

#include "cli/json.h"
#include "plan/grid.h"

/* An axis's value in base units, or empty if it is no number. A seed keeps all its digits. */
BaseText cli_plain_number(const char *value);

/* Adds "values": by key, each as such a number or else as its text. */
void cli_add_point_json(JsonBuilder *json, const PlanGrid *grid, size_t point);
