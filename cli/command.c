#include "cli/command.h"

#include "base/error.h"
#include "base/quantity.h"
#include "models/limits.h"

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

char *cli_option_name(const char *word)
{
    size_t length = word[1] == '-' ? strspn(word, "-_" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) : 2;
    return g_utf8_make_valid(word, (gssize)MIN(length, strlen(word)));
}

static const GOptionEntry *find_option(const GOptionEntry *options, const char *name)
{
    for (; options->long_name; options++) {
        if (name[1] == '-' ? g_str_equal(name + 2, options->long_name)
                           : name[1] == options->short_name)
            return options;
    }
    return NULL;
}

static bool refuse_option(const GOptionEntry *options, const char *name, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, g_free, true);
    g_ptr_array_add(known, g_strdup("--help"));
    for (; options->long_name; options++)
        g_ptr_array_add(known, g_strconcat("--", options->long_name, NULL));
    g_autofree char *hint = base_did_you_mean(name, (const char *const *)known->pdata);
    return cli_misuse(error, "unknown option %s%s", name, name[1] == '-' ? hint : "");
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

static bool can_be_optional_value(const char *word)
{
    return word && word[0] != '-' &&
           !g_regex_match_simple("\\.(ya?ml|tcpn|pnml|xml)$", word, G_REGEX_CASELESS | G_REGEX_RAW,
                                 0);
}

/* Adds the option at `*word` as --name or --name=value, and moves on to the last word that it uses.
 * GOption's own optional values would take a model for one, it cannot read -p8, and its errors
 * quote values that may be credentials. */
static bool spell_option(const GOptionEntry *options, char ***word, GStrvBuilder *words,
                         GError **error)
{
    g_autofree char *name = cli_option_name(**word);
    const GOptionEntry *option = find_option(options, name);
    if (!option)
        return refuse_option(options, name, error);
    const char *rest = **word + strlen(name), *next = (*word)[1], *value = NULL;
    if (option->arg == G_OPTION_ARG_NONE && *rest)
        return cli_misuse(error, "%s takes no value", name);
    if (*rest && *rest != '=' && !g_ascii_isdigit(*rest))
        return cli_misuse(error, "put a space between %s and its value", name);
    if (*rest) {
        value = rest + (*rest == '=');
    } else if (option->arg != G_OPTION_ARG_NONE) {
        bool is_left_out = option->arg_description[0] == '[' && !can_be_optional_value(next);
        if (!is_left_out && !next)
            return cli_misuse(error, "%s needs a value: %s", name, option->arg_description);
        value = is_left_out ? "" : *++*word;
    }
    g_autofree char *whole = g_strconcat("--", option->long_name, value ? "=" : NULL, value, NULL);
    g_strv_builder_add(words, whole);
    return true;
}

static GStrv spell_out(const CliCommand *command, const GOptionEntry *options, char **arguments,
                       GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, command->name);
    bool options_over = false;
    for (char **word = arguments; *word; word++) {
        options_over |= g_str_equal(*word, "--");
        if (options_over || **word != '-' ||
            g_strv_contains((const char *[]){"-", "-h", "--help", NULL}, *word))
            g_strv_builder_add(words, *word);
        else if (!spell_option(options, &word, words, error))
            return NULL;
    }
    return g_strv_builder_end(words);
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

    g_auto(GStrv) words = spell_out(command, options, arguments, error);
    if (!words)
        return NULL;
    if (!g_option_context_parse_strv(context, &words, NULL)) {
        cli_misuse(error, "an option's value is not UTF-8");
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

bool cli_parse_threads(const char *text, unsigned *threads, GError **error)
{
    guint64 count = 0;
    bool is_good = cli_parse_whole("--threads", text, 1, MODEL_MAX_THREADS, &count, error);
    *threads = (unsigned)count;
    return is_good;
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
    if (g_error_matches(error, BASE_ERROR, BASE_ERROR_UNREAD))
        return CLI_UNREAD;
    fflush(stdout); /* so that the message follows any results */
    fprintf(stderr, "wpse: %s\n", error->message);
    if (g_error_matches(error, BASE_ERROR, BASE_ERROR_USAGE) ||
        g_error_matches(error, BASE_ERROR, BASE_ERROR_SETTING)) {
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

void cli_tell_written(const char *path)
{
    fflush(stdout);
    fprintf(stderr, "Wrote %s.\n", path);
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
