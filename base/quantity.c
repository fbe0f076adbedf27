#include "base/quantity.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

/* Above this a double no longer holds every whole number. */
#define LARGEST_EXACT 0x1p53

/* One unit is `times` / `over` of the dimension's own. Both are exact, which 0.001 is not, so
 * 9 ms and 0.009 s are the same double. */
typedef struct {
    const char *name;
    BaseDimension dimension;
    double times, over;
} Unit;

static const Unit units[] = {
    {"", BASE_NUMBER, 1, 1},
    {"%", BASE_SHARE, 1, 100},
    {"qps", BASE_RATE, 1, 1},
    {"ns", BASE_TIME, 1, 1e9},
    {"us", BASE_TIME, 1, 1e6},
    {"μs", BASE_TIME, 1, 1e6},
    {"ms", BASE_TIME, 1, 1e3},
    {"s", BASE_TIME, 1, 1},
    {"sec", BASE_TIME, 1, 1},
    {"min", BASE_TIME, 60, 1},
    {"h", BASE_TIME, 3600, 1},
    {"d", BASE_TIME, 86400, 1},
    {"B", BASE_SIZE, 1, 1},
    {"kB", BASE_SIZE, 1e3, 1},
    {"KB", BASE_SIZE, 1e3, 1},
    {"MB", BASE_SIZE, 1e6, 1},
    {"GB", BASE_SIZE, 1e9, 1},
    {"TB", BASE_SIZE, 1e12, 1},
    {"PB", BASE_SIZE, 1e15, 1},
    {"KiB", BASE_SIZE, 0x1p10, 1},
    {"MiB", BASE_SIZE, 0x1p20, 1},
    {"GiB", BASE_SIZE, 0x1p30, 1},
    {"TiB", BASE_SIZE, 0x1p40, 1},
    {"PiB", BASE_SIZE, 0x1p50, 1},
    {"QPS", BASE_RATE, 1, 1},
    {"kbit/s", BASE_BANDWIDTH, 1e3, 8},
    {"Mbit/s", BASE_BANDWIDTH, 1e6, 8},
    {"Gbit/s", BASE_BANDWIDTH, 1e9, 8},
    {"kbps", BASE_BANDWIDTH, 1e3, 8},
    {"Mbps", BASE_BANDWIDTH, 1e6, 8},
    {"Gbps", BASE_BANDWIDTH, 1e9, 8},
    {"Mb/s", BASE_BANDWIDTH, 1e6, 8},
    {"Gb/s", BASE_BANDWIDTH, 1e9, 8},
};

static const struct {
    BaseDimension dimension;
    const char *noun, *example;
} dimensions[] = {
    {BASE_TIME, "a time", "10 ms (ns, us, ms, s, min, h, d)"},
    {BASE_RATE, "a rate", "200/s, 7200/min or 200 qps"},
    {BASE_SIZE, "a size", "64 GB or 64 GiB"},
    {BASE_BANDWIDTH, "a bandwidth", "500 MB/s or 10 Gbit/s"},
    {BASE_SHARE, "a share", "5%"},
    {BASE_NUMBER, "a bare number", "2.5"},
};

static const Unit *find_simple_unit(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strcmp(name, units[i].name) == 0)
            return &units[i];
    }
    return NULL;
}

/* Also a count or a size per unit of time. */
static bool find_unit(const char *name, Unit *unit)
{
    const Unit *simple = find_simple_unit(name);
    if (simple) {
        *unit = *simple;
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(name, "/", 2);
    const Unit *above = find_simple_unit(g_strstrip(parts[0]));
    const Unit *below = parts[1] ? find_simple_unit(g_strstrip(parts[1])) : NULL;
    if (!above || !below || !(above->dimension & (BASE_NUMBER | BASE_SIZE)) ||
        below->dimension != BASE_TIME)
        return false;
    *unit = (Unit){name, above->dimension == BASE_SIZE ? BASE_BANDWIDTH : BASE_RATE,
                   above->times * below->over, below->times};
    return true;
}

/* Returns NULL, or what is wrong with `text`. */
static const char *read_quantity(const char *text, BaseQuantity *quantity)
{
    text += strspn(text, " \t");
    /* Cut short, so that "nan", "inf" and hexadecimal are not numbers. */
    g_autofree char *digits = g_strndup(text, strspn(text, "0123456789+-.eE"));
    char *end = NULL;
    double number = g_ascii_strtod(digits, &end);
    if (end == digits || !g_utf8_validate(text, -1, NULL))
        return "is not a number";
    /* Normalising would make a digit of the mark in 8¹, and a unit of that in 8ᵈ. */
    GUnicodeType next = g_unichar_type(g_utf8_get_char(text + (end - digits)));
    if (next == G_UNICODE_OTHER_NUMBER || next == G_UNICODE_MODIFIER_LETTER)
        return "has a footnote's mark or a fraction in it";
    /* Normalising makes one letter of the micro sign and mu, and a space of a no-break space. */
    g_autofree char *name = g_utf8_normalize(text + (end - digits), -1, G_NORMALIZE_NFKC);
    g_strstrip(name);
    if (*name == ',' || *name == '_' || g_ascii_isdigit(*name))
        return "has a separator in it (write 1500 or 1.5)";
    Unit unit;
    if (!find_unit(name, &unit))
        return "has an unknown unit";
    *quantity = (BaseQuantity){number * unit.times / unit.over, unit.dimension};
    return isfinite(quantity->value) ? NULL : "is too large";
}

bool base_parse_quantity(const char *text, unsigned accepted, BaseQuantity *quantity,
                         GError **error)
{
    BaseQuantity found = {0};
    const char *fault = read_quantity(text, &found);
    if (!fault && found.value < 0 && !(accepted & BASE_SIGNED))
        fault = "is negative";
    if (!fault && found.dimension & accepted) {
        *quantity = found;
        return true;
    }
    const char *noun = NULL;
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(dimensions); i++) {
        if (dimensions[i].dimension == found.dimension)
            noun = dimensions[i].noun;
        if (dimensions[i].dimension & accepted)
            g_string_append_printf(wanted, "%s%s such as %s", wanted->len ? ", or " : "",
                                   dimensions[i].noun, dimensions[i].example);
    }
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "\"%s\" %s%s; give %s", text,
                fault ? fault : "is ", fault ? "" : noun, wanted->str);
    return false;
}

/* Where 1.000 is written for a count, it usually means a thousand. */
static bool may_have_separator(const char *text)
{
    return strpbrk(text, ",_") ||
           g_regex_match_simple("^\\s*[1-9]\\d{0,2}(\\.\\d{3})+\\s*$", text, G_REGEX_RAW, 0);
}

static bool read_whole(const char *text, guint64 *whole)
{
    if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, whole, NULL))
        return true;
    BaseQuantity found = {0};
    if (may_have_separator(text) || read_quantity(text, &found) || found.dimension != BASE_NUMBER ||
        found.value < 0 || found.value >= LARGEST_EXACT || found.value != floor(found.value))
        return false;
    *whole = (guint64)found.value;
    return true;
}

bool base_parse_whole(const char *text, guint64 least, guint64 most, guint64 *whole, GError **error)
{
    guint64 found = 0;
    if (read_whole(text, &found) && found >= least && found <= most) {
        *whole = found;
        return true;
    }
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "\"%s\" is not a whole number from %s to %s%s",
                text, base_format_count(least).text, base_format_count(most).text,
                may_have_separator(text) ? "; write it without separators" : "");
    return false;
}

bool base_parse_choice(const char *text, const char *const *choices, unsigned *choice,
                       GError **error)
{
    g_autoptr(GString) listed = g_string_new(NULL);
    for (unsigned i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            *choice = i;
            return true;
        }
        if (i > 0)
            g_string_append(listed, choices[i + 1] ? ", " : " or ");
        g_string_append(listed, choices[i]);
    }
    g_autofree char *hint = base_did_you_mean(text, choices);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "\"%s\" is not %s%s", text, listed->str, hint);
    return false;
}

BaseText base_format_count(guint64 count)
{
    BaseText out;
    if (count < 1000)
        g_snprintf(out.text, sizeof out.text, "%u", (unsigned)count);
    else
        g_snprintf(out.text, sizeof out.text, "%s,%03u", base_format_count(count / 1000).text,
                   (unsigned)(count % 1000));
    return out;
}

static BaseText format(double number, const char *unit)
{
    BaseText out = {"n/a"};
    double size = fabs(number);
    if (!isfinite(number))
        return out;
    if (size == 0 || (size >= 99.95 && size < LARGEST_EXACT)) {
        g_snprintf(out.text, sizeof out.text, "%s%s", number < 0 ? "-" : "",
                   base_format_count((guint64)round(size)).text);
    } else {
        g_ascii_formatd(out.text, sizeof out.text, "%#.3g", number);
    }
    g_strlcat(out.text, unit, sizeof out.text);
    return out;
}

/* In the largest of the NULL-terminated, rising `names` of which `value` is one or more. */
static BaseText format_scaled(double value, const char *const *names)
{
    Unit unit = {0};
    find_unit(*names, &unit);
    for (Unit next; *++names && find_unit(*names, &next);)
        if (fabs(value) * next.over / next.times >= 0.9995)
            unit = next;
    g_autofree char *suffix = g_strconcat(" ", unit.name, NULL);
    return format(value * unit.over / unit.times, suffix);
}

BaseText base_format_number(double number)
{
    return format(number, "");
}

BaseText base_format_time(double time_s)
{
    static const char *const names[] = {"ns", "us", "ms", "s", "min", "h", "d", NULL};
    return time_s == 0 ? format(0, " s") : format_scaled(time_s, names);
}

BaseText base_format_rate(double rate_per_s)
{
    return format(rate_per_s, "/s");
}

BaseText base_format_size(double size_bytes)
{
    static const char *const names[] = {"B", "kB", "MB", "GB", "TB", "PB", NULL};
    if (size_bytes >= 0 && size_bytes < 100) {
        BaseText out = base_format_count((guint64)round(size_bytes));
        g_strlcat(out.text, " B", sizeof out.text);
        return out;
    }
    return format_scaled(size_bytes, names);
}

BaseText base_format_share(double share)
{
    return format(100 * share, "%");
}
