/* Replayed timestamps, against counts by hand. */
#include "models/parts/traffic/breakdown.h"
#include "tests/models/clusters.h"

#define REPLAY "work.service: 1 s\nload.replay.file: times.txt\n"

static ModelResult *replay(const char *times, const char *sets)
{
    test_write("scenario/times.txt", times);
    return test_cluster(REPLAY, sets);
}

/* Arrivals at 0, 0.5, 1 and 6 s are answered at 1, 2, 3 and 7 s. */
TEST(every_way_of_saving_the_times_gives_the_same_latencies)
{
    static const char *const files[] = {
        "0\n0.5\n1\n6\n",
        "\xef\xbb\xbf# unsorted\r\n16\r\n\r\n10.5\r\n 10 \r\n11",
        "0 s\n500 ms\n1 s\n0.1 min\n",
        "1718000000\n1718000000.5\n1718000001\n1.718000006e9\n",
        "1718000000000\n1718000000500\n1718000001000\n1718000006000\n",
        "1718000000000000000\n1718000000500000000\n1718000001000000000\n1718000006000000000\n",
        "\"Timestamp\",hits\n\"0\",3\n0.5,7\n1,9\n6,1\n",
        "0\tcats\n0.5\tdogs, big\n1;mice\n6,rats\n",
        ("2024-06-30T23:59:59Z\n2024-07-01T01:59:59.5+02:00\n"
         "2024-06-30 19:00:00 -0500\n2024-07-01 00:00:05 UTC\n"),
        "2024-02-29 23:59:59\n2024-02-29 23:59:59.500\n2024-03-01T00:00:00\n2024-03-01 00:00:05\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(ModelResult) result = replay(files[i], "run.queries=4");
        ASSERT_NEAR(result->latency.mean.value, (1 + 1.5 + 2 + 1) / 4, 1e-6);
    }
}

/* Twice as fast, they come at 0, 0.25, 0.5 and 3 s. The file's own rate is one in two seconds. */
TEST(a_speed_or_a_rate_plays_the_file_faster)
{
    static const char *const sets[] = {"load.replay.speed=2;run.queries=4",
                                       "load.rate=1/s;run.queries=4"};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        g_autoptr(ModelResult) result = replay("0\n0.5\n1\n6\n", sets[i]);
        ASSERT_NEAR(result->latency.mean.value, (1 + 1.75 + 2.5 + 1) / 4, 1e-9);
    }
}

/* The second play starts a mean gap after the first ends: 0, 0.5, 1 and 1.5 s. */
TEST(a_run_that_outlasts_the_file_plays_it_again_and_a_shorter_one_is_told)
{
    g_autoptr(ModelResult) again = replay("0\n0.5\n", "run.queries=4;run.replications=1");
    ASSERT_NEAR(again->latency.mean.value, (1 + 1.5 + 2 + 2.5) / 4, 1e-9);
    g_autoptr(ModelResult) cut = replay("0\n0.5\n1\n6\n", "run.queries=2");
    ASSERT_NEAR(cut->latency.mean.value, 1.25, 1e-9);
    ASSERT_CONTAINS(cut->warnings->pdata[0], "after 2 of its 4 timestamps");
}

/* Five hours at one query in 5 s, but in the second at 1.25 a second, which leaves 900 waiting. */
TEST(a_long_file_is_reported_by_stretches)
{
    g_autoptr(GString) times = g_string_new(NULL);
    for (int tenths = 0; tenths < 5 * 36000; tenths += tenths / 36000 == 1 ? 8 : 50)
        g_string_append_printf(times, "%d.%d\n", tenths / 10, tenths % 10);
    g_autoptr(ModelResult) result = replay(times->str, NULL);
    const ModelBreakdown *file = result->breakdown;
    CU_ASSERT_FATAL(file->period_count == 10 && file->length == 1800);
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
    for (int i = 0; i < 10; i++) {
        bool is_peak = i == 2 || i == 3;
        CU_ASSERT_EQUAL(file->periods[i].arrivals, UINT64_C(6) * (is_peak ? 2250 : 360));
        CU_ASSERT_EQUAL(file->periods[i].state, is_peak  ? MODEL_FALLS_BEHIND
                                                : i == 4 ? MODEL_CLEARS
                                                         : MODEL_KEEPS_UP);
    }
    ASSERT_NEAR(file->periods[2].mean.value, 1 + 0.2 * 2249 / 2, 1e-6);
    ASSERT_NEAR(result->capacity.value, 1, 0.001);
}

TEST(an_overload_late_in_a_stretch_shows_the_whole_capacity)
{
    g_autoptr(GString) times = g_string_new(NULL);
    for (int tenths = 0; tenths < 100000; tenths += tenths < 90000 ? 50 : 5)
        g_string_append_printf(times, "%d.%d\n", tenths / 10, tenths % 10);
    g_autoptr(ModelResult) result = replay(times->str, NULL);
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
    ASSERT_NEAR(result->capacity.value, 1, 0.005);
    ASSERT_NEAR(result->breakdown->end, 10000, 3);
}

TEST(times_that_a_log_rounded_are_told_and_can_be_spread)
{
    test_write("scenario/times.txt", "5\n5\n5\n5\n6\n6\n6\n");
    g_autoptr(ModelScenario) rounded = test_scenario(REPLAY, NULL);
    ASSERT_CONTAINS(rounded->warnings->pdata[0], "load.replay.spread");
    g_autoptr(ModelScenario) spread = test_scenario(REPLAY, "load.replay.spread=1 s");
    const double *times = spread->load.replay.times.each;
    CU_ASSERT(spread->warnings->len == 0 && times[0] == 0 && times[3] < 1 && times[6] < 2);
    for (int i = 1; i < 7; i++)
        CU_ASSERT(times[i] > times[i - 1]);
}

TEST(titles_units_quotes_and_zones_are_understood)
{
    static const char *const texts[] = {
        "Arrivals in June 2024,\r\n,\r\nTime,Query\r\n1,7 up\r\n4,b",
        "The peak hour\n1\n4\n",
        "hour\n1718000000\n1718000003\n",
        "time_ms\n1000\n4000\n",
        "Offset (min);Query\n1;a\n1.05;b\n",
        "timestamp_ms\n1718000000000\n1718000003000\n",
        "msec\n1718000000.25\n1718000003.25\n", /* nginx's, which is in seconds */
        "time,query\n\"2024-06-10 08:15:00,250\",a\n\"2024-06-10 08:15:03,25\",b\n",
        "2024-10-27 02:59:59 CEST\n2024-10-27 01:00:02 GMT\n",
        "20240610T081500Z\n2024-06-10T10:15:03+02:00\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        test_write("scenario/times.txt", texts[i]);
        g_autoptr(ModelScenario) scenario = test_scenario(REPLAY, NULL);
        ASSERT_NEAR(scenario->load.replay.times.each[1], 3, 1e-9);
    }
}

TEST(a_file_that_is_wrong_or_ambiguous_is_refused_at_its_line)
{
    static const char *const cases[][2] = {
        {"1\n2\nsoon\n", "times.txt:3: \"soon\" is no timestamp"},
        {"1\n2024-13-01T00:00:00Z\n", "times.txt:2: \"2024-13-01T00:00:00Z\" is no timestamp"},
        {"0,5\n1,5\n", "times.txt:1: the comma after \"0\""},
        {"2024-01-01 10:00:00,123\n", "may start a fraction or a column"},
        {"id,time\n1,5\n", "the first column is \"id\""},
        {"Times of June 2024,\n,\nid,time\n1,5\n", "times.txt:3: the first column is \"id\""},
        {"a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\n1\n", "times.txt:11: \"k\" is no timestamp"},
        {"date,time\n20240610,08:15:00\n", "\"20240610\" is only a date"},
        {"time,query\n\"1,5\",a\n", "\"1,5\" is no timestamp"},
        {"2024-01-01 10:00:00 CST\n", "does not tell its offset"},
        {"latency_ms,time\n12,1718000000\n", "the first column is \"latency_ms\""},
        {"1718000000\n0\n", "is an offset, and the one before is in epoch seconds"},
        {"2024-01-01T10:00:00Z\n2024-01-01T10:00:01\n", "is a date without a zone"},
        {"20240610081500\n20240610081600\n", "\"20240610081500\" is no timestamp"},
        {"", "at least two different times"},
        {"3\n3\n", "at least two different times"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write("scenario/times.txt", cases[i][0]);
        ASSERT_CONTAINS(test_scenario_refusal(REPLAY, NULL), cases[i][1]);
    }
    ASSERT_CONTAINS(test_scenario_refusal(REPLAY, "load.replay.file=none"), "load.replay.file: ");
    ASSERT_CONTAINS(test_scenario_refusal(REPLAY USERS, NULL), "keep one");
    ASSERT_CONTAINS(test_scenario_refusal(REPLAY RATE "load.replay.speed: 2", NULL), "keep one");
}
