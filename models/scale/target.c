#include "models/scale/target.h"

#include "base/error.h"
#include "base/quantity.h"
#include "models/limits.h"

#include <math.h>

/* Takes `ending` off the text, in either case and with the spaces before it. */
static bool take_ending(char *text, const char *ending)
{
    size_t start = strlen(text) - MIN(strlen(text), strlen(ending));
    if (g_ascii_strcasecmp(text + start, ending) != 0)
        return false;
    text[start] = '\0';
    g_strchomp(text);
    return true;
}

static bool take_noun(char *text)
{
    static const char *const nouns[] = {"documents", "document", "docs", "pages"};
    for (size_t i = 0; i < G_N_ELEMENTS(nouns); i++) {
        if (take_ending(text, nouns[i]))
            return true;
    }
    return false;
}

/* A letter multiplies only before a noun, since 600G could as well be bytes. */
static double take_multiplier(char *text, bool before_noun)
{
    static const struct {
        const char *name;
        double value;
    } multipliers[] = {{"thousand", 1e3}, {"million", 1e6}, {"billion", 1e9}, {"k", 1e3},
                       {"M", 1e6},        {"G", 1e9},       {"B", 1e9}};
    for (size_t i = 0; i < G_N_ELEMENTS(multipliers); i++) {
        const char *name = multipliers[i].name;
        if ((before_noun || strlen(name) > 1) && take_ending(text, name))
            return multipliers[i].value;
    }
    return 1;
}

bool model_target_parse(const char *text, ModelTarget *target, GError **error)
{
    g_autofree char *number = g_strdup(text);
    bool has_noun = take_noun(number);
    double multiplier = take_multiplier(number, has_noun);
    bool counted = has_noun || multiplier > 1;
    BaseQuantity quantity = {0};
    if (base_parse_quantity(number, BASE_NUMBER | (counted ? 0 : BASE_SIZE), &quantity, NULL)) {
        double value = quantity.value * multiplier;
        if (quantity.dimension == BASE_SIZE && value > 0) {
            *target = (ModelTarget){.document_bytes = value};
            return true;
        }
        *target = (ModelTarget){.documents = round(value)};
        guint64 whole = 0; /* 50.000 is not fifty */
        bool is_plain = multiplier > 1 || value >= 1000 ||
                        base_parse_whole(g_strstrip(number), 1, 999, &whole, NULL);
        /* 1.1 x 1e6 is not quite whole in binary. */
        if (is_plain && value >= 1 && fabs(value - target->documents) <= 1e-15 * value)
            return true;
    }
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "\"%s\" is neither a size nor a number of documents; write it like 600 GB, "
                "50000000 or 50M documents",
                text);
    return false;
}

bool model_target_documents(ModelTarget target, const EngineSummary *sample, double *documents,
                            GError **error)
{
    *documents = target.documents;
    if (target.documents == 0 && target.document_bytes == 0)
        return true;
    if (sample->postings == 0) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "the index has no words to scale from");
        return false;
    }
    double mean_bytes = (double)sample->document_bytes / sample->documents;
    if (target.document_bytes > 0)
        *documents = round(target.document_bytes / mean_bytes);
    if (*documents >= 1 && *documents <= MODEL_MAX_SCALED_DOCUMENTS)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "that is %.3g documents of %s each; give from 1 to %g documents", *documents,
                base_format_size(mean_bytes).text, MODEL_MAX_SCALED_DOCUMENTS);
    return false;
}
