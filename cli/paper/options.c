/* The options that the paper's commands have in common. */
#include "cli/interrupt.h"
#include "cli/paper/parts.h"
#include "models/limits.h"

#include <string.h>

void cli_paper_options_clear(CliPaperOptions *typed)
{
    g_strfreev(typed->set);
    g_free(typed->P);
    g_free(typed->steps);
    g_free(typed->format);
}

bool cli_paper_parse_value(char symbol, const char *text, ModelValues *values, GError **error)
{
    if (symbol == 'P') {
        guint64 P = 1;
        bool parsed = cli_parse_whole("P", text, 1, MODEL_MAX_PAPER_PROCESSORS, &P, error);
        values->of['P'] = (double)P;
        return parsed;
    }
    g_autoptr(GError) failure = NULL;
    BaseQuantity quantity;
    if (!base_parse_quantity(text, BASE_NUMBER, &quantity, &failure))
        return cli_misuse(error, "%c: %s", symbol, failure->message);
    bool is_cost = symbol != 'q' && symbol != 'K';
    double value = values->of[(int)symbol] = quantity.value;
    return (value == 0 && is_cost) ||
           (value >= MODEL_MIN_MAGNITUDE && value <= MODEL_MAX_MAGNITUDE) ||
           cli_misuse(error, "%c is %s; give %sa number from %g to %g", symbol, text,
                      is_cost ? "0, or " : "", MODEL_MIN_MAGNITUDE, MODEL_MAX_MAGNITUDE);
}

static bool refuse_name(const char *name, unsigned allowed, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *symbol = MODEL_PAPER_SYMBOLS; *symbol; symbol++)
        g_strv_builder_add(builder, (char[]){*symbol, '\0'});
    for (const ModelReadingOption *option = model_reading_options; option->name; option++) {
        if (allowed & option->reading)
            g_strv_builder_add(builder, option->name);
    }
    g_auto(GStrv) known = g_strv_builder_end(builder);
    g_autofree char *list = g_strjoinv(", ", known);
    return cli_misuse(error, "--set: %s has no parameter \"%s\"; it has %s", g_get_prgname(), name,
                      list);
}

static bool apply(const char *setting, unsigned allowed, ModelPaper *paper, GStrvBuilder *others,
                  GError **error)
{
    g_auto(GStrv) sides = g_strsplit(setting, "=", 2);
    if (g_strv_length(sides) != 2)
        return cli_misuse(error, "--set %s: write KEY=VALUE, as in --set q=8", setting);
    const char *name = g_strstrip(sides[0]), *value = g_strstrip(sides[1]);
    if (!others && strchr(value, '='))
        return cli_misuse(error, "--set %s: give each its own --set, as in --set P=8 --set l=5",
                          setting);
    if (!others && paper->steps > 0 && (g_str_equal(name, "N") || g_str_equal(name, "steps")))
        return cli_misuse(error, "--set %s: write --steps %s", setting, value);
    if (strlen(name) == 1 && strchr(MODEL_PAPER_SYMBOLS, *name))
        return cli_paper_parse_value(*name, value, &paper->values, error);
    for (const ModelReadingOption *option = model_reading_options; option->name; option++) {
        if (!(allowed & option->reading) || !g_str_equal(option->name, name))
            continue;
        unsigned other = 0;
        bool parsed = cli_parse_choice(name, value, option->choices, &other, error);
        paper->readings =
            other ? paper->readings | option->reading : paper->readings & ~option->reading;
        return parsed;
    }
    if (others)
        g_strv_builder_add(others, setting);
    return others || refuse_name(name, allowed, error);
}

bool cli_paper_convert(const CliPaperOptions *typed, unsigned allowed, ModelPaper *paper,
                       GStrvBuilder *others, CliFormat *format, GError **error)
{
    for (char **setting = typed->set; setting && *setting; setting++) {
        if (!apply(*setting, allowed, paper, others, error))
            return false;
    }
    guint64 steps = paper->steps, P = (guint64)paper->values.of['P'];
    if (!cli_parse_whole("-p", typed->P, 1, MODEL_MAX_PAPER_PROCESSORS, &P, error) ||
        !cli_parse_whole("--steps", typed->steps, 1, MODEL_MAX_PAPER_STEPS, &steps, error))
        return false;
    paper->steps = (unsigned)steps;
    paper->values.of['P'] = (double)P;
    return cli_parse_format(typed->format, typed->as_json, format, error);
}

static bool show_progress(double done, void *progress)
{
    cli_progress_report(progress, done, "running the paper's net");
    return !cli_interrupted();
}

void cli_paper_watch(ModelPaper *paper, CliProgress *progress)
{
    cli_catch_interrupt();
    paper->progress = show_progress;
    paper->data = progress;
}
