#include "base/zone.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_BYTES = 48 };

// clang-format off
static const struct {
    const char *name;
    int offset_min;
} names[] = {
    /* Those of the IANA time zone database */
    {"ACDT", 630},  {"ACST", 570},  {"ADT", -180},  {"AEDT", 660},  {"AEST", 600},  {"AKDT", -480},
    {"AKST", -540}, {"AST", -240},  {"AWST", 480},  {"BST", 60},    {"CAT", 120},   {"CEST", 120},
    {"CET", 60},    {"ChST", 600},  {"EAT", 180},   {"EDT", -240},  {"EEST", 180},  {"EET", 120},
    {"EST", -300},  {"HDT", -540},  {"HKT", 480},   {"HST", -600},  {"IDT", 180},   {"JST", 540},
    {"KST", 540},   {"MDT", -360},  {"MEST", 120},  {"MET", 60},    {"MSK", 180},   {"MST", -420},
    {"NDT", -150},  {"NST", -210},  {"NZDT", 780},  {"NZST", 720},  {"PDT", -420},  {"PKT", 300},
    {"SAST", 120},  {"SST", -660},  {"WAT", 60},    {"WEST", 60},   {"WET", 0},     {"WIB", 420},
    {"WIT", 540},   {"WITA", 480},
    /* Java's and German ones, where that has none */
    {"ART", -180},  {"BRST", -120}, {"BRT", -180},  {"CLST", -180}, {"CLT", -240},  {"COT", -300},
    {"ICT", 420},   {"MESZ", 120},  {"MEZ", 60},    {"MYT", 480},   {"NPT", 345},   {"PET", -300},
    {"PHT", 480},   {"SGT", 480},   {"TRT", 180},
};
// clang-format on

static const char *const ambiguous_names[] = {"CDT", "CST", "GST", "IST", "PST"};
static const char *const areas[] = {"Africa/...",    "America/...", "Asia/...",   "Atlantic/...",
                                    "Australia/...", "Europe/...",  "Pacific/..."};

static int two_digits(const char *text)
{
    return g_ascii_isdigit(text[0]) && g_ascii_isdigit(text[1])
               ? 10 * (text[0] - '0') + text[1] - '0'
               : -1;
}

/* One digit is enough for the hours only after UTC or GMT. */
static BaseZone read_offset(const char *text)
{
    bool has_name = !g_ascii_strncasecmp(text, "UTC", 3) || !g_ascii_strncasecmp(text, "GMT", 3);
    const char *sign = has_name ? text + 3 : text;
    if ((*sign != '+' && *sign != '-') || !g_ascii_isdigit(sign[1]) ||
        (!has_name && !g_ascii_isdigit(sign[2])))
        return (BaseZone){.size_bytes = (size_t)(sign - text)};
    int hours = two_digits(sign + 1) >= 0 ? two_digits(sign + 1) : sign[1] - '0';
    const char *end = sign + (g_ascii_isdigit(sign[2]) ? 3 : 2);
    int minutes = two_digits(end + (*end == ':'));
    if (minutes >= 0)
        end += *end == ':' ? 3 : 2;
    return (BaseZone){(size_t)(end - text),
                      (*sign == '-' ? -60 : 60) * (60 * hours + MAX(minutes, 0)), NULL};
}

static bool is_word(const char *text, size_t size_bytes, const char *word)
{
    return strlen(word) == size_bytes && memcmp(text, word, size_bytes) == 0;
}

static BaseZone read_name(const char *text)
{
    size_t size_bytes = strcspn(text, " \t])\",;|");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (is_word(text, size_bytes, names[i].name))
            return (BaseZone){size_bytes, 60 * names[i].offset_min, NULL};
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ambiguous_names); i++) {
        if (is_word(text, size_bytes, ambiguous_names[i]))
            return (BaseZone){size_bytes, .unclear_name = ambiguous_names[i]};
    }
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++) {
        if (strncmp(text, areas[i], strcspn(areas[i], ".")) == 0)
            return (BaseZone){size_bytes, .unclear_name = areas[i]};
    }
    return (BaseZone){.size_bytes = *text == 'Z' && !g_ascii_isalpha(text[1])};
}

BaseZone base_zone_at(const char *text, size_t size_bytes)
{
    char ended[LONGEST_BYTES + 1] = "";
    memcpy(ended, text, MIN(size_bytes, LONGEST_BYTES));
    const char *start = ended + (*ended == ' ');
    bool is_bracketed = *start == '(' && g_ascii_isalpha(start[1]);
    start += is_bracketed;
    BaseZone zone = read_offset(start);
    if (zone.size_bytes == 0)
        zone = read_name(start);
    if (zone.size_bytes > 0)
        zone.size_bytes +=
            (size_t)(start - ended) + (is_bracketed && start[zone.size_bytes] == ')');
    return zone;
}
