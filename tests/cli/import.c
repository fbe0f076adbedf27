#include "tests/cli/results.h"

#include <string.h>
#include <unistd.h>

#define SOLR(second, query)                                                                        \
    "2024-06-10 06:13:" second ".010 INFO path=/select params={q=" query "} hits=1 status=0 "      \
    "QTime=10\n"

TEST(rotated_logs_give_a_profile_times_and_queries_that_a_scenario_runs)
{
    test_write("solr.log", "");
    test_write("solr.log.1", SOLR("22", "{!dismax}caf%C3%A9+au%0Alait") SOLR("23", "*:*"));
    test_write("solr.log.2", SOLR("20", "7:up%"));
    g_autoptr(TestRun) run =
        test_wpse("import", "solr.log", "solr.log.1", "solr.log.2", "./solr.log.2", "--service",
                  "-o", "solr.json", "--arrivals", "times.txt", "--queries", "words.txt", NULL);
    CU_ASSERT(run->status == 0);
    ASSERT_CONTAINS(run->out, "solr.log.1: solr, 2 used");
    ASSERT_CONTAINS(run->out, "work.service: empirical(10 ms, 10 ms, 10 ms)");
    ASSERT_CONTAINS(run->err, "named twice");
    CU_ASSERT_STRING_EQUAL(test_read("times.txt"),
                           "1718000002.000000\n1718000003.000000\n1718000000.000000\n");
    CU_ASSERT_STRING_EQUAL(test_read("words.txt"), "1\tcafé au lait\n2\t7:up%\n");

    test_write("imported.yaml", "profile: solr.json\nload: {replay: {file: times.txt}}\n");
    g_autoptr(TestRun) simulated = test_wpse("simulate", "imported.yaml", NULL);
    CU_ASSERT(simulated->status == 0);
    ASSERT_CONTAINS(simulated->out, "10.0 ms");
    ASSERT_CONTAINS(simulated->err, "solr.json: work.service: these are logged durations");
}

#define SHARD(number)                                                                              \
    "[2024-06-10T08:13:20,001][WARN ][i.s.s.query] [n] [i][" number "] took[1ms], "                \
    "took_millis[1], total_shards[2], source[{\"query\":{\"bool\":{\"should\":["                   \
    "{\"match\":{\"a\":{\"query\":\"red fox\"}}},{\"match\":{\"b\":{\"query\":\"red fox\"}}}],"    \
    "\"must_not\":[{\"match\":{\"a\":{\"query\":\"dog\"}}}]}}}], id[],\n"

TEST(a_slow_logs_query_is_listed_once_and_its_json_twin_is_refused)
{
    test_write("slow.log", SHARD("1") SHARD("0"));
    g_autoptr(TestRun) run = test_wpse("import", "slow.log", "--zone", "+02:00", "--json",
                                       "--arrivals", "times.txt", "--queries", "words.txt", NULL);
    ASSERT_CONTAINS(run->out, "\"shard_requests\"");
    CU_ASSERT_STRING_EQUAL(test_read("times.txt"), "1718000000.000000\n");
    CU_ASSERT_STRING_EQUAL(test_read("words.txt"), "1\tred fox\n");

#define TWIN                                                                                       \
    "{\"timestamp\":\"2024-06-10T08:13:20,001+02:00\",\"component\":\"i.s.s.query\","              \
    "\"took_millis\":1}\n"
    test_write("slow.json", TWIN TWIN);
    g_autoptr(TestRun) both = test_wpse("import", "slow.log", "slow.json", NULL);
    CU_ASSERT(both->status == 1);
    ASSERT_CONTAINS(both->err, "slow.json: holds the same requests as slow.log");
}

/* One request each second. */
static void write_requests(const char *name, int first, int end, char word)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = first; i < end; i++)
        g_string_append_printf(text,
                               "::1 - - [01/Mar/2024:10:%02d:%02d +0000] \"GET /?q=%c%d HTTP/1.1\" "
                               "200 9 \"-\" \"-\" 0.050\n",
                               i / 60, i % 60, word, i);
    test_write(name, text->str);
}

TEST(logs_that_share_requests_are_named_and_those_of_two_nodes_are_not)
{
    write_requests("all.log", 0, 1200, 'a');
    write_requests("early.log", 0, 600, 'a');
    write_requests("middle.log", 500, 700, 'a');
    write_requests("late.log", 600, 1200, 'a');
    write_requests("node.log", 0, 1200, 'b');
    static const char *const pairs[][2] = {
        {"early.log", "all.log"}, {"all.log", "late.log"}, {"middle.log", "early.log"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(TestRun) run = test_wpse("import", pairs[i][0], pairs[i][1], NULL);
        g_autofree char *wanted =
            g_strdup_printf("%s and %s seem to overlap", pairs[i][0], pairs[i][1]);
        ASSERT_CONTAINS(run->err, wanted);
    }
    g_autoptr(TestRun) apart = test_wpse("import", "early.log", "late.log", "node.log", NULL);
    CU_ASSERT(apart->status == 0 && !strstr(apart->err, "overlap"));
}

TEST(health_checks_that_two_nodes_share_are_no_overlap)
{
    g_autoptr(TestRun) run = test_shell(
        "for node in 1 2; do { seq 10 40 | sed 's|.*|h - - [10/Jun/2024:08:00:& +0000] "
        "\"GET /health HTTP/1.1\" 200 2|'; echo \"h - - [10/Jun/2024:08:00:5$node +0000] "
        "\\\"GET /s HTTP/1.1\\\" 200 2\"; } >$node.log; done; \"$WPSE\" import 1.log 2.log");
    CU_ASSERT(run->status == 0 && strstr(run->out, "32 used") && !strstr(run->err, "overlap"));
}

TEST(the_options_for_access_logs_are_not_ignored_in_silence)
{
    test_write("good.log", SOLR("20", "a"));
    g_autoptr(TestRun) run = test_command("import good.log --duration-field 3 --duration-unit s");
    ASSERT_CONTAINS(run->err, "--duration-field and --duration-unit are ignored");
}

TEST(a_file_that_fails_leaves_the_others_reported_and_nothing_written)
{
    test_write("good.log", SOLR("20", "a"));
    test_write("prose.txt", "prose\n");
    g_autoptr(TestRun) run =
        test_wpse("import", "prose.txt", "absent.log", "good.log", "-o", "unmade.json", NULL);
    CU_ASSERT(run->status == 1);
    ASSERT_CONTAINS(run->err, "prose.txt: unknown format");
    ASSERT_CONTAINS(run->err, "absent.log");
    ASSERT_CONTAINS(run->out, "good.log: solr, 1 used");
    CU_ASSERT_STRING_EQUAL(test_read("unmade.json"), "(no such file)");
}

TEST(a_wrong_import_option_is_refused_before_anything_is_read)
{
    test_write("good.log", SOLR("20", "a"));
    static const char *const cases[][3] = {
        {"--output=good.log", "--json", "-o: this command also uses good.log"},
        {"--output=x", "--queries=./x", "--queries: this command also uses ./x"},
        {"--only=(", "--json", "--only: "},
        {"--zone=Mars/Base", "--json", "--zone: "},
        {"--zone=FOO3", "--json", "--zone: "},
        {"--zone=+99:00", "--json", "--zone: "},
        {"--duration-field=2", "--json", "needs --duration-unit"},
        {"--format=sorl", "--json", "solr"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestRun) run = test_wpse("import", "good.log", cases[i][0], cases[i][1], NULL);
        CU_ASSERT(run->status == 2);
        ASSERT_CONTAINS(run->err, cases[i][2]);
    }
}

TEST(an_output_is_known_through_a_linked_folder_before_it_exists)
{
    test_write("real/good.log", SOLR("20", "a"));
    CU_ASSERT_FATAL(symlink("real", test_path("link")) == 0);
    g_autoptr(TestRun) run =
        test_wpse("import", "real/good.log", "-o", "real/x", "--queries", "link/x", NULL);
    CU_ASSERT(run->status == 2);
    ASSERT_CONTAINS(run->err, "also uses link/x");
}

TEST(a_querys_words_are_the_same_however_the_server_escaped_them)
{
#define ASK(words) "::1 - - [10/Jun/2024:08:15:00 +0200] \"GET /s?q=" words " HTTP/1.1\" 200 5\n"
#define ASK_JSON(words) "{\"status\": 200, \"request\": \"GET /s?q=" words " HTTP/1.1\"}\n"
#define BY_NGINX "\\x22caf\\xC3\\xA9\\x22+5%+a\\x5Cx41"
#define BY_APACHE "\\\"caf\\xc3\\xa9\\\"%205%+a\\\\x41"
    static const char *const logs[] = {ASK(BY_NGINX), ASK(BY_APACHE), ASK_JSON(BY_NGINX),
                                       ASK_JSON(BY_APACHE), ASK("%22caf%c3%a9%22%005%+a%5Cx41")};
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++) {
        test_write("escaped.log", logs[i]);
        g_autoptr(TestRun) run = test_wpse("import", "escaped.log", "--queries", "words.txt", NULL);
        CU_ASSERT(run->status == 0);
        CU_ASSERT_STRING_EQUAL(test_read("words.txt"), "1\t\"café\" 5% a\\x41\n");
    }
}

TEST(a_zone_is_east_of_utc_however_it_is_typed)
{
    test_write("solr.log", "2024-06-10 12:00:00.000 path=/select params={q=a} status=0 QTime=0\n"
                           "2024-06-10 12:00:01.000 path=/select params={q=a} status=0 QTime=0\n");
    static const char *const zones[] = {"+02:00", "UTC+2", "GMT+02:00",
                                        "CEST",   "CET",   "Europe/Rome"};
    for (size_t i = 0; i < G_N_ELEMENTS(zones); i++) {
        g_autoptr(TestRun) run =
            test_wpse("import", "solr.log", "--json", "--zone", zones[i], NULL);
        ASSERT_CONTAINS(run->out, "2024-06-10T10:00:00Z");
    }
}

/* Forty queries, a minute apart, that take 1 to 40 ms. Every second one is logged in another zone.
 * The `parts` of a line stand around its clock, its zone and its duration. */
static void write_forty(const char *const parts[4], const char *const zones[2])
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 40; i++)
        g_string_append_printf(text, "%s%02d:%02d:00%s%s%s%03d%s\n", parts[0], i % 2 ? 8 : 6, i,
                               parts[1], zones[i % 2], parts[2], i + 1, parts[3]);
    test_write("forty/clean", text->str);
}

TEST(a_log_gives_the_same_figures_however_it_was_saved)
{
    static const struct {
        const char *parts[4], *zones[2];
    } logs[] = {
        {{"2024-06-10 ", ".000", " INFO path=/select params={q=a} status=0 QTime=", " [x]"},
         {" UTC", " GMT+2"}},
        {{"a - - [10/Jun/2024:", " ", "] \"GET /s HTTP/1.1\" 200 5 0.", ""}, {"+0000", "+0200"}},
        {{"{\"time\":\"2024-06-10T", "", "\",\"status\":200,\"uri\":\"/s\",\"duration_ms\":\"",
          "\"}"},
         {"Z", "+02:00"}},
        {{"[2024-06-10T", ",000", "][WARN ][i.s.s.query] [n] [i][0] took[0ms], took_millis[",
          "], total_shards[1], source[{}], id[],"},
         {"Z", "+02:00"}},
    };
    static const char *const forms[] = {
        "cat clean >log",
        "(printf '\\357\\273\\277'; sed 's/$/\\r/' clean) >log",
        "sed G clean | head -c -2 >log",
        "sort -k1.13 -r clean | sed '1i Starting\n7~7a java.io.IOException: {x\\n\\tat a.B' >log",
        "tail -n 9 clean >log; sed -n 21,31p clean >log.1; head -n 20 clean | gzip >log.2.gz",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(logs) * G_N_ELEMENTS(forms); i++) {
        size_t log = i / G_N_ELEMENTS(forms);
        write_forty(logs[log].parts, logs[log].zones);
        g_autofree char *script =
            g_strdup_printf("cd forty; rm -f log*; %s; \"$WPSE\" import log* --json",
                            forms[i % G_N_ELEMENTS(forms)]);
        g_autoptr(TestRun) run = test_shell(script);
        CU_ASSERT(run->status == 0 && !strstr(run->err, "skipped"));
        ASSERT_NEAR(test_result_number(run, "queries.count"), 40, 0);
        ASSERT_NEAR(test_result_number(run, log == 3 ? "shard_requests.mean" : "queries.mean"),
                    0.0205, 1e-12);
        /* Most logs have a query's end, which is up to 40 ms after its arrival. */
        ASSERT_NEAR(test_result_number(run, "arrivals.span"), 39 * 60, 0.04);
    }
}

TEST(a_full_disk_or_a_kill_leaves_an_imports_old_files_whole)
{
    test_write("kept/good.log", SOLR("20", "a"));
    g_autoptr(TestRun) run = test_shell(
        "cd kept; echo old >p.json; echo old >t.txt; mkfifo slow.log\n"
        "(ulimit -f 1; \"$WPSE\" import good.log -o p.json --arrivals t.txt 2>&1 | tail -n 1)\n"
        "\"$WPSE\" import slow.log -o p.json --arrivals t.txt &\n"
        "exec 3>slow.log; cat good.log >&3; kill -9 $!; wait; cat p.json t.txt");
    CU_ASSERT_STRING_EQUAL(run->out, "wpse: cannot write p.json: File too large\nold\nold\n");
}
