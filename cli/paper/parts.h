/* What the files of `wpse paper` share. */
#pragma once

#include "base/quantity.h"
#include "cli/command.h"
#include "cli/json.h"
#include "cli/progress.h"
#include "cli/table.h"
#include "models/paper/run.h"

extern const CliCommand cli_paper_sync_command;
extern const CliCommand cli_paper_async_command;
extern const CliCommand cli_paper_graph_command;
extern const CliCommand cli_paper_errata_command;
extern const CliCommand cli_paper_compare_command;

/* options.c */

/* As typed. */
typedef struct {
    char **set;
    char *P, *steps, *format;
    gboolean as_json;
} CliPaperOptions;

void cli_paper_options_clear(CliPaperOptions *typed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliPaperOptions, cli_paper_options_clear)

/* Rows for a command's GOptionEntry table. The last two arguments are help texts. */
// clang-format off
#define CLI_PAPER_ENTRIES(typed, set_help, steps_help)                                             \
    {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(typed)->set, set_help, "KEY=VALUE"},                \
    {"processors", 'p', 0, G_OPTION_ARG_STRING, &(typed)->P, "Short for --set P=N", "N"},          \
    {"steps", 0, 0, G_OPTION_ARG_STRING, &(typed)->steps, steps_help, "N"},                        \
    CLI_FORMAT_ENTRY(&(typed)->format),                                                            \
    CLI_JSON_ENTRY(&(typed)->as_json)
// clang-format on

/* Changes the defaults that `paper` holds. The readings in `allowed` may be set. A setting of any
 * other name goes to `others`, or is refused if that is NULL. */
bool cli_paper_convert(const CliPaperOptions *typed, unsigned allowed, ModelPaper *paper,
                       GStrvBuilder *others, CliFormat *format, GError **error);

/* Sets one of MODEL_PAPER_SYMBOLS from `text`. */
bool cli_paper_parse_value(char symbol, const char *text, ModelValues *values, GError **error);

/* Has the run report to `progress`, and stop at Ctrl-C. */
void cli_paper_watch(ModelPaper *paper, CliProgress *progress);

/* numbers.c */

/* Without the rounding errors of a long sum. */
double cli_paper_rounded(double cost);
/* With every digit for CSV, and otherwise as people like to read it. */
BaseText cli_paper_number(double cost, CliFormat format);
/* "$q$=2, $P$=4" for the letters of `symbols`, to stand in a paragraph. The caller frees it. */
char *cli_paper_values_text(const ModelValues *values, const char *symbols);
/* The same as the JSON members of an open object. */
void cli_paper_add_values(JsonBuilder *json, const ModelValues *values, const char *symbols);
