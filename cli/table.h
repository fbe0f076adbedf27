/* Tables and the paragraphs around them, for a terminal or for another document. Whatever a cell
 * holds stays text there. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { CLI_TERMINAL, CLI_CSV, CLI_MARKDOWN, CLI_LATEX, CLI_JSON } CliFormat;

// clang-format off
#define CLI_FORMAT_ENTRY(text)                                                                     \
    {"format", 0, 0, G_OPTION_ARG_STRING, text,                                                    \
     "Print as table (default), csv, markdown, latex or json", "FORMAT"}
// clang-format on

/* Converts --format and --json. */
bool cli_parse_format(const char *text, bool as_json, CliFormat *format, GError **error);

typedef enum {
    CLI_WORDS,
    CLI_NUMBER,
    CLI_FORMULA, /* as in models/paper/formula.h */
} CliCellKind;

typedef struct CliTable CliTable;

CliTable *cli_table_new(void);
void cli_table_free(CliTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliTable, cli_table_free)

/* The first row is the heading, and every row has as many cells. */
void cli_table_add_row(CliTable *table);
void cli_table_add(CliTable *table, CliCellKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Where it would be too wide for a page, it goes on in further blocks, each of which repeats the
 * first `fixed_columns`. `format` is not CLI_JSON. */
void cli_table_print(const CliTable *table, unsigned fixed_columns, CliFormat format);

/* What that prints as CLI_CSV. */
void cli_table_append_csv(const CliTable *table, GString *csv);

/* The text is the program's own, with formulas between "$" signs. CSV has no paragraphs. */
void cli_print_paragraph(CliFormat format, const char *text, ...) G_GNUC_PRINTF(2, 3);
