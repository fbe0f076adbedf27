/* Every candidate that a plan looked at, a row each. */
#pragma once

#include "cli/plan/report.h"
#include "cli/table.h"

void cli_print_plan_table(const CliPlan *plan, CliFormat format);
