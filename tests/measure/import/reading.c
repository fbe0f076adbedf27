/* What holds for every log: damage, times, and the figures that are drawn from many lines. */
#include "measure/import/lines.h"
#include "tests/measure/import/imports.h"

#include <zlib.h>

#define LINE "path=/select params={q=a} hits=1 status=0 QTime=12"

static void save(const GString *bytes)
{
    CU_ASSERT_FATAL(base_file_save(test_path("import.log"), bytes->str, bytes->len, NULL));
}

TEST(marks_holes_stray_bytes_and_a_cut_last_line_lose_nothing_else)
{
    static const char bytes[] = "\xef\xbb\xbf" LINE "\r\n\r\n\0\0\0" LINE "\n\xe9\0 " LINE "\n"
                                "path=/select params={q=a\npath=/select params={q=a} hits=1 st";
    g_autoptr(GString) text = g_string_new_len(bytes, sizeof bytes - 1);
    save(text);
    g_autoptr(JsonObject) profile = test_import(NULL, NULL);
    ASSERT_OBSERVED(profile, "queries.count", 3);
    CU_ASSERT(test_has_note(profile, "import.log:5: skipped 1 malformed"));
    CU_ASSERT(test_has_note(profile, "import.log:6: skipped 1 cut short"));
}

#define ACCESS "h - - [10/Jun/2024:08:15:00 +0200] 'GET /s HTTP/1.1' 200 512"

TEST(a_last_line_needs_no_line_end)
{
    static const struct {
        const char *text;
        double count;
        bool is_doubtful;
    } cases[] = {
        {LINE "\n" LINE, 2, true},
        {ACCESS "\n" ACCESS, 2, false},
        {ACCESS " 0.057\n" ACCESS " 0.057", 2, false},
        {ACCESS " rt=0.057 HIT\n" ACCESS " rt=0.057 HIT", 2, true},
        {"timeStamp,success,elapsed\n1718000000000,true,12\n1718000001000,true,12", 2, true},
        {ACCESS " 0.057\n" ACCESS " -", 2, false},
        {ACCESS " 0.057\n" ACCESS " 0.05", 1, false},
        {ACCESS " rt=0.057\n" ACCESS " rt=", 1, false},
        {ACCESS "\nh - - [10/Jun/2024:08:15:00 +0200] 'GET /s HTTP/1.1' 20", 1, false},
        {ACCESS " 'a'\n" ACCESS " 'a \\'", 1, false},
        {ACCESS " '-' 'curl'\n" ACCESS " '-' 'cu", 1, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(JsonObject) profile = test_import(cases[i].text, NULL);
        ASSERT_OBSERVED(profile, "queries.count", cases[i].count);
        CU_ASSERT_EQUAL(test_has_note(profile, ":2: skipped 1 cut short"), cases[i].count == 1);
        CU_ASSERT_EQUAL(test_has_note(profile, "has no line end"), cases[i].is_doubtful);
    }
}

TEST(an_hour_that_comes_twice_is_told_by_its_zones_name)
{
    g_autoptr(GTimeZone) chicago = g_time_zone_new_identifier("America/Chicago");
    static const char *const texts[][2] = {
        {"2024-11-03 01:59:00 CDT", "2024-11-03 01:01:00 CST"},
        {"2024-10-27 02:59:00 CEST INFO", "2024-10-27 02:01:00 CET INFO"}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        ASSERT_NEAR(measure_time_parse(texts[i][1], chicago).epoch_s -
                        measure_time_parse(texts[i][0], chicago).epoch_s,
                    120, 0);
}

TEST(a_name_of_several_zones_asks_which)
{
    const char *text = "2024-01-10 08:15:00 CST " LINE "\n";
    g_autoptr(GTimeZone) zone = g_time_zone_new_offset(8 * 3600);
    g_autoptr(JsonObject) unsaid = test_import(text, NULL);
    g_autoptr(JsonObject) said = test_import(text, &(MeasureImportOptions){.zone = zone});
    CU_ASSERT(test_has_note(unsaid, "the zone CST does not tell"));
    CU_ASSERT(!test_has_note(said, "CST"));
    ASSERT_NEAR(measure_time_parse(text, NULL).epoch_s - measure_time_parse(text, zone).epoch_s,
                8 * 3600, 0);
}

TEST(a_line_may_be_as_long_as_the_limit_and_no_longer)
{
    static const size_t sizes[] = {MEASURE_MAX_LINE_BYTES, MEASURE_MAX_LINE_BYTES + 1,
                                   (size_t)5 * MEASURE_MAX_LINE_BYTES};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *padding = g_strnfill(sizes[i] - strlen(LINE), 'x');
        g_string_append(g_string_append(text, padding), LINE "\n");
    }
    save(g_string_append(text, LINE "\n"));
    g_autoptr(JsonObject) profile = test_import(NULL, NULL);
    ASSERT_OBSERVED(profile, "queries.count", 2);
    CU_ASSERT(test_skipped(profile, "too_long") == 2);
}

TEST(gzip_is_read_through_its_members_and_up_to_its_damage)
{
    for (int member = 0; member < 2; member++) {
        gzFile file = gzopen(test_path("import.log"), member ? "ab0" : "wb");
        gzputs(file, LINE "\n" LINE "\n");
        gzclose(file);
    }
    g_autoptr(JsonObject) whole = test_import(NULL, NULL);
    ASSERT_OBSERVED(whole, "queries.count", 4);

    g_autoptr(GString) bytes = g_string_new(NULL);
    base_file_read(test_path("import.log"), 1000, bytes);
    save(g_string_truncate(bytes, bytes->len - 20));
    g_autoptr(JsonObject) cut = test_import(NULL, NULL);
    ASSERT_OBSERVED(cut, "queries.count", 3);
    CU_ASSERT(test_skipped(cut, "cut_short") == 1);
}

TEST(what_is_no_log_is_refused_with_the_reason)
{
    g_autofree char *brackets = g_strnfill(100000, '[');
    g_autofree char *deep = g_strconcat("{'a':", brackets, "}\n", NULL);
    const char *const cases[][2] = {
        {"some\nprose\n", "import.log: unknown format"},
        {deep, "unknown format"},
        {"\xff\xfe"
         "a",
         "UTF-16"},
        {"BZh91AY", "only gzip is read"},
        {"", "the input is empty"},
        {LINE "\r" LINE "\r", "its lines end with CR alone"},
        {"path=/get params={id=1} status=0 QTime=1\n", "nothing was measured: skipped 1 not"},
        {"<!DOCTYPE a [<!ENTITY b 'c'>]><testResults/>", "no DOCTYPE"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *refusal = test_import_refusal(cases[i][0], NULL);
        ASSERT_CONTAINS(refusal, cases[i][1]);
    }
}

TEST(a_json_string_that_was_cut_inside_an_escape_loses_only_that)
{
    static const char *const cases[][2] = {
        {"a\\u", "a u"},
        {"a\\u00", "a u00"},
        {"a\\udd0", "a udd0"},
        {"a\\ud83d", "a\ufffd"},
        {"a\\ud83d\\ude", "a\ufffd ude"},
        {"a\\ude00\\ud83d\\ude00", "a\ufffd😀"},
        {"a\\\\u00\\u00e9", "a\\u00é"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("{\"a\":\"%s\",\"b\":7}", cases[i][0]);
        g_autoptr(JsonObject) object = measure_json_parse(text, strlen(text));
        CU_ASSERT_FATAL(object && measure_json_number(object, "b") == 7);
        CU_ASSERT_STRING_EQUAL(measure_json_text(object, "a"), cases[i][1]);
    }
}

TEST(json_and_xml_may_be_nested_to_the_limit_and_no_deeper)
{
    for (int depth = 200; depth <= 201; depth++) {
        g_autoptr(GString) json = g_string_new("0"), xml = g_string_new(NULL);
        for (int i = 1; i < depth; i++) {
            g_string_append(g_string_prepend(json, "["), "]");
            g_string_append(g_string_prepend(xml, "<a>"), "</a>");
        }
        g_string_append(g_string_prepend(json, "{'status':200,'uri':'/','a':"), "}\n");
        g_string_append(g_string_prepend(xml, "<testResults><sample t='1'/>"), "</testResults>");
        g_autofree char *of_json = test_import_refusal(json->str, NULL);
        g_autofree char *of_xml = test_import_refusal(xml->str, NULL);
        ASSERT_CONTAINS(of_json, depth == 200 ? "accepted" : "no line is a request");
        ASSERT_CONTAINS(of_xml, depth == 200 ? "accepted" : "too deep: the limit is 200");
    }
}

TEST(one_moment_is_the_same_in_every_form_and_zone)
{
    static const char *const texts[] = {"2024-06-10T06:13:20.25Z",
                                        "[2024-06-10T02:13:20,250-04:00]",
                                        "2024-06-10T11:43:20.25+0530",
                                        "2024/06/10 07:13:20.250 INFO",
                                        "10/Jun/2024:08:13:20.250 +0200",
                                        "2024-06-10 06:13:20.250 GMT",
                                        "2024-06-10 01:13:20.250 GMT-5",
                                        "2024-06-10 11:43:20.250 UTC+05:30",
                                        "2024-06-10 07:13:20.250 ZkController",
                                        "1718000000.25",
                                        "1718000000250",
                                        "1718000000250000000"};
    g_autoptr(GTimeZone) zone = g_time_zone_new_offset(3600);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        ASSERT_NEAR(measure_time_parse(texts[i], zone).epoch_s, 1718000000.25, 1e-6);
    static const char *const wrong[] = {
        "2024-02-30 00:00:00", "10/Foo/2024:08:13:20", "12", "nan", "0001-01-01 00:00:00", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        CU_ASSERT(isnan(measure_time_parse(wrong[i], NULL).epoch_s));
}

TEST(a_day_in_any_order_gives_its_rate_peak_and_curve_by_its_own_clock)
{
    /* A query every 10 minutes for a day and a half, and 60 more in the minute from 14:05. */
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 217 + 60; i++) {
        int at = i * 100 % 277, minute = at < 217 ? 10 * at : 14 * 60 + 5;
        g_string_append_printf(text, "a - - [%d/Jun/2024:%02d:%02d:00 -0700] 'GET /' 200 1\n",
                               10 + minute / 1440, minute / 60 % 24, minute % 60);
    }
    g_autoptr(JsonObject) profile = test_import(text->str, NULL);
    ASSERT_OBSERVED(profile, "arrivals.rate", 276 / (36 * 3600.0));
    ASSERT_OBSERVED(profile, "arrivals.peak_rate", 1);
    JsonArray *hours =
        json_node_get_array(measure_json_find(profile, "observed.arrivals.hourly_rates"));
    ASSERT_NEAR(json_array_get_double_element(hours, 3), 6 / 3600.0, 1e-12);
    ASSERT_NEAR(json_array_get_double_element(hours, 14), 66 / 3600.0, 1e-12);
    ASSERT_CONTAINS(test_key(profile, "load.daily.curve"), "0.001667, 0.01833, 0.001667");
}

TEST(a_day_on_two_clocks_is_divided_by_the_earliest_querys_in_any_order)
{
    /* 03:45 UTC is 09:15 in India, and the day's last query is at 09:15 again. */
    g_autoptr(GString) early = g_string_new(NULL);
    for (int i = 0; i < 36; i++)
        g_string_append_printf(early, "a - - [10/Jun/2024:%s +0530] 'GET /' 200 1\n",
                               i ? "10:45:00" : "09:15:00");
    const char *late = "a - - [11/Jun/2024:03:45:00 +0000] 'GET /' 200 1\n"
                       "a - - [10/Jun/2024:15:00:00 +0000] 'GET /' 200 1\n";
    for (int order = 0; order < 2; order++) {
        g_autofree char *text =
            g_strconcat(order ? late : early->str, order ? early->str : late, NULL);
        g_autoptr(JsonObject) profile = test_import(text, NULL);
        ASSERT_OBSERVED(profile, "arrivals.utc_offset", 5.5 * 3600);
        JsonArray *hours = measure_json_array(profile, "observed.arrivals.hourly_rates");
        for (unsigned hour = 0; hour < 24; hour++)
            ASSERT_NEAR(3600 * json_array_get_double_element(hours, hour),
                        2 * (hour == 9) + 35 * (hour == 10) + (hour == 20), 1e-9);
        CU_ASSERT(test_has_note(profile, "the hours are those of the earliest, +05:30"));
    }
}

TEST(quantiles_the_table_and_the_concurrency_match_an_even_spread)
{
    /* 1 to 1,000 ms, one starting every 100 ms. A bin is under 0.8% wide. */
    g_autoptr(GString) text = g_string_new("timeStamp,elapsed\n");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "1718000%06d,%d\n", 100 * i, i + 1);
    g_autoptr(JsonObject) profile = test_import(text->str, NULL);
    ASSERT_OBSERVED(profile, "queries.p50", 0.5);
    ASSERT_OBSERVED(profile, "queries.p99", 0.99);
    ASSERT_OBSERVED(profile, "queries.concurrency", 500.5 / 100.9);
    JsonArray *values = json_node_get_array(measure_json_find(profile, "observed.queries.values"));
    CU_ASSERT_FATAL(json_array_get_length(values) == 200);
    for (unsigned i = 0; i < 200; i++)
        ASSERT_NEAR(json_array_get_double_element(values, i) / (0.005 * i + 0.003), 1, 0.004);
    CU_ASSERT(test_has_note(profile, "load.rate: this is what a load test reached"));
}

TEST(a_few_whole_seconds_give_a_rough_rate_and_no_concurrency)
{
    for (int last_s = 19; last_s <= 20; last_s++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 30; i++)
            g_string_append_printf(text, "a [10/Jun/2024:08:15:%02d -0700] 'GET /' 200 1 9ms\n",
                                   i ? last_s : 0);
        g_autoptr(JsonObject) profile = test_import(text->str, NULL);
        CU_ASSERT(test_has_note(profile, "load.rate: this is rough") == (last_s == 19));
        CU_ASSERT(!isnan(test_observed(profile, "queries.concurrency")) == (last_s == 20));
    }
}

TEST(a_request_that_lists_jmeters_columns_is_no_heading)
{
    g_autoptr(JsonObject) profile = test_import(
        "path=/select params={fl=a,timestamp,elapsed,b} hits=1 status=0 QTime=12\n", NULL);
    ASSERT_OBSERVED(profile, "queries.mean", 0.012);
}
