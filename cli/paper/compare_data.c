/* The comparison for programs: CSV and JSON. */
#include "cli/paper/compare.h"

#include <math.h>

static const char *const formula_keys[PLAN_FORMULAS] = {
    [PLAN_EQUATIONS] = "equations",
    [PLAN_NETS] = "nets",
    [PLAN_NETS_PER_REPLY] = "nets_per_reply",
};

static const char *const outcome_keys[] = {
    [PLAN_CROSSES] = "crosses",         [PLAN_UNSTEADY] = "unsteady",
    [PLAN_SYNC_ALWAYS] = "sync_always", [PLAN_ASYNC_ALWAYS] = "async_always",
    [PLAN_TOO_CLOSE] = "too_close",     [PLAN_LEVEL] = "level",
    [PLAN_INTERRUPTED] = "interrupted",
};

double cli_compare_rounded(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.8g", number), NULL);
}

static void add_csv_row(CliTable *table, const ModelValues *values, const char *source,
                        PlanOutcome outcome, SimEstimate in_flight)
{
    cli_table_add_row(table);
    for (const char *symbol = CLI_COMPARE_SYMBOLS; *symbol; symbol++)
        cli_table_add(table, CLI_NUMBER, "%s",
                      cli_paper_number(values->of[(int)*symbol], CLI_CSV).text);
    cli_table_add(table, CLI_WORDS, "%s", source);
    cli_table_add(table, CLI_WORDS, "%s", outcome_keys[outcome]);
    const double numbers[] = {in_flight.value, in_flight.low, in_flight.high,
                              in_flight.value / plan_in_flight_per_q(values)};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        cli_table_add(table, CLI_NUMBER, "%s",
                      cli_paper_number(cli_compare_rounded(numbers[i]), CLI_CSV).text);
}

void cli_compare_print_csv(const CliCompare *compare)
{
    static const char *const headings[] = {"source", "outcome", "in_flight", "low", "high", "q"};
    g_autoptr(CliTable) table = cli_table_new();
    cli_table_add_row(table);
    for (const char *symbol = CLI_COMPARE_SYMBOLS; *symbol; symbol++)
        cli_table_add(table, CLI_WORDS, "%c", *symbol);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        cli_table_add(table, CLI_WORDS, "%s", headings[i]);
    for (unsigned i = 0; i < compare->points->len; i++) {
        const PlanModes *point = compare->points->pdata[i];
        for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++) {
            const PlanFormula *formula = &point->formulas[kind];
            add_csv_row(table, &point->values, formula_keys[kind], formula->outcome,
                        (SimEstimate){formula->q * plan_in_flight_per_q(&point->values), NAN, NAN});
        }
        add_csv_row(table, &point->values, "simulated", point->simulated->outcome,
                    point->simulated->in_flight);
    }
    cli_table_print(table, 0, CLI_CSV);
}

static void add_line(JsonBuilder *json, const char *name, PlanLine line)
{
    cli_json_begin_object(json, name);
    cli_json_number(json, "fixed", cli_compare_rounded(line.fixed));
    cli_json_number(json, "per_q", cli_compare_rounded(line.per_q));
    cli_json_end_object(json);
}

static void add_estimate(JsonBuilder *json, const char *name, SimEstimate estimate, double unit)
{
    if (isnan(estimate.value))
        cli_json_null(json, name);
    else
        cli_json_estimate(json, name, cli_compare_rounded(estimate.value / unit),
                          cli_compare_rounded(estimate.low / unit),
                          cli_compare_rounded(estimate.high / unit));
}

static void add_trial(JsonBuilder *json, const char *name, const PlanTrial *trial)
{
    if (trial->users == 0) {
        cli_json_null(json, name);
        return;
    }
    cli_json_begin_object(json, name);
    cli_json_count(json, "users", trial->users);
    cli_json_number(json, "in_flight", cli_compare_rounded(trial->in_flight));
    add_estimate(json, "ratio", trial->ratio, 1);
    cli_json_end_object(json);
}

static void add_simulated(JsonBuilder *json, const PlanCrossover *crossover, double per_q)
{
    cli_json_begin_object(json, "simulated");
    cli_json_string(json, "outcome", outcome_keys[crossover->outcome]);
    add_estimate(json, "in_flight", crossover->in_flight, 1);
    add_estimate(json, "q", crossover->in_flight, per_q);
    add_trial(json, "async_wins", &crossover->async_wins);
    add_trial(json, "sync_wins", &crossover->sync_wins);
    cli_json_begin_array(json, "trials");
    for (unsigned i = 0; i < crossover->trials->len; i++)
        add_trial(json, NULL, &g_array_index(crossover->trials, PlanTrial, i));
    cli_json_end_array(json);
    cli_json_end_object(json);
}

/* As the members of an open object. */
static void add_point(JsonBuilder *json, const PlanModes *point)
{
    double per_q = plan_in_flight_per_q(&point->values);
    cli_json_begin_object(json, "parameters");
    cli_paper_add_values(json, &point->values, CLI_COMPARE_SYMBOLS);
    cli_json_end_object(json);
    for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++) {
        const PlanFormula *formula = &point->formulas[kind];
        cli_json_begin_object(json, formula_keys[kind]);
        cli_json_string(json, "outcome", outcome_keys[formula->outcome]);
        cli_json_number(json, "in_flight", cli_compare_rounded(formula->q * per_q));
        cli_json_number(json, "q", cli_compare_rounded(formula->q));
        add_line(json, "async", formula->async);
        add_line(json, "sync", formula->sync);
        cli_json_end_object(json);
    }
    add_simulated(json, point->simulated, per_q);
}

void cli_compare_print_json(const CliCompare *compare)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_json_bool(json, "complete", compare->complete);
    cli_json_string(json, "service", compare->question.random_service ? "exponential" : "constant");
    cli_json_count(json, "seed", compare->question.seed);
    add_point(json, compare->base);
    cli_json_begin_object(json, "vary");
    for (unsigned number = 0; number < compare->sweep_count; number++) {
        const CliCompareSweep *sweep = &compare->sweeps[number];
        cli_json_begin_array(json, (char[]){sweep->symbol, '\0'});
        for (unsigned i = 0; i < sweep->done; i++) {
            cli_json_begin_object(json, NULL);
            add_point(json, sweep->points[i]);
            cli_json_end_object(json);
        }
        cli_json_end_array(json);
    }
    cli_json_end_object(json);
    cli_json_print(json);
}
