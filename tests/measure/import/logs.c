/* Each format of log, against counts and means worked out by hand. */
#include "tests/measure/import/imports.h"

#define SOLR                                                                                       \
    "2024-06-10 08:15:00.250 INFO  (qtp1-2) [c:b s:shard1 x:b_shard1_n1] o.a.s.c.S.Request "
#define SELECT SOLR "webapp=/solr path=/select params="

TEST(solr_tells_queries_from_shard_requests_and_their_phases)
{
    g_autoptr(JsonObject) profile = test_import(
        "2024-06-10 08:14:00.000 INFO  (main) [] o.e.j.s.Server Started\n" //
        SELECT "{q=isShard%3Dtrue+QTime=900} rid=a-1 hits=7 status=0 QTime=30\n" SELECT
        "{q=a&distrib=false&shards.purpose=16388&isShard=true} hits=3 status=0 QTime=8\n" SELECT
        "{q={!dismax}a&shards.purpose=68&isShard=true} hits=3 status=0 QTime=4\n" SELECT
        "{q=a&distrib=false} hits=3 status=0 QTime=6\n" SELECT
        "{q=a&ids=1,2&shards.purpose=64&isShard=true} status=0 QTime=2\n" SELECT
        "{q=a&ids=1,2&isShard=true} status=0 QTime=4\n" SELECT
        "{q=a&shards.purpose=32&isShard=true} status=0 QTime=50\n" SELECT
        "{q=a:} status=400 QTime=1\n"
        "\tat org.apache.solr.Parser.parse(Parser.java:1)\n" SOLR
        "slow: webapp=/solr path=/select params={q=a} hits=7 status=0 QTime=30\n" SOLR
        "webapp=null path=null params={q=a&event=newSearcher} hits=1 status=0 QTime=99\n" SOLR
        "webapp=/solr path=/admin/ping params={} hits=1 status=0 QTime=1\n" SOLR
        "webapp=/solr path=/update params={}{add=[1]} 0 11\n",
        NULL);
    ASSERT_OBSERVED(profile, "queries.count", 1);
    ASSERT_OBSERVED(profile, "queries.failed", 1);
    ASSERT_OBSERVED(profile, "queries.mean", 0.030);
    ASSERT_OBSERVED(profile, "shard_requests.count", 3);
    ASSERT_OBSERVED(profile, "shard_requests.mean", 0.006);
    ASSERT_OBSERVED(profile, "fetches.mean", 0.003);
    CU_ASSERT(test_skipped(profile, "not_searches") == 3 && test_skipped(profile, "repeated") == 1);
    CU_ASSERT(test_skipped(profile, "other_phases") == 1);
    CU_ASSERT(test_skipped(profile, "other_lines") == 2);
    CU_ASSERT_STRING_EQUAL(test_key(profile, "work.service"), "");
}

TEST(solr_is_read_from_json_layouts_from_docker_and_from_its_slow_log)
{
    g_autoptr(JsonObject) profile = test_import(
        "{'instant':{'epochSecond':1718000000,'nanoOfSecond':500000000},"
        "'message':'path=/query params={q=\\'a\\'&distrib=false} hits=1 status=0 QTime=500'}\n"
        "{'log':'2024-06-10 06:13:30.100 INFO path=/find params={} hits=1 status=0 QTime=100\\n'}\n"
        "{'@timestamp':'2024-06-10T06:13:25Z','mdc':{'shard':'s:shard2'},"
        "'message':'path=/select params={isShard=true} hits=1 status=0 QTime=3'}\n",
        NULL);
    ASSERT_OBSERVED(profile, "queries.mean", 0.3);
    ASSERT_OBSERVED(profile, "arrivals.span", 10);
    ASSERT_OBSERVED(profile, "shards", 1);
    g_autoptr(JsonObject) slow =
        test_import(SOLR "slow: path=/select params={q=a} hits=7 status=0 QTime=1200\n", NULL);
    CU_ASSERT(test_has_note(slow, "the quickest here took 1.20 s"));
}

#define SLOW(logger, shard, took, ms)                                                              \
    "[2024-06-10T08:15:00,250][WARN ][" logger "] [n1] [books][" shard "] took[" took              \
    "], took_millis[" ms "], total_hits[1 hits], total_shards[2], "                                \
    "source[{'query':{'match':{'t':{'query':' took[9s], total_shards[7]'}}}}], id[], \n"

TEST(a_slow_log_gives_each_phase_and_queries_by_their_shards)
{
    g_autoptr(JsonObject) profile = test_import(
        SLOW("index.search.slowlog.query", "0", "500micros", "0")
            SLOW("i.s.s.query     ", "1", "1.2s", "1288") SLOW("i.s.s.fetch", "1", "900nanos", "0")
                SLOW("i.i.s.index", "1", "1m",
                     "60000") "{'timestamp':'2024-06-10T08:15:00,250+0200','component':'i.s.s."
                              "query','took':'4.5ms',"
                              "'took_millis':'4','total_shards':'2','message':'[books][0]','source'"
                              ":'\\ud83d'}\n"
                              "{'log.logger':'index.search.slowlog.query','elasticsearch.slowlog."
                              "took':'7ms',"
                              "'elasticsearch.slowlog.took_millis':7,'elasticsearch.slowlog.total_"
                              "shards':2}\n"
                              "{'log':{'logger':'index.search.slowlog.fetch'},"
                              "'elasticsearch':{'slowlog':{'took':'1.1micros'}}}\n",
        &(MeasureImportOptions){.as_service = true});
    ASSERT_OBSERVED(profile, "queries.count", 2);
    CU_ASSERT(isnan(test_observed(profile, "queries.mean")));
    ASSERT_OBSERVED(profile, "shard_requests.mean", 1.3 / 4);
    ASSERT_OBSERVED(profile, "fetches.mean", 1e-6);
    CU_ASSERT(test_skipped(profile, "not_searches") == 1);
    CU_ASSERT_STRING_EQUAL(test_key(profile, "work.service"),
                           "empirical(500 us, 4.5 ms, 7 ms, 1.288 s)");
    CU_ASSERT_STRING_EQUAL(test_key(profile, "work.service_partitions"), "2");
    CU_ASSERT(test_has_note(profile, "work.service: a slow log holds only"));
    CU_ASSERT(test_has_note(profile, "work.service: these are logged durations"));
}

#define WHOLE(ms, failed)                                                                          \
    "[2024-06-10T08:15:00,250][TRACE][c.s.r.slowlog] [n1] took[" ms "ms], took_millis[" ms "], "   \
    "phase_took_millis[{query=3}], shards[{total: 3, successful: 2, failed: " failed "}], "        \
    "source[{}], id[]\n"

TEST(opensearch_logs_whole_queries_which_are_no_service_times)
{
    static const char text[] = WHOLE("8", "0") WHOLE("90", "1");
    g_autoptr(JsonObject) profile = test_import(text, NULL);
    ASSERT_OBSERVED(profile, "queries.mean", 0.008);
    ASSERT_OBSERVED(profile, "queries.failed", 1);
    ASSERT_OBSERVED(profile, "shards", 3);
    g_autofree char *refusal = test_import_refusal(text, &(MeasureImportOptions){.as_service = 1});
    ASSERT_CONTAINS(refusal, "wait for several shards");
}

TEST(opensearch_names_a_whole_querys_indices_from_version_3_6)
{
#define ASKED(indices)                                                                             \
    "[2024-06-10T08:15:00,250][WARN ][c.s.r.slowlog] [n1] took[8ms], took_millis[8], "             \
    "shards[{total:2, failed:0}], indices[" indices "], source[{}], id[]\n"
    g_autoptr(GRegex) only = g_regex_new("books", 0, 0, NULL);
    g_autoptr(JsonObject) profile =
        test_import(ASKED("films, books") ASKED("films"), &(MeasureImportOptions){.only = only});
    ASSERT_OBSERVED(profile, "queries.count", 1);
}

#define GET "::1 - - [10/Jun/2024:08:15:00 +0200] 'GET /s?q=a HTTP/1.1' "

TEST(an_access_log_gives_a_duration_only_when_its_unit_is_sure)
{
    static const struct {
        const char *line;
        double unit_s;
        const char *field;
        double duration_s; /* 0 for none, and -1 for none with a note */
    } cases[] = {
        {GET "200 5\n", 0, NULL, 0},
        {GET "200 5 '-' 'a \\' 0.999 b' '-' 0.057 0.050\n", 0, NULL, 0.057},
        {GET "200 5 '-' 'b' 1718000000.123 412 '0.057' [up] 200\n", 0, NULL, 0.057},
        {GET "200 5 '-' 'b' 0.001 urt='0.002' rt='0.057'\n", 0, NULL, 0.057},
        {"nginx[7]: " GET "304 - request_time=0.057\n", 0, NULL, 0.057},
        {GET "200 5 '-' 'b' 57000\n", 0, NULL, -1},
        {GET "200 5 '-' 'b' 57000\n", 1e-6, NULL, 0.057},
        {GET "200 5 '-' 'b' 2 300 400\n", 1, "3", 2},
        {GET "200 5 3/400 2/2057000\n", 0, NULL, 2.057},
        {GET "200 5 '-' 'b' 57000us\n", 0, NULL, 0.057},
        {GET "200 5 57ms 9\n", 0, NULL, 0.057},
        {"::1 [10/Jun/2024:08:15:00 +0200] a.org 'GET / HTTP/2.0' 200 5 0.057\n", 0, NULL, 0.057},
        {"::1 [10/Jun/2024:08:15:00 +0200] 200 'GET / HTTP/2.0' 404 0.057\n", 0, NULL, 0.057},
        {"Jun 10 08:15:00 h nginx[7]: {'status':200,'uri':'/','request_time':0.057}\n", 0, NULL,
         0.057},
        {"2024-06-10T08:15:00Z stdout F {'status':200,'uri':'/','duration_ms':57}\n", 0, NULL,
         0.057},
        {GET "200 5 D=57 9\n", 1e-3, "D", 0.057},
        {"{'status':'200','request':'GET /','request_time':'0.057'}\n", 0, NULL, 0.057},
        {"{'status':200,'uri':'/','request_time':0.057}\n", 1e-6, NULL, 0.057},
        {"{'status':200,'uri':'/','request_time':57000}\n", 0, NULL, -1},
        {"{'status':200,'uri':'/','duration':57000}\n", 1e-6, NULL, 0.057},
        {"{'status':200,'uri':'/','a':{'b':57}}\n", 1e-3, "a.b", 0.057},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        MeasureImportOptions options = {.duration_unit_s = cases[i].unit_s,
                                        .duration_field = cases[i].field};
        g_autoptr(JsonObject) profile = test_import(cases[i].line, &options);
        ASSERT_OBSERVED(profile, "queries.count", 1);
        ASSERT_NEAR(fmax(test_observed(profile, "queries.mean"), 0), fmax(cases[i].duration_s, 0),
                    1e-9);
        CU_ASSERT(test_has_note(profile, "--duration-unit") == (cases[i].duration_s < 0));
    }
}

TEST(an_access_log_keeps_failures_and_other_pages_out_of_the_latency)
{
    static const char text[] =
        GET "200 5 0.100\n" GET "504 5 60.000\n" GET "301 5 0.001\n" GET "2x0 5\n"
            "::1 - - [10/Jun/2024:08:15:00 +0200] '-' 408 -\n"
            "::1 - - [10/Jun/2024:08:15:00 +0200] 'GET /logo.png HTTP/1.1' 200 5 0.001\n";
    g_autoptr(GRegex) only = g_regex_new("/s\\?", 0, 0, NULL);
    g_autoptr(JsonObject) profile = test_import(text, &(MeasureImportOptions){.only = only});
    ASSERT_OBSERVED(profile, "queries.mean", 0.1);
    ASSERT_OBSERVED(profile, "queries.failed", 1);
    CU_ASSERT(test_skipped(profile, "not_searches") == 2);
    CU_ASSERT(test_skipped(profile, "not_matching") == 1 &&
              test_skipped(profile, "malformed") == 1);
    g_autofree char *refusal = test_import_refusal(text, &(MeasureImportOptions){.as_service = 1});
    ASSERT_CONTAINS(refusal, "only what a client saw");
}

TEST(times_that_a_spreadsheet_rounded_give_no_arrivals)
{
    g_autoptr(JsonObject) profile =
        test_import("timeStamp,elapsed\n1.718E+12,10\n1.71801E+12,30\n", NULL);
    ASSERT_OBSERVED(profile, "queries.mean", 0.02);
    CU_ASSERT(isnan(test_observed(profile, "arrivals.rate")));
    CU_ASSERT(test_has_note(profile, "the arrivals leave out 2 of the queries"));
}

TEST(jmeter_counts_each_request_once_in_every_layout)
{
    static const char *const texts[] = {
        "timeStamp,elapsed,label,responseMessage,success,failureMessage\r\n"
        "1718000000000,100,'a, b',OK,true,\r\n"
        "1718000000000,40,'a, b-0',OK,true,\r\n"
        "1718000001000,9,c,Bad,false,'one\r\n1718000001000,9,two,,true,'\r\n"
        "1718000000000,900,t,'Number of samples in transaction : 2, failing : 1',false,\r\n"
        "1718000002000,300,c,OK,true,\r\n1718000003000,5",

        "timeStamp\telapsed\tlabel\tsuccess\n2024/06/10 08:15:00.000\t100\t\ttrue\n"
        "2024/06/10 08:15:01.000\t9\tc\tfalse\n2024/06/10 08:15:02.000\t300\tc\ttrue\n2024/06",

        "1718000000000;100;a;200;OK;T 1-1;text;true\n1718000001000;9;a;500;Bad;T 1-1;;false\n"
        "1718000002000;300;a;200;OK;T 1-1;text;true\n1718000002000;300;'a\n",

        "sep=;\nSearch, Tuesday\n\nSUCCESS; Elapsed; timestamp\nTRUE; 100; 1718000000000\n"
        "FALSE; 9; 1718000001000\nTRUE; 300; 1718000002000\nTRUE; 5",

        "timeStamp,elapsed,label,success\n1718000000000,100,a,true\n1718000001000,9,a,false\n"
        "1718000002000,300,a,true\r1718000003000,5,a,'tr\n",

        "<?xml version='1.0'?>\n<testResults version='1.2'>\n"
        "<sample t='900' ts='1718000000000' s='false' rm='Number of samples in transaction : 2'>\n"
        "<httpSample t='100' ts='1718000000000' s='true'><httpSample t='40' s='true'/>\n"
        "<responseData>&#0; &lt;sample t='1'/></responseData></httpSample>\n"
        "<httpSample t='9' ts='1718000001000' s='false'/></sample>\n"
        "<sample t='300' ts='1718000002000' s='true'/>\n<httpSample t='5' ts='17",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(JsonObject) profile = test_import(texts[i], NULL);
        ASSERT_OBSERVED(profile, "queries.count", 2);
        ASSERT_OBSERVED(profile, "queries.failed", 1);
        ASSERT_OBSERVED(profile, "queries.mean", 0.2);
        ASSERT_OBSERVED(profile, "arrivals.rate", 1);
        ASSERT_NEAR(test_skipped(profile, "cut_short"), 1, 0);
    }
}
