#include "cli/command.h"

#include "base/error.h"
#include "base/quantity.h"

#include <stdio.h>
#include <string.h>

static GOptionContext *describe(const CliCommand *command)
{
    GOptionContext *context = g_option_context_new(command->operands);
    g_autofree char *summary = g_strconcat(command->summary, ".", NULL);
    g_auto(GStrv) lines = g_strsplit(command->example, "\n", -1);
    g_autofree char *indented = g_strjoinv("\n  ", lines);
    g_autofree char *example = g_strconcat("Example:\n  ", indented, NULL);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, example);
    return context;
}

/* GOption gives the unknown option only as the end of its message. */
static char *suggest_option(const GError *failure, const GOptionEntry *options)
{
    const char *typed = strstr(failure->message, "--");
    if (!typed || !g_error_matches(failure, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION))
        return g_strdup("");
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, g_free, true);
    g_ptr_array_add(known, g_strdup("--help"));
    for (; options->long_name; options++)
        g_ptr_array_add(known, g_strconcat("--", options->long_name, NULL));
    g_autofree char *name = g_strndup(typed, strcspn(typed, "="));
    return base_did_you_mean(name, (const char *const *)known->pdata);
}

static bool check_operands(const CliCommand *command, char **operands, GError **error)
{
    unsigned count = g_strv_length(operands);
    if (count < command->least_operands)
        return cli_misuse(error, "too few arguments; %s takes %s", command->name,
                          command->operands);
    if (count > command->most_operands)
        return cli_misuse(error, "\"%s\" is one argument too many; %s takes %s",
                          operands[command->most_operands], command->name,
                          command->operands ? command->operands : "only options");
    return true;
}

static bool has_optional_value(const GOptionEntry *options, const char *word)
{
    for (; options->long_name && g_str_has_prefix(word, "--"); options++) {
        if (g_str_equal(word + 2, options->long_name))
            return options->arg_description && options->arg_description[0] == '[';
    }
    return false;
}

static bool can_be_optional_value(const char *word)
{
    return word && word[0] != '-' &&
           !g_regex_match_simple("\\.(ya?ml|tcpn)$", word, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* GOption's own optional values would take a model for one, and need a callback. */
static GStrv spell_out(const CliCommand *command, const GOptionEntry *options, char **arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, command->name);
    bool options_over = false;
    for (char **word = arguments; *word; word++) {
        g_strv_builder_add(builder, *word);
        options_over |= g_str_equal(*word, "--");
        if (!options_over && has_optional_value(options, *word) && !can_be_optional_value(word[1]))
            g_strv_builder_add(builder, "");
    }
    return g_strv_builder_end(builder);
}

GStrv cli_parse(const CliCommand *command, const GOptionEntry *options, char **arguments,
                GError **error)
{
    g_auto(GStrv) operands = NULL;
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = describe(command);
    g_option_context_add_main_entries(context, options, NULL);
    g_option_context_add_main_entries(context, rest, NULL);

    g_auto(GStrv) words = spell_out(command, options, arguments);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse_strv(context, &words, &failure)) {
        g_autofree char *hint = suggest_option(failure, options);
        /* An unknown option's value may be a credential. */
        cli_misuse(error, "%.*s%s", (int)strcspn(failure->message, "="), failure->message, hint);
        return NULL;
    }
    if (!operands)
        operands = g_new0(char *, 1);
    return check_operands(command, operands, error) ? g_steal_pointer(&operands) : NULL;
}

bool cli_parse_whole(const char *flag, const char *text, guint64 least, guint64 most,
                     guint64 *whole, GError **error)
{
    g_autoptr(GError) failure = NULL;
    return !text || base_parse_whole(text, least, most, whole, &failure) ||
           cli_misuse(error, "%s: %s", flag, failure->message);
}

bool cli_parse_choice(const char *flag, const char *text, const char *const *choices,
                      unsigned *choice, GError **error)
{
    g_autoptr(GError) failure = NULL;
    return !text || base_parse_choice(text, choices, choice, &failure) ||
           cli_misuse(error, "%s: %s", flag, failure->message);
}

bool cli_parse_amount(const char *flag, const char *text, unsigned dimensions, double *amount,
                      GError **error)
{
    g_autoptr(GError) failure = NULL;
    BaseQuantity quantity = {.value = *amount};
    if (text && !base_parse_quantity(text, dimensions, &quantity, &failure))
        return cli_misuse(error, "%s: %s", flag, failure->message);
    *amount = quantity.value;
    return !text || *amount > 0 || cli_misuse(error, "%s is %s; give more than zero", flag, text);
}

bool cli_misuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BASE_ERROR, BASE_ERROR_USAGE, format, arguments));
    va_end(arguments);
    return false;
}

CliStatus cli_fail(const GError *error)
{
    fprintf(stderr, "wpse: %s\n", error->message);
    if (g_error_matches(error, BASE_ERROR, BASE_ERROR_USAGE)) {
        fprintf(stderr, "Try \"%s --help\".\n", g_get_prgname());
        return CLI_MISUSED;
    }
    return g_error_matches(error, BASE_ERROR, BASE_ERROR_LIMIT) ? CLI_STOPPED : CLI_FAILED;
}

void cli_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "wpse: warning: %s\n", message);
}

void cli_warn_of_all(const GPtrArray *warnings)
{
    for (unsigned i = 0; i < warnings->len; i++)
        cli_warn("%s", (const char *)warnings->pdata[i]);
}

void cli_warn_of_encoding(const char *path, unsigned line)
{
    if (line)
        cli_warn("%s:%u: bytes that are not UTF-8, here and in any later line, are read as spaces",
                 path, line);
}
