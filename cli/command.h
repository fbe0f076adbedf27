/* What the commands share: their description, their command line and their exit status.
 * A command is one file that defines a CliCommand, declared below and listed in cli/main.c. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    CLI_ANSWERED = 0,
    CLI_FAILED = 1,   /* bad input, or a failure */
    CLI_MISUSED = 2,  /* a bad command line */
    CLI_STOPPED = 3,  /* stopped at a limit, a property violated, or no configuration will do */
    CLI_UNREAD = 141, /* whatever read the output went away; a shell gives the same for SIGPIPE */
} CliStatus;

typedef struct CliCommand CliCommand;
struct CliCommand {
    const char *name;
    const char *operands; /* as the usage line shows them: "INDEX [QUERY]" */
    unsigned least_operands, most_operands;
    const char *summary; /* one line, without a full stop */
    const char *example; /* whole command lines, one per line */
    /* `arguments` are those after the command's name, and end with NULL. */
    CliStatus (*run)(char **arguments);
    /* In place of `run` and the operands: commands, one of which the next word names. Ends with
     * NULL. */
    const CliCommand *const *parts;
};

extern const CliCommand cli_calibrate_command;
extern const CliCommand cli_check_command;
extern const CliCommand cli_convert_command;
extern const CliCommand cli_draw_command;
extern const CliCommand cli_generate_command;
extern const CliCommand cli_import_command;
extern const CliCommand cli_index_command;
extern const CliCommand cli_init_command;
extern const CliCommand cli_measure_command;
extern const CliCommand cli_nets_command;
extern const CliCommand cli_paper_command;
extern const CliCommand cli_plan_command;
extern const CliCommand cli_search_command;
extern const CliCommand cli_simulate_command;
extern const CliCommand cli_states_command;
extern const CliCommand cli_step_command;
extern const CliCommand cli_sweep_command;
extern const CliCommand cli_validate_command;

/* Fills in `options`, which end with G_OPTION_ENTRY_NULL, and returns the operands, for the caller
 * to free. Answers --help and exits. Take numbers as G_OPTION_ARG_STRING and convert them below,
 * since GOption reads 010 as 8; take paths as G_OPTION_ARG_FILENAME. A value that is described
 * in brackets, as "[FILE]", is optional: it is "" if the next word is an option or a model. */
GStrv cli_parse(const CliCommand *command, const GOptionEntry *options, char **arguments,
                GError **error);

/* These convert the `text` of the option `flag`, such as "--top". When the option was not given,
 * `text` is NULL and the result keeps its default. */
bool cli_parse_whole(const char *flag, const char *text, guint64 least, guint64 most,
                     guint64 *whole, GError **error);
bool cli_parse_choice(const char *flag, const char *text, const char *const *choices,
                      unsigned *choice, GError **error);

/* A quantity above zero, of the dimensions that base/quantity.h names. */
bool cli_parse_amount(const char *flag, const char *text, unsigned dimensions, double *amount,
                      GError **error);

/* Without the option it is 0, which stands for every processor. */
bool cli_parse_threads(const char *text, unsigned *threads, GError **error);

/* Rows that many commands' GOptionEntry tables have. docs/commands.md states what they share. */
// clang-format off
#define CLI_JSON_ENTRY(as_json) {"json", 0, 0, G_OPTION_ARG_NONE, as_json, "Print JSON", NULL}
#define CLI_SEED_ENTRY(text)                                                                       \
    {"seed", 0, 0, G_OPTION_ARG_STRING, text, "The seed of the random numbers (default 1)", "N"}
#define CLI_THREADS_ENTRY(text)                                                                    \
    {"threads", 0, 0, G_OPTION_ARG_STRING, text,                                                   \
     "At most this many; the results are the same (default: all processors)", "N"}
// clang-format on

/* "--top" or "-u", of a word that starts with a dash. What follows may be a credential, and is
 * not to be shown. The caller frees it. */
char *cli_option_name(const char *word);

/* Sets an error that blames the command line. Returns false. */
bool cli_misuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints `error` and returns the status that it calls for. A closed pipe is not worth a word. */
CliStatus cli_fail(const GError *error);

/* On standard error, after what has been printed. */
void cli_tell_written(const char *path);

void cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void cli_warn_of_all(const GPtrArray *warnings);

/* Warns that a query file is not UTF-8 from `line` on, unless that is 0. */
void cli_warn_of_encoding(const char *path, unsigned line);
