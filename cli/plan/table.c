#include "cli/plan/table.h"

#include <math.h>

static void add_number(CliTable *table, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    cli_table_add(table, CLI_NUMBER, "%s",
                  isfinite(number) ? g_ascii_formatd(digits, sizeof digits, "%.12g", number) : "");
}

static void add_heading(CliTable *table, const CliPlan *plan, bool is_data)
{
    cli_table_add_row(table);
    const char *const names[] = {"price", "machine", "machines"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        cli_table_add(table, CLI_WORDS, "%s", names[i]);
    for (size_t axis = 0; axis < plan_grid_axes(plan->brief->grid); axis++)
        cli_table_add(table, CLI_WORDS, "%s", plan_grid_axis(plan->brief->grid, axis)->key);
    cli_table_add(table, CLI_WORDS, "outcome");
    cli_table_add(table, CLI_WORDS, "reason");
    for (PlanMeasure measure = 0; is_data && measure < PLAN_MEASURES; measure++) {
        cli_table_add(table, CLI_WORDS, "%s", plan_measure_names[measure]);
        cli_table_add(table, CLI_WORDS, "%s.low", plan_measure_names[measure]);
        cli_table_add(table, CLI_WORDS, "%s.high", plan_measure_names[measure]);
    }
}

static void add_candidate(CliTable *table, const CliPlan *plan, const PlanCandidate *candidate,
                          bool is_data)
{
    const PlanFinding *finding = &candidate->finding;
    g_autofree char *reason = cli_plan_reason(plan, finding);
    cli_table_add_row(table);
    add_number(table, candidate->price);
    cli_table_add(table, CLI_WORDS, "%s", plan_brief_machine(plan->brief, candidate->choice)->name);
    add_number(table, candidate->machines > 0 ? (double)candidate->machines : NAN);
    for (size_t axis = 0; axis < plan_grid_axes(plan->brief->grid); axis++)
        cli_table_add(table, CLI_WORDS, "%s",
                      plan_grid_value(plan->brief->grid, candidate->choice.point, axis));
    cli_table_add(table, CLI_WORDS, "%s",
                  candidate == plan->purchase->best
                      ? "best"
                      : cli_plan_outcomes[cli_plan_outcome(finding)].key);
    cli_table_add(table, CLI_WORDS, "%s", reason);
    for (PlanMeasure measure = 0; is_data && measure < PLAN_MEASURES; measure++) {
        SimEstimate found = finding->ground == PLAN_SIMULATED ? finding->measures.of[measure]
                                                              : (SimEstimate){NAN, NAN, NAN};
        add_number(table, found.value);
        add_number(table, found.low);
        add_number(table, found.high);
    }
}

/* A dearer one that is still open was dropped after a short run, and is no close call. */
static bool is_listed(const CliPlan *plan, const PlanCandidate *candidate)
{
    const PlanFinding *finding = &candidate->finding;
    return cli_plan_is_cheaper(plan, candidate) || finding->ground == PLAN_IMPOSSIBLE ||
           (finding->ground == PLAN_SIMULATED && finding->judgement != PLAN_CLOSE);
}

void cli_print_plan_table(const CliPlan *plan, CliFormat format)
{
    g_autoptr(CliTable) table = cli_table_new();
    add_heading(table, plan, format == CLI_CSV);
    for (unsigned i = 0; i < plan->purchase->candidates->len; i++) {
        const PlanCandidate *each = plan_purchase_candidate(plan->purchase, i);
        if (is_listed(plan, each))
            add_candidate(table, plan, each, format == CLI_CSV);
    }
    cli_table_print(table, 5 + (unsigned)plan_grid_axes(plan->brief->grid), format);
}
