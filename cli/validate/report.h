/* Predictions beside measurements. `cases` holds PlanCase. */
#pragma once

#include "plan/validation.h"
#include "plots/chart.h"

/* Of the errors' sizes, over the cases that have one and that the profile was not fitted to. */
typedef struct {
    unsigned count;
    double median, worst;
} CliErrors;

/* Of the formula's errors, or else the prediction's. */
CliErrors cli_errors_of(const GArray *cases, PlanCompared figure, bool is_formula);

void cli_print_validation_json(const GArray *cases, bool is_complete);
PlotChart *cli_chart_validation(const GArray *cases);

/* A closed load's latency follows from its throughput, and an open load's throughput is its rate.
 */
static inline bool cli_is_compared(const PlanCase *each, PlanCompared figure)
{
    return each->of[figure].measured > 0 &&
           (figure == PLAN_THROUGHPUT || !(each->of[PLAN_THROUGHPUT].measured > 0));
}
