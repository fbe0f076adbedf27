/* Sets the process up and hands the command line to one command. */
#include "base/error.h"
#include "cli/command.h"
#include "cli/compiler.h"
#include "cli/output.h"
#include "config.h"

#include <gsl/gsl_errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the order that --help lists them. */
static const CliCommand *const commands[] = {
    &cli_simulate_command,
    &cli_plan_command,
    &cli_sweep_command,
    &cli_measure_command,
    &cli_calibrate_command,
    &cli_validate_command,
    &cli_states_command,
    &cli_step_command,
    &cli_draw_command,
    &cli_paper_command,
    &cli_check_command,
    &cli_convert_command,
    &cli_nets_command,
    &cli_generate_command,
    &cli_index_command,
    &cli_init_command,
    &cli_search_command,
    &cli_import_command,
    NULL,
};

static const CliCommand program = {
    .name = "wpse",
    .summary = "Simulate search clusters and timed coloured Petri nets",
    .example = "wpse simulate",
    .parts = commands,
};

static void print_help(const CliCommand *group, FILE *stream)
{
    fprintf(stream, "Usage:\n  %s COMMAND [OPTION...]\n\n%s.\n\nCommands:\n", g_get_prgname(),
            group->summary);
    for (const CliCommand *const *command = group->parts; *command; command++)
        fprintf(stream, "  %-11s %s\n", (*command)->name, (*command)->summary);
    fprintf(stream,
            "\nOptions:\n"
            "  -h, --help  Show this help; after a command, show its options and an example\n%s\n"
            "Example:\n  %s\n",
            group == &program ? "  --version   Show the version\n" : "", group->example);
}

static CliStatus refuse_command(const CliCommand *group, const char *typed)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const CliCommand *const *command = group->parts; *command; command++)
        g_strv_builder_add(builder, (*command)->name);
    g_strv_builder_add_many(builder, "--help", group == &program ? "--version" : NULL, NULL);
    g_auto(GStrv) known = g_strv_builder_end(builder);
    g_autofree char *name = *typed == '-' ? cli_option_name(typed) : g_strdup(typed);
    g_autofree char *hint = base_did_you_mean(name, (const char *const *)known);
    g_autoptr(GError) error = NULL;
    cli_misuse(&error, "\"%s\" is not a command%s", name, hint);
    return cli_fail(error);
}

/* With `help`, the command that the arguments name only shows its help. */
static CliStatus run_command(const CliCommand *command, char **arguments, bool help)
{
    const char *outer = command == &program ? NULL : g_get_prgname();
    g_autofree char *name = outer ? g_strconcat(outer, " ", command->name, NULL) : NULL;
    g_set_prgname(name ? name : command->name);
    if (command->run)
        return command->run(help ? (char *[]){"--help", NULL} : arguments);
    for (;
         *arguments && g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, *arguments);
         arguments++)
        help = true;
    if (!*arguments) {
        print_help(command, help ? stdout : stderr);
        return help ? CLI_ANSWERED : CLI_MISUSED;
    }
    for (const CliCommand *const *part = command->parts; *part; part++) {
        if (strcmp(*arguments, (*part)->name) == 0)
            return run_command(*part, arguments + 1, help);
    }
    return refuse_command(command, *arguments);
}

/* Runs at exit, so that it also covers GOption's exit after --help. */
static void check_standard_output(void)
{
    CliStatus status = cli_finish_printing();
    if (status != CLI_ANSWERED)
        _Exit((int)status);
}

static void set_up_process(void)
{
    /* Text is UTF-8 and numbers have a decimal point, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* Each would kill the process where it can report an error, or still has files to write. */
    gsl_set_error_handler_off();
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    atexit(check_standard_output);
}

int main(int argc, char **argv)
{
    set_up_process();
    if (argc > 1 && strcmp(argv[1], "--version") == 0) {
        puts(PACKAGE_STRING);
        return CLI_ANSWERED;
    }
    g_set_prgname(program.name);
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriCompiler) compiler G_GNUC_UNUSED = cli_compiler_new(&error);
    return (int)(error ? cli_fail(error) : run_command(&program, argv + MIN(argc, 1), false));
}
