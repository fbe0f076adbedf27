/* wpse paper errata: where the print disagrees with itself, each point with figures from runs. */
#include "models/paper/errata.h"
#include "cli/paper/parts.h"

#include <stdio.h>

enum { DEFAULT_STEPS = 200, FEWEST_STEPS = 4 };

static void print_point(unsigned number, const ModelErratum *point, CliFormat format)
{
    cli_print_paragraph(format, "%u. %s %s", number, point->title, point->text);
    g_autoptr(CliTable) table = cli_table_new();
    for (int row = -1; row < (int)point->row_count; row++) {
        cli_table_add_row(table);
        cli_table_add(table, CLI_WORDS, "%s", row < 0 ? "" : point->rows[row].label);
        for (unsigned i = 0; i < 2; i++)
            cli_table_add(table, CLI_NUMBER, "%s",
                          row < 0 ? point->columns[i]
                                  : cli_paper_number(point->rows[row].values[i], format).text);
    }
    cli_table_print(table, 1, format);
    cli_print_paragraph(format, "See: %s", point->command);
}

static void print_text(const ModelPaper *paper, const ModelErrata *errata, CliFormat format)
{
    g_autofree char *values = cli_paper_values_text(&paper->values, MODEL_PAPER_SYMBOLS);
    cli_print_paragraph(format,
                        "The nets give %u of the %u cells that Figures 4 and 7 spell out. The "
                        "figures below are one processor's, from runs with %s and $N$=%u.",
                        errata->equal_cells, errata->cells, values, paper->steps);
    for (unsigned i = 0; i < MODEL_ERRATA; i++)
        print_point(i + 1, &errata->points[i], format);
}

static void print_csv(const ModelErrata *errata)
{
    static const char *const headings[] = {"point", "figure", "reading", "value"};
    g_autoptr(CliTable) table = cli_table_new();
    cli_table_add_row(table);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        cli_table_add(table, CLI_WORDS, "%s", headings[i]);
    for (unsigned number = 0; number < MODEL_ERRATA; number++) {
        const ModelErratum *point = &errata->points[number];
        for (unsigned i = 0; i < 2 * point->row_count; i++) {
            cli_table_add_row(table);
            cli_table_add(table, CLI_NUMBER, "%u", number + 1);
            cli_table_add(table, CLI_WORDS, "%s", point->rows[i / 2].label);
            cli_table_add(table, CLI_WORDS, "%s", point->columns[i % 2]);
            cli_table_add(table, CLI_NUMBER, "%s",
                          cli_paper_number(point->rows[i / 2].values[i % 2], CLI_CSV).text);
        }
    }
    cli_table_print(table, 0, CLI_CSV);
}

static void add_point(JsonBuilder *json, const ModelErratum *point)
{
    g_auto(GStrv) pieces = g_strsplit(point->text, "$", -1);
    g_autofree char *text = g_strjoinv("", pieces);
    cli_json_begin_object(json, NULL);
    cli_json_string(json, "title", point->title);
    cli_json_string(json, "text", text);
    cli_json_string(json, "command", point->command);
    cli_json_begin_array(json, "readings");
    cli_json_string(json, NULL, point->columns[0]);
    cli_json_string(json, NULL, point->columns[1]);
    cli_json_end_array(json);
    cli_json_begin_array(json, "figures");
    for (unsigned i = 0; i < point->row_count; i++) {
        cli_json_begin_object(json, NULL);
        cli_json_string(json, "name", point->rows[i].label);
        cli_json_begin_array(json, "values");
        cli_json_number(json, NULL, cli_paper_rounded(point->rows[i].values[0]));
        cli_json_number(json, NULL, cli_paper_rounded(point->rows[i].values[1]));
        cli_json_end_array(json);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
    cli_json_end_object(json);
}

static void print_json(const ModelPaper *paper, const ModelErrata *errata)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_json_begin_object(json, "parameters");
    cli_paper_add_values(json, &paper->values, MODEL_PAPER_SYMBOLS);
    cli_json_count(json, "N", paper->steps);
    cli_json_end_object(json);
    cli_json_begin_object(json, "cells");
    cli_json_count(json, "printed", errata->cells);
    cli_json_count(json, "equal", errata->equal_cells);
    cli_json_end_object(json);
    cli_json_begin_array(json, "errata");
    for (unsigned i = 0; i < MODEL_ERRATA; i++)
        add_point(json, &errata->points[i]);
    cli_json_end_array(json);
    cli_json_print(json);
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(CliPaperOptions) typed = {0};
    const GOptionEntry options[] = {
        CLI_PAPER_ENTRIES(&typed, "Set q, P, K, F, R or l", "The large step N (default 200)"),
        G_OPTION_ENTRY_NULL,
    };
    ModelPaper paper = model_paper_default(MODEL_SYNC);
    paper.steps = DEFAULT_STEPS;
    CliFormat format;
    g_auto(GStrv) operands = cli_parse(&cli_paper_errata_command, options, arguments, &error);
    if (!operands || !cli_paper_convert(&typed, 0, &paper, NULL, &format, &error))
        return cli_fail(error);
    if (paper.steps < FEWEST_STEPS) {
        cli_misuse(&error, "--steps is %u; the points need at least %d", paper.steps, FEWEST_STEPS);
        return cli_fail(error);
    }
    if (paper.values.of['q'] == 1 || paper.values.of['P'] == 1 || paper.values.of['l'] == 0)
        cli_warn("with q=1, P=1 or l=0, some readings that differ give the same figures");
    g_autoptr(CliProgress) progress = cli_progress_new();
    cli_paper_watch(&paper, progress);
    g_autoptr(ModelErrata) errata = model_errata_new(&paper, &error);
    cli_progress_clear(progress);
    if (!errata)
        return cli_fail(error);
    if (format == CLI_JSON)
        print_json(&paper, errata);
    else if (format == CLI_CSV)
        print_csv(errata);
    else
        print_text(&paper, errata, format);
    return CLI_ANSWERED;
}

const CliCommand cli_paper_errata_command = {
    .name = "errata",
    .summary = "Eight points on which the print disagrees with itself",
    .example = "wpse paper errata\n"
               "wpse paper errata --set q=64 --set P=8 --format markdown",
    .run = run,
};
