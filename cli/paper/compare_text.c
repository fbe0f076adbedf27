/* The comparison for people: the crossover, how it moves, and why the sources differ. */
#include "cli/paper/compare.h"

#include <math.h>

static const struct {
    const char *name, *heading;
} formulas[PLAN_FORMULAS] = {
    [PLAN_EQUATIONS] = {"Equations 2 and 3, as printed", "Equations"},
    [PLAN_NETS] = {"The paper's nets", "Nets"},
    [PLAN_NETS_PER_REPLY] = {"The nets, with a latency per reply", "Per reply"},
};

/* What stands in place of a crossover. */
static const char *const absences[] = {
    [PLAN_SYNC_ALWAYS] = "at once", [PLAN_ASYNC_ALWAYS] = "never", [PLAN_TOO_CLOSE] = "too close",
    [PLAN_LEVEL] = "level",         [PLAN_UNSTEADY] = "unsteady",  [PLAN_INTERRUPTED] = "stopped",
};

static void add_headings(CliTable *table, const char *const *headings)
{
    for (; *headings; headings++)
        cli_table_add(table, CLI_WORDS, "%s", *headings);
}

static void add_number(CliTable *table, double number, const char *absence)
{
    cli_table_add(table, CLI_NUMBER, "%s",
                  isnan(number) ? absence : base_format_number(cli_compare_rounded(number)).text);
}

static void add_formula(CliTable *table, const PlanModes *modes, PlanFormulaKind kind)
{
    const PlanFormula *formula = &modes->formulas[kind];
    add_number(table, formula->q * plan_in_flight_per_q(&modes->values),
               absences[formula->outcome]);
}

/* The queries in flight, their range, and q. A search ends, so it cannot say "never". */
static void add_simulated(CliTable *table, const PlanModes *modes)
{
    PlanOutcome outcome = modes->simulated->outcome;
    SimEstimate in_flight = modes->simulated->in_flight;
    const char *absence = outcome == PLAN_ASYNC_ALWAYS ? "not found" : absences[outcome];
    add_number(table, in_flight.value, absence);
    if (sim_estimate_has_interval(in_flight))
        cli_table_add(table, CLI_NUMBER, "%s to %s", base_format_number(in_flight.low).text,
                      base_format_number(in_flight.high).text);
    else
        add_number(table, NAN, "");
    add_number(table, in_flight.value / plan_in_flight_per_q(&modes->values), "");
}

/* A sentence on the simulated cluster. The caller frees it. */
static char *describe(const PlanCrossover *crossover)
{
    if (crossover->outcome == PLAN_INTERRUPTED)
        return g_strdup("the search was interrupted.");
    const GArray *trials = crossover->trials;
    BaseText most = base_format_number(g_array_index(trials, PlanTrial, trials->len - 1).in_flight);
    BaseText async = base_format_number(crossover->async_wins.in_flight);
    BaseText sync = base_format_number(crossover->sync_wins.in_flight);
    switch (crossover->outcome) {
    case PLAN_CROSSES:
        return g_strdup_printf("sync overtakes async at %s queries in flight.",
                               base_format_number(crossover->in_flight.value).text);
    case PLAN_UNSTEADY:
        return g_strdup("sync takes the lead, but with more traffic it fades or is lost, so there "
                        "is no single crossover (see the trials in --json).");
    case PLAN_SYNC_ALWAYS:
        return g_strdup_printf("async is never the faster, and sync is from %s queries in flight.",
                               sync.text);
    case PLAN_ASYNC_ALWAYS:
        return g_strdup_printf("async is still faster at %s queries in flight, where the search "
                               "ends (see --users).",
                               most.text);
    case PLAN_TOO_CLOSE:
        return g_strdup_printf("async is faster at %s queries in flight. From there to %s the runs "
                               "cannot tell the modes apart (see --query-count and --users).",
                               async.text, most.text);
    default:
        return g_strdup_printf("the runs cannot tell the modes apart at any traffic up to %s "
                               "queries in flight.",
                               most.text);
    }
}

static void print_base(const CliCompare *compare, CliFormat format)
{
    const PlanModes *base = compare->base;
    g_autofree char *values = cli_paper_values_text(&base->values, CLI_COMPARE_SYMBOLS);
    g_autofree char *sentence = describe(base->simulated);
    cli_print_paragraph(format, "On the simulated cluster with %s, %s", values, sentence);
    g_autoptr(CliTable) table = cli_table_new();
    cli_table_add_row(table);
    add_headings(table, (const char *[]){"Crossover by", "In flight", "Range", NULL});
    cli_table_add(table, CLI_FORMULA, "q");
    for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++) {
        cli_table_add_row(table);
        cli_table_add(table, CLI_WORDS, "%s", formulas[kind].name);
        add_formula(table, base, kind);
        add_number(table, NAN, "");
        add_number(table, base->formulas[kind].q, "");
    }
    cli_table_add_row(table);
    cli_table_add(table, CLI_WORDS, "Simulated, %s service",
                  compare->question.random_service ? "exponential" : "constant");
    add_simulated(table, base);
    cli_table_print(table, 1, format);
}

static void print_sweep(const CliCompareSweep *sweep, CliFormat format)
{
    cli_print_paragraph(format,
                        "Queries in flight at the crossover, as $%c$ varies:", sweep->symbol);
    g_autoptr(CliTable) table = cli_table_new();
    cli_table_add_row(table);
    cli_table_add(table, CLI_FORMULA, "%c", sweep->symbol);
    for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++)
        cli_table_add(table, CLI_WORDS, "%s", formulas[kind].heading);
    add_headings(table, (const char *[]){"Simulated", "Range", "Simulated q", NULL});
    for (unsigned i = 0; i < sweep->done; i++) {
        cli_table_add_row(table);
        cli_table_add(table, CLI_NUMBER, "%s", cli_paper_number(sweep->values[i], format).text);
        for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++)
            add_formula(table, sweep->points[i], kind);
        add_simulated(table, sweep->points[i]);
    }
    cli_table_print(table, 1, format);
    for (unsigned i = 0; i < sweep->done; i++) {
        const PlanModes *point = sweep->points[i];
        if (point->simulated->outcome == PLAN_CROSSES)
            continue;
        g_autofree char *value = cli_paper_values_text(&point->values, (char[]){sweep->symbol, 0});
        g_autofree char *sentence = describe(point->simulated);
        cli_print_paragraph(format, "Simulated with %s, %s", value, sentence);
    }
}

void cli_compare_print_text(const CliCompare *compare, CliFormat format)
{
    print_base(compare, format);
    for (unsigned i = 0; i < compare->sweep_count; i++) {
        if (compare->sweeps[i].done > 0)
            print_sweep(&compare->sweeps[i], format);
    }
    cli_print_paragraph(format,
                        "The formulas have $5qP$ queries in flight. At the low end of a range "
                        "async won, and at the high end sync did, each by its 95%% interval. The "
                        "formulas add up one processor's costs, with $P$ bundles in every "
                        "superstep and no waiting; the simulated cluster sends only the bundles "
                        "that hold something, and waits in queues and at barriers.");
}
