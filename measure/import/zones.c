#include "measure/import/zones.h"

#define SEVERAL MEASURE_SEVERAL_OFFSETS

/* Those that the IANA time zone database gives to today's zones. */
// clang-format off
static const MeasureZoneName names[] = {
    {"ACDT", 630},    {"ACST", 570},    {"ADT", -180},    {"AEDT", 660},    {"AEST", 600},
    {"AKDT", -480},   {"AKST", -540},   {"AST", -240},    {"AWST", 480},    {"BST", 60},
    {"CAT", 120},     {"CDT", SEVERAL}, {"CEST", 120},    {"CET", 60},      {"CST", SEVERAL},
    {"ChST", 600},    {"EAT", 180},     {"EDT", -240},    {"EEST", 180},    {"EET", 120},
    {"EST", -300},    {"HDT", -540},    {"HKT", 480},     {"HST", -600},    {"IDT", 180},
    {"IST", SEVERAL}, {"JST", 540},     {"KST", 540},     {"MDT", -360},    {"MEST", 120},
    {"MET", 60},      {"MSK", 180},     {"MST", -420},    {"NDT", -150},    {"NST", -210},
    {"NZDT", 780},    {"NZST", 720},    {"PDT", -420},    {"PKT", 300},     {"PST", SEVERAL},
    {"SAST", 120},    {"SST", -660},    {"WAT", 60},      {"WEST", 60},     {"WET", 0},
    {"WIB", 420},     {"WIT", 540},     {"WITA", 480},
};
// clang-format on

const MeasureZoneName *measure_zone_name_at(EngineSpan text)
{
    size_t size = 0;
    while (size < text.size && !engine_byte_is_in(text.bytes[size], " \t]\",;|"))
        size++;
    for (size_t i = 0; size > 0 && i < G_N_ELEMENTS(names); i++) {
        if (strlen(names[i].name) == size && memcmp(names[i].name, text.bytes, size) == 0)
            return &names[i];
    }
    return NULL;
}
