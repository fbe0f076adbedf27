#include "tests/harness.h"

#include <json-glib/json-glib.h>

static const char relay[] = "place a : (int, bool) = (7, true) after 0.5 place b\n"
                            "transition pass { take a(n, _) give b after 2 }\n"
                            "transition end { take b }\n"
                            "final count(b) == 0";

static const char cluster[] = "cluster: {n: 2, k: 3, p: 2}\nwork: {service: 10 ms}\n"
                              "load: {users: 20}\nrun: {queries: 60, replications: 1}\n";

typedef struct {
    unsigned events;
    double busy_us, end_us;
} Row;

/* Its rows, by names such as "replica 0/broker 1". No two spans of a row may overlap. */
static GHashTable *read_timeline(const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) root = json_from_string(test_read(name), &error);
    ASSERT_NO_ERROR(error);
    JsonArray *events = json_object_get_array_member(json_node_get_object(root), "traceEvents");
    const char *names[256] = {0};
    GHashTable *rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (unsigned i = 0; i < json_array_get_length(events); i++) {
        JsonObject *event = json_array_get_object_element(events, i);
        gint64 thread = json_object_get_int_member(event, "tid");
        CU_ASSERT_FATAL(thread < (gint64)G_N_ELEMENTS(names));
        if (*json_object_get_string_member(event, "ph") == 'M') {
            names[thread] = json_object_get_string_member_with_default(
                json_object_get_object_member(event, "args"), "name", names[thread]);
            continue;
        }
        g_autofree char *key =
            g_strconcat(names[json_object_get_int_member(event, "pid")], "/", names[thread], NULL);
        if (!g_hash_table_contains(rows, key))
            g_hash_table_insert(rows, g_strdup(key), g_new0(Row, 1));
        Row *row = g_hash_table_lookup(rows, key);
        double start = json_object_get_double_member(event, "ts");
        double length = json_object_get_double_member_with_default(event, "dur", 0);
        CU_ASSERT(start > row->end_us - 1e-4);
        *row = (Row){row->events + 1, row->busy_us + length, start + length};
    }
    return rows;
}

static Row row_of(GHashTable *rows, const char *name)
{
    const Row *row = g_hash_table_lookup(rows, name);
    return row ? *row : (Row){0};
}

TEST(a_table_has_each_firing_up_to_the_bound)
{
    test_write("relay.tcpn", relay);
    g_autoptr(TestRun) all =
        test_wpse("simulate", "relay.tcpn", "--trace", "t.csv", "--trace-firings", "2", NULL);
    CU_ASSERT_STRING_EQUAL(test_read("t.csv"), "firing,time,transition,tokens\n"
                                               "1,0.5,\"pass\",\"a(7, true)\"\n"
                                               "2,2.5,\"end\",\"b\"\n");
    CU_ASSERT_STRING_EQUAL(all->err, "");
    g_autoptr(TestRun) cut =
        test_wpse("simulate", "relay.tcpn", "--trace", "t.csv", "--trace-firings", "1", NULL);
    CU_ASSERT(g_str_has_suffix(test_read("t.csv"), "true)\"\n"));
    ASSERT_CONTAINS(cut->err, "up to time 0.5; the limit is 1,");
}

TEST(a_net_has_a_row_for_each_transition)
{
    test_write("relay.tcpn", relay);
    g_autoptr(TestRun) run =
        test_wpse("simulate", "relay.tcpn", "--trace", "t.json", "--replications", "3", NULL);
    CU_ASSERT_EQUAL(run->status, 0);
    g_autoptr(GHashTable) rows = read_timeline("t.json");
    CU_ASSERT_EQUAL(g_hash_table_size(rows), 2);
    CU_ASSERT_EQUAL(row_of(rows, "transitions/end").events, 1);
    ASSERT_NEAR(row_of(rows, "transitions/end").end_us, 2.5e6, 0);
}

TEST(a_cluster_has_a_row_for_each_broker_and_searcher)
{
    test_write("traced.yaml", cluster);
    g_autoptr(TestRun) run = test_wpse("simulate", "traced.yaml", "--trace", "t.json", NULL);
    CU_ASSERT_EQUAL(run->status, 0);
    g_autoptr(GHashTable) rows = read_timeline("t.json");
    CU_ASSERT_EQUAL(g_hash_table_size(rows), 2 * (3 + 2));
    /* Each of the 60 queries has one broker, and takes 10 ms at each searcher of one replica. */
    ASSERT_NEAR(row_of(rows, "replica 0/searcher 1").busy_us +
                    row_of(rows, "replica 1/searcher 1").busy_us,
                60 * 10e3, 0.1);
    unsigned queries = 0;
    for (unsigned i = 0; i < 6; i++) {
        g_autofree char *name = g_strdup_printf("replica %u/broker %u", i / 3, i % 3);
        queries += row_of(rows, name).events;
    }
    CU_ASSERT_EQUAL(queries, 60);
    /* Without this, Perfetto puts the busier replica first. */
    ASSERT_CONTAINS(test_read("t.json"), "\"process_sort_index\",\"args\":{\"sort_index\":1}");
}

TEST(a_trace_changes_no_result)
{
    test_write("traced.yaml", cluster);
    const char *options[] = {"--mode async --protocol merge", "--mode async --protocol ranker",
                             "--mode sync --protocol merge", "--mode sync --protocol ranker"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *script = g_strdup_printf(
            "run() { \"$WPSE\" simulate traced.yaml --json --set 'work.service=exponential(1 ms)' "
            "--set costs.l=20us --set run.queries=400 --set run.replications=2 %s \"$@\"; }\n"
            "run >plain && run --trace t.json >traced && cmp plain traced",
            options[i]);
        g_autoptr(TestRun) run = test_shell(script);
        CU_ASSERT_EQUAL(run->status, 0);
        g_autoptr(GHashTable) rows = read_timeline("t.json");
        /* In sync a replica also has rows for its supersteps and its brokers' bundles. */
        CU_ASSERT_EQUAL(g_hash_table_size(rows), i < 2 ? 2 * 5 : 2 * 7);
    }
}

TEST(a_trace_of_an_unknown_format_is_refused)
{
    g_autoptr(TestRun) run = test_wpse("simulate", "--trace", "t.txt", NULL);
    CU_ASSERT_EQUAL(run->status, 2);
    ASSERT_CONTAINS(run->err, "must end in .csv");
}

TEST(a_name_stays_text_in_both_formats)
{
    test_write("odd.tcpn", "place \"@a\" = 1 transition \"=\\\"x\\\\,\" { take \"@a\" }");
    g_autoptr(TestRun) run = test_shell("\"$WPSE\" simulate odd.tcpn --firings 1 --trace t.csv &&"
                                        "\"$WPSE\" simulate odd.tcpn --firings 1 --trace t.json");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(test_read("t.csv"), "1,0,\"'=\"\"x\\,\",\"'@a\"\n");
    g_autoptr(GHashTable) rows = read_timeline("t.json");
    CU_ASSERT_EQUAL(row_of(rows, "transitions/=\"x\\,").events, 1);
}
