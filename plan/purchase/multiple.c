#include "plan/purchase/multiple.h"

#include "models/scenario/keys.h"

#include <math.h>

char *plan_amount_text(double number, const char *unit)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, number == floor(number) ? "%.15g" : "%.6g", number);
    return g_strconcat(digits, unit, NULL);
}

static char *multiple_of_amount(const char *text, double factor, bool is_whole)
{
    char *unit;
    double number = factor * g_ascii_strtod(text, &unit);
    if (number <= 0 || !isfinite(number))
        return NULL;
    return plan_amount_text(is_whole ? round(number) : number, unit);
}

static char *multiple_of_call(const SimFamily *family, const char *list, double factor)
{
    g_auto(GStrv) arguments = g_strsplit(list, ",", -1);
    bool has_changed = false;
    for (size_t i = 0; arguments[i]; i++) {
        char *multiple = multiple_of_amount(g_strstrip(arguments[i]), factor, false);
        if (multiple && i >= family->first_with_unit) {
            g_free(arguments[i]);
            arguments[i] = g_steal_pointer(&multiple);
            has_changed = true;
        }
        g_free(multiple);
    }
    g_autofree char *joined = g_strjoinv(", ", arguments);
    return has_changed ? g_strdup_printf("%s(%s)", family->name, joined) : NULL;
}

char *plan_multiple_of(const ModelInput *input, double factor)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(\\w+)\\s*\\((.*)\\)$", input->text, 0, 0);
    const SimFamily *family = parts[0] && parts[1] ? sim_family_find(parts[1]) : NULL;
    if (family && parts[2])
        return multiple_of_call(family, parts[2], factor);
    return multiple_of_amount(input->text, factor, model_key_find(input->key)->most > 0);
}
