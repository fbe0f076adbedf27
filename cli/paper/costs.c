#include "cli/paper/costs.h"

#include "models/paper/print.h"

#include <math.h>

CliTotals cli_costs_totals(const CliCosts *costs, unsigned step)
{
    ModelClosedForm form = model_closed_form(&costs->paper, step);
    return (CliTotals){
        model_formula_value(model_printed_equation(costs->paper.mode), &form.values),
        model_paper_step_cost(&costs->table->steps[step - 1]),
        form.formula ? model_formula_value(form.formula, &form.values) : NAN,
    };
}
