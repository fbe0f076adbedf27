/* wpse validate. */
#include "base/quantity.h"
#include "cli/command.h"
#include "cli/evidence.h"
#include "cli/interrupt.h"
#include "cli/model.h"
#include "cli/output.h"
#include "cli/plot.h"
#include "cli/progress.h"
#include "cli/table.h"
#include "cli/validate/report.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    CliModelOptions model;
    char *profile;
    CliPlot plot;
    CliFormat format;
    unsigned threads;
} Request;

static void request_clear(Request *request)
{
    cli_model_options_clear(&request->model);
    g_free(request->profile);
    cli_plot_clear(&request->plot);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static GStrv parse(char **arguments, Request *request, GError **error)
{
    g_autofree char *threads = NULL, *format = NULL;
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"profile", 0, 0, G_OPTION_ARG_FILENAME, &request->profile,
         "The costs to predict with, from wpse calibrate", "FILE"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->model.set,
         "Set a scenario's key in every prediction", "KEY=VALUE"},
        CLI_SEED_ENTRY(&request->model.seed),
        CLI_THREADS_ENTRY(&threads),
        CLI_PLOT_ENTRY(&request->plot),
        CLI_FORMAT_ENTRY(&format),
        CLI_JSON_ENTRY(&as_json),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_validate_command, options, arguments, error);
    if (!operands || !cli_parse_threads(threads, &request->threads, error) ||
        !cli_parse_format(format, as_json, &request->format, error) ||
        !cli_claim_input(request->profile, error) || !cli_plot_open(&request->plot, error))
        return NULL;
    return g_steal_pointer(&operands);
}

static bool show_progress(SimProgress done G_GNUC_UNUSED, void *progress)
{
    cli_progress_report(progress, -1, "predicting");
    return !cli_interrupted();
}

static GArray *validate(const CliEvidence *evidence, const Request *request, GError **error)
{
    if (evidence->measurements->len == 0) {
        cli_misuse(error,
                   "there is nothing to compare with; `wpse measure -o` saves a measurement");
        return NULL;
    }
    g_autoptr(GArray) flags = cli_model_overrides(&request->model, true);
    if (request->profile)
        g_array_append_vals(flags,
                            &(ModelOverride){g_strconcat("profile=", request->profile, NULL),
                                             .flag = g_strdup("--profile")},
                            1);
    else if (!evidence->has_scenario && !cli_model_sets(&request->model, "profile"))
        cli_warn("without --profile or a scenario, the predictions rest on assumed costs");
    g_autoptr(CliProgress) progress = cli_progress_new();
    cli_catch_interrupt();
    ModelRunOptions run = {request->threads, .progress = show_progress, .data = progress};
    return plan_validate(evidence->measurements, (const char *const *)evidence->paths->pdata,
                         (PlanValidation){evidence->scenario, flags, run}, error);
}

static void add_amount(CliTable *table, PlanCompared figure, double value, CliFormat format)
{
    if (isnan(value))
        cli_table_add(table, CLI_WORDS, format == CLI_CSV ? "" : "overload");
    else if (format == CLI_CSV)
        cli_table_add(table, CLI_NUMBER, "%.6g", value);
    else
        cli_table_add(
            table, CLI_NUMBER, "%s",
            (figure == PLAN_THROUGHPUT ? base_format_rate : base_format_time)(value).text);
}

static void add_share(CliTable *table, double share, bool has_sign, CliFormat format)
{
    if (isnan(share))
        cli_table_add(table, CLI_NUMBER, "%s", "");
    else if (format == CLI_CSV)
        cli_table_add(table, CLI_NUMBER, "%.4f", share);
    else
        cli_table_add(table, CLI_NUMBER, has_sign ? "%+.0f%%" : "%.0f%%", 100 * share);
}

static void print_table(const GArray *cases, CliFormat format)
{
    const char *const headings[] = {"cluster",   "load",  "figure", "measured",
                                    "predicted", "error", "noise",  "formula"};
    g_autoptr(CliTable) table = cli_table_new();
    cli_table_add_row(table);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        cli_table_add(table, CLI_WORDS, "%s", headings[i]);
    for (unsigned i = 0; i < cases->len * PLAN_FIGURES; i++) {
        const PlanCase *each = &g_array_index(cases, PlanCase, i / PLAN_FIGURES);
        PlanCompared figure = i % PLAN_FIGURES;
        const PlanComparison *of = &each->of[figure];
        if (!cli_is_compared(each, figure))
            continue;
        cli_table_add_row(table);
        cli_table_add(table, CLI_WORDS, "%s%s", each->configuration,
                      each->was_calibrated ? " *" : "");
        cli_table_add(table, CLI_WORDS, "%s", each->load ? each->load : "");
        cli_table_add(table, CLI_WORDS, "%s", plan_figure_names[figure]);
        add_amount(table, figure, of->measured, format);
        add_amount(table, figure, of->predicted, format);
        add_share(table, plan_error_of(of, of->predicted), true, format);
        add_share(table, of->noise, false, format);
        add_share(table, plan_error_of(of, of->formula), true, format);
    }
    cli_table_print(table, 3, format);
}

static BaseText size_of(double error)
{
    BaseText text = {"an overload"};
    if (isfinite(error))
        g_snprintf(text.text, sizeof text.text, "%.0f%%", 100 * error);
    return text;
}

static void print_summary(const GArray *cases, CliFormat format)
{
    cli_print_paragraph(format,
                        "Noise is the deviation between repeated measurements, and the last "
                        "column is the error of the utilisation formula. A star marks a "
                        "cluster that the profile was fitted to; those are left out below.");
    for (PlanCompared figure = 0; figure < PLAN_FIGURES; figure++) {
        CliErrors own = cli_errors_of(cases, figure, false),
                  formula = cli_errors_of(cases, figure, true);
        if (own.count > 0)
            cli_print_paragraph(
                format,
                "The %s, in %u case%s: the median error is %s and the worst %s; the "
                "formula's are %s and %s.",
                plan_figure_names[figure], own.count, own.count == 1 ? "" : "s",
                size_of(own.median).text, size_of(own.worst).text, size_of(formula.median).text,
                size_of(formula.worst).text);
    }
}

static bool has_figures(const GArray *cases)
{
    for (unsigned i = 0; i < cases->len * PLAN_FIGURES; i++) {
        if (cli_is_compared(&g_array_index(cases, PlanCase, i / PLAN_FIGURES), i % PLAN_FIGURES))
            return true;
    }
    return false;
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(Request) request = {0};
    g_auto(GStrv) operands = parse(arguments, &request, &error);
    g_auto(CliEvidence) evidence = {0};
    g_autoptr(GArray) cases = operands && cli_read_evidence(operands, &evidence, &error)
                                  ? validate(&evidence, &request, &error)
                                  : NULL;
    if (!cases)
        return cli_fail(error);
    if (request.format == CLI_JSON) {
        cli_print_validation_json(cases, !cli_interrupted());
    } else {
        print_table(cases, request.format);
        print_summary(cases, request.format);
    }
    if (request.plot.wanted && has_figures(cases)) {
        g_autoptr(PlotChart) chart = cli_chart_validation(cases);
        if (!cli_plot_emit(&request.plot, chart, request.format != CLI_TERMINAL, &error))
            return cli_fail(error);
    }
    return cli_interrupted() ? CLI_STOPPED : CLI_ANSWERED;
}

const CliCommand cli_validate_command = {
    .name = "validate",
    .operands = "[SCENARIO] MEASUREMENT...",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .summary = "Set predictions beside measurements of a real system",
    .example = "wpse validate --profile costs.json runs/*.json --plot errors.svg",
    .run = run,
};
