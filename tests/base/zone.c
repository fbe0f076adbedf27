#include "base/zone.h"
#include "tests/harness.h"

#include <string.h>

static BaseZone zone_at(const char *text)
{
    return base_zone_at(text, strlen(text));
}

TEST(an_offset_is_east_of_utc_however_it_is_written)
{
    static const struct {
        const char *text;
        int offset_min;
    } cases[] = {{"Z", 0},         {" UTC", 0},         {"+02", 120},     {" -0330", -210},
                 {"+05:45", 345},  {"GMT+2", 120},      {"utc-11", -660}, {"UTC+02:00", 120},
                 {" (CEST)", 120}, {" (GMT+5:30)", 330}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        BaseZone zone = zone_at(cases[i].text);
        CU_ASSERT(zone.size_bytes == strlen(cases[i].text) && !zone.unclear_name);
        CU_ASSERT_EQUAL(zone.offset_s, 60 * cases[i].offset_min);
    }
}

TEST(other_words_are_no_zone)
{
    static const char *const texts[] = {"",    " INFO",    " Zookeeper", " - 200",
                                        " -5", " WESTERN", " (12)"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        CU_ASSERT_EQUAL(zone_at(texts[i]).size_bytes, 0);
    CU_ASSERT_STRING_EQUAL(zone_at(" IST]").unclear_name, "IST");
    CU_ASSERT_STRING_EQUAL(zone_at(" Europe/Rome").unclear_name, "Europe/...");
}

/* In winter and in summer. A name after the place is one that the database does not give. */
TEST(a_name_has_the_offset_that_the_time_zone_database_gives)
{
    static const char *const places[][2] = {{"Europe/Rome"},
                                            {"Europe/London"},
                                            {"Europe/Lisbon"},
                                            {"Europe/Athens"},
                                            {"Europe/Moscow"},
                                            {"America/New_York"},
                                            {"America/Denver"},
                                            {"America/St_Johns"},
                                            {"America/Halifax"},
                                            {"America/Juneau"},
                                            {"Australia/Sydney"},
                                            {"Australia/Adelaide"},
                                            {"Asia/Tokyo"},
                                            {"Asia/Jakarta"},
                                            {"Pacific/Auckland"},
                                            {"Africa/Lagos"},
                                            {"Asia/Singapore", "SGT"},
                                            {"America/Sao_Paulo", "BRT"},
                                            {"Asia/Bangkok", "ICT"},
                                            {"Asia/Kathmandu", "NPT"},
                                            {"America/Lima", "PET"},
                                            {"Europe/Istanbul", "TRT"},
                                            {"America/Bogota", "COT"},
                                            {"Asia/Manila", "PHT"},
                                            {"Asia/Kuala_Lumpur", "MYT"},
                                            {"America/Argentina/Buenos_Aires", "ART"}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(places); i++) {
        g_autoptr(GTimeZone) place = g_time_zone_new_identifier(places[i / 2][0]);
        CU_ASSERT_FATAL(place != NULL);
        g_autoptr(GDateTime) date = g_date_time_new(place, 2024, i % 2 ? 1 : 7, 10, 8, 15, 0);
        const char *name = places[i / 2][1];
        BaseZone zone = zone_at(name ? name : g_date_time_get_timezone_abbreviation(date));
        CU_ASSERT(zone.size_bytes > 0 && !zone.unclear_name);
        CU_ASSERT_EQUAL(zone.offset_s, g_date_time_get_utc_offset(date) / G_USEC_PER_SEC);
    }
}
