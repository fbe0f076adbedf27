#include "plan/catalogue/units.h"

#include <glib.h>
#include <string.h>

/* Spellings stand between bars. One in lower case matches in any case. */
static const struct {
    PlanKind kind;
    PlanUnit unit;
    const char *spellings;
} units[] = {
    {PLAN_COUNT, {"", 1}, "||c|core|cores|cpu|cpus|vcpu|vcpus|count|total|physical|"},
    {PLAN_FACTOR, {"", 1}, "||x|×|relative|factor|"},
    {PLAN_FACTOR, {"", 0.01}, "|%|"},
    {PLAN_POWER, {"", 1}, "||w|watt|watts|"},
    {PLAN_POWER, {"", 1000}, "|kw|"},
    {PLAN_SIZE, {"B", 1}, "|b|bytes|"},
    {PLAN_SIZE, {"kB", 1}, "|kb|"},
    {PLAN_SIZE, {"MB", 1}, "|mb|m|mo|megabytes|"},
    {PLAN_SIZE, {"GB", 1}, "|gb|g|go|gbyte|gigabytes|"},
    {PLAN_SIZE, {"TB", 1}, "|tb|t|to|tbyte|terabytes|"},
    {PLAN_SIZE, {"PB", 1}, "|pb|"},
    {PLAN_SIZE, {"MiB", 1}, "|mib|mi|"},
    {PLAN_SIZE, {"GiB", 1}, "|gib|gi|"},
    {PLAN_SIZE, {"TiB", 1}, "|tib|ti|"},
    {PLAN_TIME, {"ns", 1}, "|ns|"},
    {PLAN_TIME, {"us", 1}, "|us|μs|usec|microseconds|"},
    {PLAN_TIME, {"ms", 1}, "|ms|msec|milliseconds|"},
    {PLAN_TIME, {"s", 1}, "|s|sec|seconds|"},
    /* Here the case of the b tells bytes from bits, so "gb/s" is neither. */
    {PLAN_BANDWIDTH, {"MB/s", 1}, "|MB/s|MB/S|MB/sec|MBps|mbyte/s|mo/s|"},
    {PLAN_BANDWIDTH, {"GB/s", 1}, "|GB/s|GB/S|GB/sec|GBps|gbyte/s|go/s|"},
    {PLAN_BANDWIDTH, {"MiB/s", 1}, "|mib/s|"},
    {PLAN_BANDWIDTH, {"GiB/s", 1}, "|gib/s|"},
    {PLAN_BANDWIDTH, {"Mbit/s", 1}, "|Mb/s|Mb|mbps|mbit|mbit/s|mbe|"},
    {PLAN_BANDWIDTH, {"Gbit/s", 1}, "|Gb/s|Gb|gbps|gbit|gbit/s|gbe|gige|ge|g|gigabit|gbase-t|"},
};

/* These describe a part and leave its number as it is. "RAID" does not, and is not among them. */
static const char descriptions[] =
    "|ssd|ssds|nvme|hdd|hdds|sata|sas|pcie|m.2|u.2|flash|ram|ecc|ddr3|ddr4|ddr5|rdimm|ethernet|"
    "infiniband|sfp+|sfp28|qsfp28|rj45|";

static const char months[] = "|month|monthly|mo|mo.|mth|pcm|";
static const char asides[] = "|per|a|in|each|unit|machine|server|net|gross|list|example|ex|ex.|"
                             "excl|excl.|excluding|inc|inc.|incl|incl.|including|vat|tax|";

/* A code, and the signs and words that can stand for it. */
static const char *const currencies[] = {
    "|usd|$|us$|dollar|dollars|",
    "|eur|€|euro|euros|",
    "|gbp|£|pounds|",
    "|chf|fr|fr.|sfr|",
    "|cad|$|c$|ca$|dollars|",
    "|aud|$|a$|au$|dollars|",
    "|nzd|$|nz$|dollars|",
    "|sgd|$|s$|dollars|",
    "|hkd|$|hk$|dollars|",
    "|twd|$|nt$|",
    "|mxn|$|mx$|",
    "|ars|$|",
    "|clp|$|",
    "|cop|$|",
    "|brl|r$|",
    "|jpy|¥|円|yen|",
    "|cny|¥|cn¥|元|rmb|yuan|",
    "|inr|₹|rs|rs.|",
    "|krw|₩|",
    "|sek|kr|kr.|",
    "|nok|kr|kr.|",
    "|dkk|kr|kr.|",
    "|isk|kr|kr.|",
    "|pln|zł|",
    "|czk|kč|",
    "|huf|ft|",
    "|ron|lei|",
    "|rub|₽|",
    "|uah|₴|",
    "|try|₺|tl|",
    "|ils|₪|",
    "|zar|r|",
    "|thb|฿|",
    "|vnd|₫|",
    "|php|₱|",
    "|idr|rp|",
    "|myr|rm|",
    "|ngn|₦|",
    "|aed|",
    "|sar|",
    "|egp|",
    "|kes|",
    "|pkr|rs|rs.|",
    "|bdt|৳|",
    "|pen|",
};

static bool is_among(const char *word, const char *spellings)
{
    g_autofree char *exact = g_strconcat("|", word, "|", NULL);
    g_autofree char *lower = g_utf8_strdown(exact, -1);
    return !strchr(word, '|') && (strstr(spellings, exact) || strstr(spellings, lower));
}

const PlanUnit *plan_unit_find(PlanKind kind, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " ,()[]", -1);
    g_autoptr(GString) name = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (!is_among(*word, descriptions))
            g_string_append(name, *word);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (units[i].kind == kind && is_among(name->str, units[i].spellings))
            return &units[i].unit;
    return NULL;
}

bool plan_currencies_agree(const char *first, const char *second)
{
    for (size_t i = 0; i < G_N_ELEMENTS(currencies); i++)
        if (is_among(first, currencies[i]) && is_among(second, currencies[i]))
            return true;
    return false;
}

bool plan_terms_read(const char *text, PlanTerms *terms)
{
    g_auto(GStrv) words = g_strsplit_set(text, " ,/_()[]", -1);
    *terms = (PlanTerms){0};
    for (char **word = words; *word; word++) {
        if (!**word || is_among(*word, asides))
            continue;
        if (is_among(*word, months))
            terms->is_monthly = true;
        else if (!plan_currencies_agree(*word, *terms->currency ? terms->currency : *word))
            return false;
        else if (g_utf8_strlen(*word, -1) > g_utf8_strlen(terms->currency, -1))
            g_strlcpy(terms->currency, *word, sizeof terms->currency);
    }
    return true;
}
