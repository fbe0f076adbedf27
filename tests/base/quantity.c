#include "base/quantity.h"
#include "tests/harness.h"

#include <math.h>

enum { ANY = BASE_NUMBER | BASE_TIME | BASE_RATE | BASE_SIZE | BASE_SHARE };

TEST(each_unit_gives_exactly_its_value)
{
    static const struct {
        const char *text;
        double value;
        BaseDimension dimension;
    } cases[] = {
        {"010", 10, BASE_NUMBER},     {" 2.5e3 ", 2500, BASE_NUMBER},
        {".5", 0.5, BASE_NUMBER},     {"8 ns", 8e-9, BASE_TIME},
        {"20us", 20e-6, BASE_TIME},   {"20 \u00b5s", 20e-6, BASE_TIME},
        {"9 ms", 0.009, BASE_TIME},   {"20 \u03bcs", 20e-6, BASE_TIME},
        {"1\u00a0s", 1, BASE_TIME},   {"1.5min", 90, BASE_TIME},
        {"2 h", 7200, BASE_TIME},     {"1d", 86400, BASE_TIME},
        {"200/s", 200, BASE_RATE},    {"7200 / min", 120, BASE_RATE},
        {"200 qps", 200, BASE_RATE},  {"2/ms", 2000, BASE_RATE},
        {"64 GB", 64e9, BASE_SIZE},   {"2GiB", 2147483648, BASE_SIZE},
        {"1 PB", 1e15, BASE_SIZE},    {"5%", 0.05, BASE_SHARE},
        {"10ms", 0.01, BASE_TIME},    {"7200/min", 120, BASE_RATE},
        {"1e6", 1e6, BASE_NUMBER},    {"1E6/d", 1e6 / 86400, BASE_RATE},
        {"10 ms\r", 0.01, BASE_TIME},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        BaseQuantity quantity = {0};
        base_parse_quantity(cases[i].text, ANY, &quantity, &error);
        ASSERT_NO_ERROR(error);
        ASSERT_NEAR(quantity.value, cases[i].value, 0);
        CU_ASSERT_EQUAL(quantity.dimension, cases[i].dimension);
    }
}

TEST(a_refusal_says_what_was_found_and_what_would_work)
{
    static const char *const cases[][2] = {
        {"10 GB", "\"10 GB\" is a size"},
        {"10", "is a bare number"},
        {"10 m", "unknown unit"},
        {"10/GB", "unknown unit"},
        {"0x10 s", "unknown unit"},
        {"-1 s", "is negative"},
        {"nan", "is not a number"},
        {"inf s", "is not a number"},
        {"", "is not a number"},
        {"1e308 d", "is too large"},
        {"1,5 s", "separator"},
        {"8¹ s", "footnote"},
        {"8ᵈ", "footnote"},
        {"1 000 s", "separator"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        BaseQuantity quantity;
        CU_ASSERT_FATAL(!base_parse_quantity(cases[i][0], BASE_TIME, &quantity, &error));
        ASSERT_CONTAINS(error->message, cases[i][1]);
        ASSERT_CONTAINS(error->message, "give a time such as 10 ms");
    }
}

TEST(a_negative_number_is_read_when_asked_for)
{
    BaseQuantity quantity = {0};
    CU_ASSERT(base_parse_quantity("-2.5", BASE_NUMBER | BASE_SIGNED, &quantity, NULL));
    CU_ASSERT_EQUAL(quantity.value, -2.5);
}

TEST(whole_numbers_are_exact_and_held_to_their_range)
{
    guint64 whole = 0;
    CU_ASSERT(base_parse_whole("1e6", 1, 1000000, &whole, NULL) && whole == 1000000);
    CU_ASSERT(base_parse_whole("8.0", 8, 8, &whole, NULL));
    CU_ASSERT(base_parse_whole("010", 10, 10, &whole, NULL) && whole == 10);
    CU_ASSERT(base_parse_whole("18446744073709551615", 0, G_MAXUINT64, &whole, NULL));
    CU_ASSERT_EQUAL(whole, G_MAXUINT64);
    static const char *const refused[] = {
        "0", "-1", "1.5", "1.000", "12.000.000", "3 s", "18446744073709551616", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        CU_ASSERT(!base_parse_whole(refused[i], 1, G_MAXUINT64, &whole, NULL));
    g_autoptr(GError) error = NULL;
    CU_ASSERT_FATAL(!base_parse_whole("65537", 1, 65536, &whole, &error));
    CU_ASSERT_STRING_EQUAL(error->message, "\"65537\" is not a whole number from 1 to 65,536");
}

TEST(a_wrong_choice_lists_the_right_ones)
{
    const char *choices[] = {"any", "all", "boolean", NULL};
    unsigned choice = 0;
    CU_ASSERT(base_parse_choice("all", choices, &choice, NULL) && choice == 1);
    g_autoptr(GError) error = NULL;
    CU_ASSERT_FATAL(!base_parse_choice("bolean", choices, &choice, &error));
    ASSERT_CONTAINS(error->message, "is not any, all or boolean; did you mean \"boolean\"?");
}

TEST(formatting_keeps_three_digits_in_the_nearest_unit)
{
    CU_ASSERT_STRING_EQUAL(base_format_count(1002003).text, "1,002,003");
    CU_ASSERT_STRING_EQUAL(base_format_count(G_MAXUINT64).text, "18,446,744,073,709,551,615");
    CU_ASSERT_STRING_EQUAL(base_format_number(0.012345).text, "0.0123");
    CU_ASSERT_STRING_EQUAL(base_format_number(99.96).text, "100");
    CU_ASSERT_STRING_EQUAL(base_format_number(-12345.6).text, "-12,346");
    CU_ASSERT_STRING_EQUAL(base_format_number(NAN).text, "n/a");
    CU_ASSERT_STRING_EQUAL(base_format_time(0).text, "0 s");
    CU_ASSERT_STRING_EQUAL(base_format_time(20e-6).text, "20.0 us");
    CU_ASSERT_STRING_EQUAL(base_format_time(0.9999).text, "1.00 s");
    CU_ASSERT_STRING_EQUAL(base_format_time(5400).text, "1.50 h");
    CU_ASSERT_STRING_EQUAL(base_format_rate(1200).text, "1,200/s");
    CU_ASSERT_STRING_EQUAL(base_format_size(12).text, "12 B");
    CU_ASSERT_STRING_EQUAL(base_format_size(1.5e9).text, "1.50 GB");
    CU_ASSERT_STRING_EQUAL(base_format_share(0.125).text, "12.5%");
}
