#include "plan/catalogue/amount.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

/* With plain spaces, digits, signs and apostrophes in place of their typographic kin. */
static char *make_plain(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    GString *plain = g_string_new(normal);
    g_string_replace(plain, "−", "-", 0);
    g_string_replace(plain, "–", "-", 0);
    g_string_replace(plain, "’", "'", 0);
    g_string_replace(plain, "×", "x", 0);
    return g_string_free(plain, false);
}

/* Whether the first `length` characters are digits in groups: 1,500,000 or India's 15,00,000. */
static bool is_grouped(const char *text, size_t length, char decimal_mark)
{
    size_t first = strspn(text, DIGITS);
    if (first >= length)
        return true;
    char mark = text[first];
    if (first == 0 || first > 3 || *text == '0' || mark == decimal_mark)
        return false;
    size_t group = 0;
    for (size_t at = first; at < length; at += group + 1) {
        group = strspn(text + at + 1, DIGITS);
        if (text[at] != mark || (group != 3 && (group != 2 || mark != ',')))
            return false;
    }
    return group == 3;
}

static double read_number(const char *number, const char *exponent, char decimal_mark)
{
    const char *mark = strrchr(number, decimal_mark);
    if (!is_grouped(number, mark ? (size_t)(mark - number) : strlen(number), decimal_mark) ||
        (mark && mark[1 + strspn(mark + 1, DIGITS)]))
        return NAN;
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = number; *at; at++)
        if (at == mark || g_ascii_isdigit(*at))
            g_string_append_c(plain, at == mark ? '.' : *at);
    return g_ascii_strtod(g_string_append(plain, exponent)->str, NULL);
}

/* Skips the "2 x " of "2 x 960 GB". */
static const char *read_count(const char *text, unsigned *count)
{
    size_t digits = strspn(text, DIGITS);
    const char *sign = text + digits + strspn(text + digits, " ");
    *count = 1;
    if (digits == 0 || digits > 4 || !*sign || !strchr("xX*", *sign))
        return text;
    const char *rest = sign + 1 + strspn(sign + 1, " ");
    if (!g_ascii_isdigit(*rest))
        return text;
    *count = (unsigned)g_ascii_strtoull(text, NULL, 10);
    return rest;
}

static size_t exponent_length(const char *text)
{
    if (g_ascii_tolower(*text) != 'e')
        return 0;
    size_t lead = 1 + (text[1] == '+' || text[1] == '-');
    size_t digits = strspn(text + lead, DIGITS);
    return digits ? lead + digits : 0;
}

/* Accountants also write a negative amount as (500) or 500-; but 500,- is a round price. */
static void take_sign(PlanAmount *amount)
{
    char *before = amount->before;
    char *after = amount->after;
    if (g_str_has_prefix(after, ",-") || g_str_has_prefix(after, ".-"))
        memset(after, ' ', 1 + strspn(after + 1, "-"));
    amount->is_negative = strchr(before, '-') || (strchr(before, '(') && strchr(after, ')')) ||
                          strcmp(after, "-") == 0;
    g_strstrip(g_strdelimit(before, "+", ' '));
    g_strstrip(after);
}

bool plan_has_footnote(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        GUnicodeType type = g_unichar_type(g_utf8_get_char(text));
        if (type == G_UNICODE_OTHER_NUMBER || type == G_UNICODE_MODIFIER_LETTER)
            return true;
    }
    return false;
}

bool plan_amount_read(const char *text, PlanAmount *amount)
{
    if (strlen(text) > PLAN_LONGEST_AMOUNT || plan_has_footnote(text))
        return false;
    g_autofree char *plain = make_plain(text);
    const char *rest = read_count(plain, &amount->count);
    const char *start = rest + strcspn(rest, DIGITS);
    if (!*start || strlen(plain) > PLAN_LONGEST_AMOUNT)
        return false;
    /* The point of ".5" is the number's, and that of "Fr.5" is not. */
    if (start > rest && strchr(".,", start[-1]) &&
        (start - 1 == rest || !g_ascii_isalpha(start[-2])))
        start--;
    const char *end = start;
    while (g_ascii_isdigit(*end) || (*end && strchr(".,' ", *end) && g_ascii_isdigit(end[1])))
        end++;
    g_autofree char *number = g_strndup(start, (size_t)(end - start));
    g_autofree char *exponent = g_strndup(end, exponent_length(end));
    amount->with_point = read_number(number, exponent, '.');
    amount->with_comma = read_number(number, exponent, ',');
    g_strlcpy(amount->before, rest, (size_t)(start - rest) + 1);
    g_strlcpy(amount->after, end + strlen(exponent), sizeof amount->after);
    take_sign(amount);
    /* Money that is written in these ways never has three decimals. */
    if (!plan_amount_mark(amount) && amount->with_point != amount->with_comma) {
        if (strchr(number, ',') &&
            (g_str_has_suffix(amount->before, "$") || g_str_has_suffix(amount->before, "£")))
            amount->with_comma = NAN;
        else if (strchr(number, '.') && g_str_has_prefix(amount->after, "€"))
            amount->with_point = NAN;
    }
    return !isnan(amount->with_point) || !isnan(amount->with_comma);
}

unsigned plan_amount_mark(const PlanAmount *amount)
{
    return isnan(amount->with_comma) ? PLAN_POINT : isnan(amount->with_point) ? PLAN_COMMA : 0;
}
